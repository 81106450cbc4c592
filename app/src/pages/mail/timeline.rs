//! Two weeks back and two weeks ahead, with a bar for each broadcast.

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_types::mail::Broadcast;
use leptos::svg;

use super::{
    broadcast_href, new_button,
    terms::{status_badge, status_tone},
    texts,
};
use crate::prelude::*;

const REACH: TimeDelta = TimeDelta::days(14);
const DAYS_PER_TICK: usize = 6;

type Around = (DateTime<Utc>, Vec<Broadcast>);

#[component]
pub fn Timeline() -> impl IntoView {
    let around = load(|| (), |()| read_timeline());
    view! { <Card title=texts::TIMELINE description=texts::timeline_hint(&viewer().zone.name)>{around.view(chart)}</Card> }
}

fn chart((now, mut broadcasts): Around) -> AnyView {
    if broadcasts.is_empty() {
        return view! { <Empty icon=icons::LuCalendar title=texts::QUIET_WEEKS hint=texts::NO_BROADCASTS_HINT>{new_button()}</Empty> }.into_any();
    }
    let start_of = |broadcast: &Broadcast| broadcast.went_live_at.or(broadcast.mail.starts_at).unwrap_or(now);
    broadcasts.sort_by_key(start_of);
    let place =
        |time: DateTime<Utc>| (50.0 + 50.0 * (time - now).as_seconds_f64() / REACH.as_seconds_f64()).clamp(0.0, 100.0);
    let length = |share: f64| format!("{share:.2}%");
    let tick = |days| {
        let at = now + TimeDelta::days(days);
        let label = if days == 0 { texts::NOW.into() } else { day_text(viewer().zone.local(at).date_naive()) };
        view! { <text x=length(place(at)) y="12" text-anchor="middle">{label}</text> }
    };
    let row = |broadcast: &Broadcast| {
        let (start, mail) = (start_of(broadcast), &broadcast.mail);
        let end = [mail.expires_at, broadcast.withdrawn_at].into_iter().flatten().min();
        let last_delivery = [mail.valid_until, end].into_iter().flatten().min();
        let bar = |class, end: Option<DateTime<Utc>>| {
            let width = (end.map_or(100.0, place) - place(start)).max(0.5);
            view! { <rect class=class x=length(place(start)) width=length(width) y="25%" height="50%" rx="3" /> }
        };
        let span = format!("{} – {}", time_text(start), end.map_or(texts::NO_END.into(), time_text));
        view! {
            <li>
                <a class="truncate" href=broadcast_href(broadcast.id)>{mail.title.clone()}</a>
                <span>{status_badge(broadcast.status)}</span>
                <svg class=status_tone(broadcast.status).on("span") role="img" aria-label=span.clone()>
                    {svg::title().child(span.clone())}
                    {bar("claimable", end)} {bar("delivering", last_delivery)}
                    <line x1="50%" x2="50%" y2="100%" />
                </svg>
            </li>
        }
    };
    view! {
        <ol class="timeline">
            <li aria-hidden="true"><svg>{(-12..=12).step_by(DAYS_PER_TICK).map(tick).collect_view()}</svg></li>
            {broadcasts.iter().map(row).collect_view()}
        </ol>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "mail/broadcasts/timeline")]
async fn read_timeline() -> Answer<Around> {
    let now = backend().platform.now();
    Ok((now, backend().mail.broadcasts_between(proof()?, now - REACH, now + REACH).await?))
}
