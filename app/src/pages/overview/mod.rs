//! The first page: how busy the installation is, what needs a person, its health, and each area's summary.

mod charts;
mod concerns;
mod guide;
mod health;
mod texts;

use fanfare_types::{
    activity::{Activity, ActivityRange},
    overview::{MOST_COUNTED, Situation},
};

use self::guide::Guide;
use super::{AREAS, audit::RecentActivity, jobs};
use crate::prelude::*;

pub const AREA: Area =
    Area { terms: texts::TERMS, ..Area::new(texts::OVERVIEW, "/", icons::LuLayoutDashboard, Permission::ReadStatus) };

#[component]
pub fn OverviewPage() -> impl IntoView {
    let range = query("range");
    let activity =
        live(move || range.get().and_then(|range| range.parse().ok()).unwrap_or(ActivityRange::Hour), read_activity);
    let situation = live(|| (), |()| read_situation());
    // Every role gets every card: a card leaves out what the role may not see.
    let summaries = AREAS.iter().filter_map(|area| area.summary).map(|summary| summary()).collect_view();
    let ranges = ActivityRange::ALL.iter().map(|&range| Choice::new(range, charts::range_name(range))).collect();
    let range_switch = || view! { <QueryTabs label=texts::RANGE name="range" choices=ranges segmented=true /> };
    view! {
        <PageHeader title=texts::OVERVIEW description=texts::times_in(&viewer().zone.name)>{situation.freshness()}</PageHeader>
        {situation.view(|situation| jobs::worker_warning(situation.health.has_worker()))}
        <Guide />
        <div class="overview">
            <Card title=texts::CONCERNS flush=true>{situation.view(|situation| concerns::list(situation.concerns))}</Card>
            <Card title=texts::TRAFFIC flush=true actions=range_switch>{activity.view(charts::tiles)}</Card>
            <Card title=texts::HEALTH flush=true actions=|| view! { <a href=jobs::AREA.path>{texts::SEE_JOBS}</a> }>
                {situation.view(health::lists)}
            </Card>
        </div>
        <div class="columns summaries">{summaries}</div>
        {viewer().may(Permission::ReadAudit).then(|| view! { <RecentActivity /> })}
    }
}

/// A count that stopped at [`MOST_COUNTED`].
pub fn bounded(count: i64) -> String {
    format!("{}{}", number(count), if count >= MOST_COUNTED { "+" } else { "" })
}

/// A wait that may be far below a second.
fn wait(seconds: f64) -> String {
    match seconds {
        ..0.01 => texts::milliseconds(rounded(seconds * 1000.0, 1)),
        ..1.0 => texts::milliseconds(rounded(seconds * 1000.0, 0)),
        ..10.0 => crate::ui::texts::seconds(rounded(seconds, 1)),
        _ => duration(seconds),
    }
}

#[server(prefix = "/console", endpoint = "overview/activity")]
async fn read_activity(range: ActivityRange) -> Answer<Activity> {
    Ok(backend().platform.activity(proof()?, range).await?)
}

#[server(prefix = "/console", endpoint = "overview/situation")]
async fn read_situation() -> Answer<Situation> {
    Ok(backend().situation(proof()?).await?)
}
