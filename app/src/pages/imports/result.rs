//! An import that is under way, or has ended.

use fanfare_types::{
    imports::{Upload, UploadDetails, UploadState},
    jobs::{Task, TaskOrder, TaskState},
};

use super::{cause_text, preview, sending::UploadForm, texts, upload_href};
use crate::{pages::jobs, prelude::*};

pub fn view(UploadDetails { upload, problems, stopped_by, .. }: UploadDetails) -> AnyView {
    let standing = match (&upload.task, upload.state) {
        (Some(task), _) => progress(upload.id, task),
        (_, UploadState::Finished) if upload.refused == 0 => notice(Tone::Success, texts::ALL_TAKEN.into()),
        (_, UploadState::Finished) => notice(Tone::Warning, texts::SOME_REFUSED.into()),
        (_, UploadState::Cancelled) => notice(Tone::Warning, texts::WAS_CANCELLED.into()),
        _ => notice(Tone::Danger, texts::was_stopped(stopped_by.as_ref().map(cause_text).unwrap_or_default())),
    };
    let (taken, duplicates, refused) = (number(upload.taken), number(upload.duplicates), number(upload.refused));
    let tone = if upload.refused > 0 { Tone::Warning } else { Tone::Neutral };
    let mending = (upload.refused > 0 && upload.state != UploadState::Importing).then(|| mending(&upload));
    let shown = texts::first_of(number(problems.len()), &refused);
    view! {
        {standing}
        <Stats>
            <Stat label=texts::ACCEPTED value=taken />
            <Stat label=texts::DUPLICATES value=duplicates>{texts::DUPLICATES_HINT}</Stat>
            <Stat label=texts::REJECTED value=refused tone />
        </Stats>
        {mending}
        {preview::problems(problems, shown)}
    }
    .into_any()
}

pub fn state_badge(upload: &Upload) -> AnyView {
    let (tone, words) = match (&upload.task, upload.state) {
        (Some(task), _) => return jobs::state(task),
        (_, UploadState::Draft) => (Tone::Accent, texts::NOT_STARTED),
        (_, UploadState::Finished) if upload.refused == 0 => (Tone::Success, texts::IMPORTED),
        (_, UploadState::Finished) => (Tone::Warning, texts::PARTLY_IMPORTED),
        (_, UploadState::Cancelled) => (Tone::Neutral, texts::CANCELLED),
        _ => (Tone::Danger, texts::STOPPED),
    };
    view! { <Badge tone>{words}</Badge> }.into_any()
}

fn notice(tone: Tone, words: String) -> AnyView {
    view! { <Notice tone><p class="prose">{words}</p></Notice> }.into_any()
}

fn progress(id: i64, task: &Task) -> AnyView {
    let bar = match task.total {
        Some(_) => jobs::progress(task),
        None => view! { <p>{texts::CHECKING}</p> }.into_any(),
    };
    let rate = task
        .rate
        .filter(|_| task.state == TaskState::Running)
        .map(|rate| view! { <span class="muted figure">{texts::rows_per_second(compact(rate))}</span> });
    let error = task.error.clone().map(|error| notice(Tone::Warning, texts::will_retry(error)));
    let (state, buttons) = (jobs::state(task), (task.state != TaskState::Cancelling).then(|| buttons(id, task.state)));
    view! {
        <Card title=texts::PROGRESS description=texts::PROGRESS_HINT>
            {error}
            <div class="stack tight">{bar}</div>
            <div class="row spread">
                <div class="row">{state} {rate} <a class="import-refresh" href=upload_href(id)>{texts::REFRESH}</a></div>
                {buttons}
            </div>
        </Card>
    }
    .into_any()
}

fn buttons(id: i64, state: TaskState) -> AnyView {
    let (order, icon, verb) = match state {
        TaskState::Paused => (TaskOrder::Resume, icons::LuPlay, texts::RESUME),
        _ => (TaskOrder::Pause, icons::LuPause, texts::PAUSE),
    };
    view! {
        <div class="row">
            <Form action=action!(OrderUpload, id)>
                <Hidden name="id" value=id.to_string() />
                <Hidden name="order" value=order.as_str() />
                <Button icon>{verb}</Button>
            </Form>
            <FormDialog
                action=action!(OrderUpload, format!("{id}-cancel")) opener=texts::CANCEL_IMPORT title=texts::CANCEL_TITLE
                verb=texts::CANCEL_IMPORT danger=true done=texts::CANCELLING
            >
                <Hidden name="id" value=id.to_string() />
                <Hidden name="order" value=TaskOrder::Cancel.as_str() />
                <p>{texts::CANCEL_HINT}</p>
            </FormDialog>
        </div>
    }
    .into_any()
}

fn mending(upload: &Upload) -> AnyView {
    let href = upload_href(upload.id).segment("refused").with("language", viewer().language.tag());
    let (mends, description) = ((upload.id, upload.kind), texts::mend_hint(time_text(upload.expires_at)));
    let download = move || {
        view! { <a class="button primary" href=href download=""><Icon icon=icons::LuDownload />{texts::DOWNLOAD}</a> }
    };
    view! { <Card title=texts::MEND description actions=download><UploadForm mends /></Card> }.into_any()
}

#[server(prefix = "/console", endpoint = "uploads/order")]
async fn order_upload(id: i64, order: TaskOrder) -> Answer<()> {
    Ok(backend().uploads.order(proof()?, id, order).await?)
}
