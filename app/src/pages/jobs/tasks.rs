//! Long tasks: their progress, and the orders that staff can give them.

use fanfare_types::jobs::{PURGE_TASK, Task, TaskOrder, TaskState};

use super::{about, error_text, pause_form, texts};
use crate::prelude::*;

/// The value of the query's `tasks` that leaves out those that have ended.
pub const OPEN_TASKS: &str = "unfinished";

#[component]
pub fn TasksCard() -> impl IntoView {
    let (filter, cursor) = (query("tasks"), query("cursor"));
    let only_open = move || filter.read().as_deref() == Some(OPEN_TASKS);
    let tasks = live(move || (only_open(), cursor.get()), |(only_open, cursor)| list_tasks(only_open, cursor));
    let choices = vec![Choice::new("all", texts::ALL_TASKS), Choice::new(OPEN_TASKS, texts::UNFINISHED)];
    let switch = || view! { <QueryTabs label=texts::TASKS name="tasks" choices segmented=true /> };
    view! {
        <Card title=texts::TASKS description=texts::TASKS_HINT actions=switch flush=true>
            {tasks.view(move |page| table(page, untrack(only_open)))}
        </Card>
    }
}

pub fn progress(task: &Task) -> AnyView {
    let Some(total) = task.total else { return number(task.done).into_any() };
    let share = if task.state == TaskState::Finished { 1.0 } else { task.done as f64 / total as f64 };
    view! {
        <div class="muted small figure">{texts::done_of(number(task.done), number(total.max(task.done)))}</div>
        <Progress label=texts::PROGRESS share />
    }
    .into_any()
}

pub fn state(task: &Task) -> AnyView {
    let (tone, words) = match task.state {
        TaskState::Queued => (Tone::Neutral, texts::QUEUED),
        TaskState::Running => (Tone::Accent, texts::RUNNING),
        TaskState::Stalled => (Tone::Warning, texts::STALLED),
        TaskState::Failing => (Tone::Danger, texts::FAILING),
        TaskState::Paused => (Tone::Warning, texts::PAUSED),
        TaskState::Cancelling => (Tone::Neutral, texts::CANCELLING),
        TaskState::Cancelled => (Tone::Neutral, texts::CANCELLED),
        TaskState::Failed => (Tone::Danger, texts::FAILED),
        TaskState::Finished => (Tone::Success, texts::FINISHED),
    };
    let words = task.seconds_left().map_or_else(|| words.into(), |seconds| texts::left(duration(seconds.ceil())));
    view! { <Badge tone>{words}</Badge> }.into_any()
}

fn table(Page { items, next_cursor }: Page<(bool, Task)>, only_open: bool) -> AnyView {
    let (title, hint) = if only_open {
        (texts::NO_OPEN_TASKS, texts::NO_OPEN_TASKS_HINT)
    } else {
        (texts::NO_TASKS, texts::NO_TASKS_HINT)
    };
    let table = Table::new(texts::TASKS, &items)
        .column(texts::WORK, |(_, task)| work(task))
        .column(texts::PROGRESS, |(_, task)| view! { <div class="task-progress">{state(task)} {progress(task)}</div> })
        .figure(texts::RATE, |(_, task)| task.rate.map(|rate| texts::per_second(compact(rate))))
        .secondary()
        .column(texts::STARTED, |(_, task)| view! { <span class="muted"><Time at=task.started_at /></span> })
        .secondary()
        .actions(|(can_cancel, task)| orders(task, *can_cancel))
        .or_empty(|| view! { <Empty icon=icons::LuHourglass title hint /> });
    view! { {table} <Pager next=next_cursor /> }.into_any()
}

fn work(task: &Task) -> AnyView {
    let subject = if task.kind == PURGE_TASK { texts::deletion(&task.subject) } else { task.subject.clone() };
    view! {
        <strong>{term(&task.kind)}</strong> <div class="muted small prose">{subject}</div>
        {task.error.as_deref().map(error_text)}
    }
    .into_any()
}

fn orders(task: &Task, can_cancel: bool) -> Option<AnyView> {
    if task.finished_at.is_some() {
        return None;
    }
    let (id, is_paused) = (task.id.to_string(), task.state == TaskState::Paused);
    let switch = if is_paused { TaskOrder::Resume } else { TaskOrder::Pause };
    let no_pause = (task.state == TaskState::Cancelling).then(|| texts::BEING_CANCELLED.into());
    let pause = pause_form(
        action!(OrderTask, id).into(),
        [("id", id.clone()), ("order", switch.to_string())],
        is_paused,
        no_pause,
    );

    let blocked = (!can_cancel).then(|| about(texts::WHY_NO_CANCEL, &task.kind).unwrap_or(texts::NO_CANCEL).into());
    let outcome = about(texts::AFTER_CANCEL, &task.kind).unwrap_or(texts::CANCEL_HINT);
    let (action, title) =
        (action!(OrderTask, format!("cancel-{id}")), texts::cancel_title(term(&task.kind), &task.subject));
    let cancel = view! {
        <FormDialog
            action opener=texts::CANCEL look=Look::Quiet icon=icons::LuX needs=Permission::ManageJobs blocked
            title verb=texts::CANCEL_TASK danger=true done=texts::WAS_CANCELLED
        >
            <Hidden name="id" value=id /> <Hidden name="order" value=TaskOrder::Cancel.as_str() />
            <p>{outcome}</p>
        </FormDialog>
    };
    Some(view! { <div class="task-orders">{pause} {cancel}</div> }.into_any())
}

#[server(prefix = "/console", endpoint = "jobs/tasks")]
async fn list_tasks(#[server(default)] only_open: bool, cursor: Option<String>) -> Answer<Page<(bool, Task)>> {
    Ok(backend().tasks(proof()?, only_open, PageRequest { limit: None, cursor }).await?)
}

#[server(prefix = "/console", endpoint = "jobs/order-task")]
async fn order_task(id: i64, order: TaskOrder) -> Answer<()> {
    Ok(backend().order_task(proof()?, id, order).await?)
}
