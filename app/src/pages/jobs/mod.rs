//! Background work: the queues, and long tasks with their progress.

mod texts;

use fanfare_types::status::{JobQueue, Task};

use crate::prelude::*;

pub const AREA: Area =
    Area { terms: texts::TERMS, ..Area::new(texts::JOBS, "/jobs", icons::LuListChecks, Permission::ReadJobs) };

#[component]
pub fn JobsPage() -> impl IntoView {
    let cursor = query("cursor");
    let queues = live(|| (), |()| list_queues());
    let tasks = live(move || cursor.get(), list_tasks);
    view! {
        <PageHeader title=texts::JOBS description=texts::JOBS_HINT>{queues.freshness()}</PageHeader>
        {queues.view(queue_summary)}
        <Card title=texts::TASKS description=texts::TASKS_HINT flush=true>{tasks.view(task_table)}</Card>
    }
}

fn queue_summary(queues: Vec<JobQueue>) -> AnyView {
    let total = |count: fn(&JobQueue) -> i64| queues.iter().map(count).sum::<i64>();
    let (waiting, running, failing) =
        (total(|queue| queue.waiting), total(|queue| queue.running), total(|queue| queue.failing));
    let table = Table::new(texts::QUEUES, &queues)
        .column(texts::WORK, |queue| term(&queue.name))
        .column(texts::LAST_ERROR, |queue| queue.last_error.clone().map(|error| view! { <code class="prose">{error}</code> }))
        .secondary()
        .figure(texts::WAITING, |queue| number(queue.waiting))
        .figure(texts::RUNNING, |queue| number(queue.running))
        .figure(texts::RETRYING, |queue| number(queue.failing))
        .or_empty(|| view! { <Empty icon=icons::LuCircleCheck tone=Tone::Success title=texts::NO_JOBS hint=texts::NO_JOBS_HINT /> });
    let tone = if failing > 0 { Tone::Danger } else { Tone::Neutral };
    view! {
        <Stats>
            <Stat label=texts::WAITING value=number(waiting) />
            <Stat label=texts::RUNNING value=number(running) />
            <Stat label=texts::RETRYING value=number(failing) tone />
        </Stats>
        <Card title=texts::QUEUES flush=true>{table}</Card>
    }
    .into_any()
}

fn task_table(Page { items, next_cursor }: Page<Task>) -> AnyView {
    let table = Table::new(texts::TASKS, &items)
        .column(
            texts::WORK,
            |task| view! { <strong>{term(&task.kind)}</strong> <div class="muted small">{task.subject.clone()}</div> },
        )
        .column(texts::PROGRESS, progress)
        .figure(texts::RATE, |task| rate(task).map(|rate| texts::per_second(compact(rate))))
        .secondary()
        .column(texts::STATE, state)
        .column(texts::STARTED, |task| view! { <Time at=task.started_at /> })
        .secondary()
        .or_empty(|| view! { <Empty icon=icons::LuHourglass title=texts::NO_TASKS hint=texts::NO_TASKS_HINT /> });
    view! { {table} <Pager next=next_cursor /> }.into_any()
}

pub fn progress(task: &Task) -> AnyView {
    let Some(total) = task.total else { return number(task.done).into_any() };
    let share = if task.finished_at.is_some() { 1.0 } else { task.done as f64 / total as f64 };
    view! {
        <div class="muted small figure">{texts::done_of(number(task.done), number(total))}</div>
        <Progress label=texts::PROGRESS share />
    }
    .into_any()
}

pub fn state(task: &Task) -> AnyView {
    let (tone, words) = match (task.finished_at, task.total.zip(rate(task))) {
        (Some(_), _) => (Tone::Success, texts::FINISHED.into()),
        (None, Some((total, rate))) => (Tone::Accent, texts::left(duration((total - task.done).max(0) as f64 / rate))),
        (None, None) => (Tone::Accent, texts::RUNNING.into()),
    };
    view! { <Badge tone>{words}</Badge> }.into_any()
}

/// Per second, up to the latest checkpoint.
fn rate(task: &Task) -> Option<f64> {
    let seconds = (task.updated_at - task.started_at).as_seconds_f64();
    (task.done > 0 && seconds > 0.0).then(|| task.done as f64 / seconds)
}

#[server(prefix = "/console", endpoint = "jobs/queues")]
async fn list_queues() -> Answer<Vec<JobQueue>> {
    Ok(backend().background.job_queues(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "jobs/tasks")]
async fn list_tasks(cursor: Option<String>) -> Answer<Page<Task>> {
    Ok(backend().platform.tasks(proof()?, PageRequest { limit: None, cursor }).await?)
}
