use fanfare_types::{access::Role, staff::StaffAccount};

use super::{SettingsHeader, invitations, person, staff_texts as texts};
use crate::prelude::*;

#[component]
pub fn StaffPage() -> impl IntoView {
    let (staff, pending) = (load(|| (), |()| list_staff()), load(|| (), |()| invitations::list_invitations()));
    let invite = action!(invitations::Invite);
    let pending_card = move || {
        view! { <Card title=texts::PENDING flush=true>{pending.view(invitations::table)}</Card> }
    };
    view! {
        <SettingsHeader />
        {move || invite.answer().map(invitations::link)}
        <Card title=texts::STAFF description=texts::STAFF_HINT flush=true actions=move || invitations::dialog(invite)>
            {staff.view(staff_table)}
        </Card>
        {viewer().may(Permission::ManageStaff).then(pending_card)}
    }
}

pub fn role_name(role: Role) -> Text {
    describe(role).0
}

pub(super) fn role_badge(role: Role) -> AnyView {
    let tone = if role == Role::Admin { Tone::Accent } else { Tone::Neutral };
    view! { <Badge tone>{role_name(role)}</Badge> }.into_any()
}

pub(super) fn role_field(chosen: Role) -> AnyView {
    let choice = |&role: &Role| Choice::new(role, describe(role).0).hint(describe(role).1);
    let choices = Role::ALL.iter().rev().map(choice).collect();
    view! { <Choices name="role" label=texts::ROLE choices chosen=vec![chosen.to_string()] /> }.into_any()
}

/// How someone signs in, or that they cannot.
pub(super) fn sign_in_badges(account: &StaffAccount) -> AnyView {
    let badges = [
        (account.is_disabled, Tone::Danger, texts::DISABLED),
        (account.has_password, Tone::Neutral, texts::PASSWORD),
        (account.has_single_sign_on, Tone::Neutral, texts::SINGLE_SIGN_ON),
        (account.has_two_factor, Tone::Success, texts::TWO_FACTOR),
        (account.member.must_enrol, Tone::Warning, texts::MUST_ENROL),
    ];
    let shown = badges.into_iter().filter(|(holds, ..)| *holds).take(if account.is_disabled { 1 } else { usize::MAX });
    let badges = shown.map(|(_, tone, name)| view! { <Badge tone>{name}</Badge> }).collect_view();
    view! { <div class="row">{badges}</div> }.into_any()
}

fn staff_table(staff: Vec<StaffAccount>) -> AnyView {
    let named = |StaffAccount { member, .. }: &StaffAccount| {
        view! { <Named name=member.name.clone() detail=member.email.clone() href=person::href(member.id) /> }
    };
    Table::new(texts::STAFF, &staff)
        .column(texts::NAME, named)
        .column(texts::ROLE, |account| role_badge(account.member.role))
        .column(texts::SIGN_IN, sign_in_badges)
        .figure(texts::LAST_SIGN_IN, |account| view! { <span class="muted"><Time at=account.last_sign_in_at /></span> })
        .secondary()
        .finish()
}

fn describe(role: Role) -> (Text, Text) {
    match role {
        Role::Admin => (texts::ADMIN, texts::ADMIN_HINT),
        Role::LiveOps => (texts::LIVE_OPS, texts::LIVE_OPS_HINT),
        Role::Product => (texts::PRODUCT, texts::PRODUCT_HINT),
        Role::Support => (texts::SUPPORT, texts::SUPPORT_HINT),
        Role::Viewer => (texts::VIEWER, texts::VIEWER_HINT),
    }
}

#[server(prefix = "/console", endpoint = "staff/list")]
pub async fn list_staff() -> Answer<Vec<StaffAccount>> {
    Ok(backend().platform.staff(proof()?).await?)
}
