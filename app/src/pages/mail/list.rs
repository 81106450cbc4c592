use fanfare_types::mail::{Broadcast, BroadcastStatus, Catalogue, rewards_of};

use super::{
    MailHeader, broadcast_href,
    letter::{reward_chips, with_catalogue},
    new_button,
    terms::{byline, status_badge, status_name},
    texts,
    timeline::Timeline,
};
use crate::prelude::*;

#[component]
pub fn BroadcastsPage() -> impl IntoView {
    let view = query("view");
    let views = vec![Choice::new("list", texts::LIST), Choice::new("timeline", texts::TIMELINE)];
    let body = move || match view.read().as_deref() {
        Some("timeline") => view! { <Timeline /> }.into_any(),
        _ => view! { <List /> }.into_any(),
    };
    view! {
        <MailHeader />
        <QueryTabs label=texts::VIEW name="view" choices=views segmented=true />
        {body}
    }
}

#[component]
fn List() -> impl IntoView {
    let (status, text, cursor) = (query("status"), query("text"), query("cursor"));
    let broadcasts = live(
        move || (status.get(), text.get(), cursor.get()),
        |(status, text, cursor)| with_catalogue(list_broadcasts(status, text, cursor, None)),
    );
    let statuses = BroadcastStatus::ALL.iter().map(|&status| Choice::new(status, status_name(status)));
    let choices = [Choice::new("", texts::ALL_BUT_TEMPLATES)].into_iter().chain(statuses).collect();
    let empty = move || {
        match (status.read_untracked().as_deref(), text.read_untracked().as_deref()) {
        (None, None) => {
            view! { <Empty icon=icons::LuMail title=texts::NO_BROADCASTS hint=texts::NO_BROADCASTS_HINT>{new_button()}</Empty> }.into_any()
        }
        (Some("template"), None) => {
            view! { <Empty icon=icons::LuLayoutTemplate title=texts::NO_TEMPLATES hint=texts::NO_TEMPLATES_HINT /> }.into_any()
        }
        _ => view! { <NoMatch /> }.into_any(),
    }
    };
    view! {
        <Filters>
            <Select name="status" label=texts::STATUS choices />
            <Input name="text" label=texts::TITLE_OR_ID kind="search" />
        </Filters>
        <Card title=texts::BROADCASTS flush=true actions=move || broadcasts.freshness()>
            {broadcasts.view(move |(page, catalogue)| table(page, &catalogue, empty))}
        </Card>
    }
}

fn table(
    Page { items, next_cursor }: Page<Broadcast>,
    catalogue: &Catalogue,
    empty: impl FnOnce() -> AnyView,
) -> AnyView {
    let title = |broadcast: &Broadcast| {
        view! {
            <a href=broadcast_href(broadcast.id)><strong class="prose">{broadcast.mail.title.clone()}</strong></a>
            <div class="muted small">{byline(broadcast)}</div>
        }
    };
    let once_sent = |broadcast: &Broadcast, count: i64| broadcast.index.map(|_| number(count));
    let table = Table::new(texts::BROADCASTS, &items)
        .column(texts::TITLE, title)
        .column(texts::STATUS, |broadcast| status_badge(broadcast.status))
        .snug()
        .column(texts::REWARDS, |broadcast| reward_chips(catalogue, &rewards_of(&broadcast.mail.actions)))
        .secondary()
        .figure(texts::DELIVERED, |broadcast| once_sent(broadcast, broadcast.stats.delivered))
        .secondary()
        .figure(texts::CLAIMED, |broadcast| once_sent(broadcast, broadcast.stats.claimed))
        .figure(texts::STARTS, |it| {
            it.went_live_at.or(it.mail.starts_at).map(|at| view! { <span class="muted"><Time at /></span> })
        })
        .secondary()
        .or_empty(empty);
    view! { {table} <Pager next=next_cursor /> }.into_any()
}

#[server(prefix = "/console", endpoint = "mail/broadcasts/list")]
pub async fn list_broadcasts(
    status: Option<String>,
    text: Option<String>,
    cursor: Option<String>,
    limit: Option<usize>,
) -> Answer<Page<Broadcast>> {
    let status = status.map(|status| status.parse()).transpose()?;
    Ok(backend()
        .mail
        .broadcasts(proof()?, fanfare_types::mail::BroadcastSearch { status, text, limit, cursor })
        .await?)
}
