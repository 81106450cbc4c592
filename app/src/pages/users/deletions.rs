//! Deleted accounts: their grace time, their clean-up, and the receipts.

use fanfare_types::deletions::{Deletion, DeletionState, Removed};

use super::{AREA, by_and_when, texts, user_href};
use crate::{
    pages::vips::{SettingForm, read_settings},
    prelude::*,
};

pub(super) const DELETIONS_PATH: &str = "/deletions";

#[component]
pub fn DeletionsPage() -> impl IntoView {
    let cursor = query("cursor");
    let deletions = live(move || cursor.get(), list_deletions);
    let settings = load(|| (), |()| read_settings());
    let rate = |settings: fanfare_types::feed::FeedSettings| {
        let value = settings.cleanup_rows_per_second.to_string();
        view! {
            <SettingForm settings subject="rate" verb=texts::SAVE_RATE>
                <Input name="cleanup_rows_per_second" kind="number" label=texts::RATE hint=texts::RATE_HINT value min="1" required=true />
            </SettingForm>
        }
    };
    view! {
        <PageHeader title=texts::DELETIONS description=texts::DELETIONS_HINT back=(AREA.path.into(), texts::USERS.into())>
            {deletions.freshness()}
        </PageHeader>
        <div class="with-aside">
            <Card flush=true>{deletions.view(deletion_table)}</Card>
            <Card title=texts::CLEAN_UP>{settings.view(rate)}</Card>
        </div>
    }
}

/// On the page of a deleted user.
pub(super) fn tombstone_notice(deletion: Deletion) -> AnyView {
    view! {
        <Notice tone=Tone::Warning>
            <strong>{texts::hidden_since(by_and_when(&deletion.requested))}</strong>
            {progress(&deletion)}
            <div class="row">{pause_button(&deletion)} <a href=DELETIONS_PATH>{texts::ALL_DELETIONS}</a></div>
        </Notice>
    }
    .into_any()
}

fn deletion_table(Page { items, next_cursor }: Page<Deletion>) -> AnyView {
    let account = |deletion: &Deletion| {
        let name = match &deletion.user {
            Some(id) => view! { <a class="prose" href=user_href(id)>{id.to_string()}</a> }.into_any(),
            None => view! { <strong>{texts::receipt(deletion.id)}</strong> }.into_any(),
        };
        view! { {name} <div class="muted small">{by_and_when(&deletion.requested)}</div> }
    };
    let table = Table::new(texts::DELETIONS, &items)
        .column(texts::USER, account)
        .column(texts::STATUS, |deletion| view! { <div class="stack tight">{progress(deletion)}</div> })
        .actions(pause_button)
        .or_empty(|| view! { <Empty icon=icons::LuTrash2 title=texts::NO_DELETIONS hint=texts::NO_DELETIONS_HINT /> });
    view! { {table} <Pager next=next_cursor /> }.into_any()
}

fn progress(deletion: &Deletion) -> AnyView {
    let Removed { follows, posts, mail, notes } = deletion.removed;
    let left = deletion.seconds_left.map(|seconds| duration(seconds as f64));
    let removed = texts::removed(number(follows), number(posts), number(mail), number(notes));
    let (tone, state, detail) = match deletion.state {
        DeletionState::InGrace => (
            Tone::Neutral,
            texts::in_grace(left.unwrap_or_default()),
            texts::purge_starts(time_text(deletion.purge_at)),
        ),
        DeletionState::Purging => (Tone::Accent, left.map_or_else(|| texts::STARTING.into(), texts::cleaning), removed),
        DeletionState::Paused => (Tone::Neutral, texts::PAUSED.into(), removed),
        DeletionState::Finished => {
            (Tone::Success, texts::purged(time_text(deletion.finished_at.unwrap_or_default())), removed)
        }
    };
    let share = deletion
        .expected_rows
        .filter(|_| deletion.finished_at.is_none())
        .map(|rows| (follows + posts) as f64 / rows as f64);
    view! {
        <div><Badge tone>{state}</Badge></div>
        {share.map(|share| view! { <Progress label=texts::CLEAN_UP share /> })}
        <span class="small">{detail}</span>
    }
    .into_any()
}

fn pause_button(&Deletion { id, state, .. }: &Deletion) -> Option<AnyView> {
    let (paused, icon, verb) = match state {
        DeletionState::Purging => (true, icons::LuPause, texts::PAUSE),
        DeletionState::Paused => (false, icons::LuPlay, texts::RESUME),
        _ => return None,
    };
    let form = view! {
        <Form action=action!(PauseDeletion, id)>
            <Hidden name="id" value=id.to_string() />
            <Hidden name="paused" value=paused.to_string() />
            <Button icon needs=Permission::DeleteUsers>{verb}</Button>
        </Form>
    };
    Some(form.into_any())
}

#[server(prefix = "/console", endpoint = "deletions/list")]
async fn list_deletions(cursor: Option<String>) -> Answer<Page<Deletion>> {
    Ok(backend().deletions(proof()?, PageRequest { limit: None, cursor }).await?)
}

#[server(prefix = "/console", endpoint = "deletions/pause")]
async fn pause_deletion(id: i64, paused: bool) -> Answer<()> {
    Ok(backend().change_deletion(proof()?, id, fanfare_types::deletions::DeletionChange { paused }).await.map(drop)?)
}
