//! The mail's card on the overview.

use fanfare_types::mail::{Broadcast, BroadcastStatus, MailSummary};

use super::{AREA, broadcast_href, list::list_broadcasts, terms::byline, texts};
use crate::prelude::*;

const BROADCASTS_SHOWN: usize = 3;

pub fn card() -> AnyView {
    view! { <SummaryCard /> }.into_any()
}

#[component]
fn SummaryCard() -> impl IntoView {
    let summary = live(|| (), |()| read_summary());
    let latest =
        live(|| (), |()| list_broadcasts(Some(BroadcastStatus::Live.to_string()), None, None, Some(BROADCASTS_SHOWN)));
    let figures = |MailSummary { live, scheduled, awaiting_approval, .. }| {
        let tone = if awaiting_approval > 0 { Tone::Warning } else { Tone::Neutral };
        view! {
            <Stats>
                <Stat label=texts::LIVE value=number(live) />
                <Stat label=texts::SCHEDULED value=number(scheduled) />
                <Stat label=texts::TO_APPROVE value=number(awaiting_approval) tone />
            </Stats>
        }
    };
    view! {
        <Card title=texts::MAIL actions=|| view! { <a href=AREA.path>{texts::SEE_BROADCASTS}</a> }>
            {summary.view(figures)}
            {latest.view(|page| page.items.into_iter().map(line).collect_view())}
        </Card>
    }
}

fn line(broadcast: Broadcast) -> AnyView {
    let (detail, Broadcast { id, mail, stats, .. }) = (byline(&broadcast), broadcast);
    let delivered = format!("{} {}", texts::DELIVERED, compact(stats.delivered as f64));
    view! {
        <div class="summary-row">
            <Named name=mail.title detail href=broadcast_href(id) square=true /> <span class="muted small figure">{delivered}</span>
        </div>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "mail/summary")]
async fn read_summary() -> Answer<MailSummary> {
    Ok(backend().mail.summary(proof()?).await?)
}
