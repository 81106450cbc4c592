//! Every area and every route.

pub mod account;
pub mod audit;
pub mod entrance;
pub mod imports;
mod jobs;
pub mod mail;
mod not_found;
mod overview;
pub mod rankings;
pub mod settings;
pub mod users;
mod vips;

use leptos_router::{
    components::{FlatRoutes, Route},
    path,
};

pub use self::settings::role_name;
use crate::prelude::*;

/// In the order of the navigation.
#[rustfmt::skip]
pub const AREAS: &[Area] = &[
    overview::AREA,
    rankings::AREA,

    mail::AREA,

    users::AREA,
    vips::AREA,

    imports::AREA,
    jobs::AREA,
    audit::AREA,
    settings::AREA,
];

/// The navigation draws a line above this area.
pub const FIRST_PLATFORM_PATH: &str = imports::AREA.path;

pub fn routes() -> AnyView {
    view! {
        <FlatRoutes fallback=page(not_found::NotFoundPage)>
            <Route path=path!("/") view=page(overview::OverviewPage) />
            <Route path=path!("/rankings") view=page(rankings::RankingsPage) />
            <Route path=path!("/rankings/products/:id") view=page(rankings::ProductPage) />
            <Route path=path!("/rankings/studio") view=page(rankings::StudioPage) />
            <Route path=path!("/rankings/studio/apply") view=page(rankings::ApplyPage) />
            <Route path=path!("/rankings/versions") view=page(rankings::VersionsPage) />
            <Route path=path!("/rankings/rules") view=page(rankings::RulesPage) />
            <Route path=path!("/rankings/corrections") view=page(rankings::CorrectionsPage) />
            <Route path=path!("/rankings/refused") view=page(rankings::RefusedPage) />
            <Route path=path!("/rankings/boards") view=page(rankings::BoardsPage) />
            <Route path=path!("/imports") view=page(imports::ImportsPage) />
            <Route path=path!("/imports/:id") view=page(imports::UploadPage) />

            <Route path=path!("/mail") view=page(mail::BroadcastsPage) />
            <Route path=path!("/mail/new") view=page(mail::NewPage) />
            <Route path=path!("/mail/broadcasts/:id") view=page(mail::BroadcastPage) />
            <Route path=path!("/mail/broadcasts/:id/edit") view=page(mail::EditPage) />
            <Route path=path!("/mail/broadcasts/:id/review") view=page(mail::ReviewPage) />
            <Route path=path!("/mail/broadcasts/:id/recipients") view=page(mail::RecipientsPage) />
            <Route path=path!("/mail/approvals") view=page(mail::ApprovalsPage) />
            <Route path=path!("/mail/rewards") view=page(mail::RewardsPage) />
            <Route path=path!("/mail/lists") view=page(mail::ListsPage) />
            <Route path=path!("/mail/webhook") view=page(mail::WebhookPage) />
            <Route path=path!("/mail/settings") view=page(mail::SettingsPage) />
            <Route path=path!("/users/:id/mailbox") view=page(mail::MailboxTab) />

            <Route path=path!("/users") view=page(users::UsersPage) />
            <Route path=path!("/users/:id") view=page(users::FeedTab) />
            <Route path=path!("/users/:id/diagnosis") view=page(users::DiagnosisTab) />
            <Route path=path!("/users/:id/posts") view=page(users::PostsTab) />
            <Route path=path!("/users/:id/followers") view=page(users::FollowersTab) />
            <Route path=path!("/users/:id/following") view=page(users::FollowingTab) />
            <Route path=path!("/users/:id/notes") view=page(users::NotesTab) />
            <Route path=path!("/users/:id/trail") view=page(audit::UserHistoryTab) />
            <Route path=path!("/posts/:id") view=page(users::PostPage) />
            <Route path=path!("/deletions") view=page(users::DeletionsPage) />
            <Route path=path!("/vips") view=page(vips::VipsPage) />

            <Route path=path!("/jobs") view=page(jobs::JobsPage) />
            <Route path=path!("/audit") view=page(audit::AuditPage) />
            <Route path=path!("/settings") view=page(settings::StaffPage) />
            <Route path=path!("/settings/keys") view=page(settings::KeysPage) />
            <Route path=path!("/settings/keys/:id") view=page(settings::KeyPage) />
            <Route path=path!("/settings/tokens") view=page(settings::TokensPage) />
            <Route path=path!("/settings/clients") view=page(settings::ClientsPage) />
            <Route path=path!("/sign-in") view=page(entrance::SignInPage) />
            <Route path=path!("/sign-in/code") view=page(entrance::SecondStepPage) />
            <Route path=path!("/reset") view=page(entrance::ResetPage) />
            <Route path=path!("/account") view=page(account::AccountPage) />
            <Route path=path!("/settings/staff/:id") view=page(settings::PersonPage) />
            <Route path=path!("/settings/security") view=page(settings::SecurityPage) />
            <Route path=path!("/settings/general") view=page(settings::GeneralPage) />
            <Route path=path!("/join") view=page(entrance::JoinPage) />
        </FlatRoutes>
    }
    .into_any()
}

/// Leptos would patch the old page's elements into the new page, typed text and all. A closure is always built anew.
fn page<Content: IntoView + 'static>(build: fn() -> Content) -> impl Fn() -> AnyView + Copy + Send + Sync {
    move || built_anew(build().into_any())
}

fn built_anew(content: AnyView) -> AnyView {
    let mut content = Some(content);
    (move || content.take()).into_any()
}
