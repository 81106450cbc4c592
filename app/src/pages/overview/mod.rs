//! The first page: health, each area's summary, and what happened lately.

mod guide;
mod texts;

use fanfare_types::status::Status;

use self::guide::Guide;
use super::audit::RecentActivity;
use crate::prelude::*;

pub const AREA: Area = Area::new(texts::OVERVIEW, "/", icons::LuLayoutDashboard, Permission::ReadStatus);

#[component]
pub fn OverviewPage() -> impl IntoView {
    let status = live(|| (), |()| read_status());
    let summaries = Area::visible().filter_map(|area| area.summary).map(|summary| summary()).collect_view();
    let activity = viewer().may(Permission::ReadAudit).then(|| view! { <RecentActivity /> });
    let class = if activity.is_some() { "with-aside" } else { "columns" };
    view! {
        <PageHeader title=texts::OVERVIEW description=texts::times_in(&viewer().zone.name)>{status.freshness()}</PageHeader>
        <Guide />
        <div class="columns summaries">{summaries}</div>
        <div class=class>
            {activity}
            <Card title=texts::HEALTH actions=|| view! { <a href=super::jobs::AREA.path>{texts::SEE_JOBS}</a> }>
                {status.view(health)}
            </Card>
        </div>
    }
}

fn health(Status { mut backlog, cache_available, .. }: Status) -> AnyView {
    let line = |name: String, state: AnyView| view! { <li class="row spread"><span>{name}</span> {state}</li> };
    let badge = |tone, words: String| view! { <Badge tone>{words}</Badge> }.into_any();
    let working = || badge(Tone::Success, texts::WORKING.into());
    let cache = if cache_available { working() } else { badge(Tone::Warning, texts::AWAY.into()) };
    backlog.retain(|_, left| *left > 0);
    let is_caught_up = backlog.is_empty();
    let backlog =
        backlog.into_iter().map(|(kind, count)| line(term(&kind), badge(Tone::Accent, texts::behind(number(count)))));
    view! {
        // This answer came from Postgres.
        <ul class="health">
            {line(texts::DATABASE.into(), working())} {line(texts::CACHE.into(), cache)}
            {is_caught_up.then(|| line(texts::BACKLOG.into(), badge(Tone::Success, texts::CAUGHT_UP.into())))}
            {backlog.collect_view()}
        </ul>
        {(!cache_available).then(|| view! { <Notice tone=Tone::Warning>{texts::CACHE_AWAY}</Notice> })}
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "overview/status")]
async fn read_status() -> Answer<Status> {
    Ok(backend().background.status(proof()?, Default::default()).await?)
}
