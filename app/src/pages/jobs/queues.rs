//! The queued jobs by kind, and those that failed.

use fanfare_types::jobs::{FailedJob, JobQueue};

use super::{error_text, texts};
use crate::prelude::*;

pub fn table(queues: &[JobQueue]) -> AnyView {
    Table::new(texts::QUEUES, queues)
        .column(texts::WORK, |queue| work(&queue.name, queue.last_error.as_deref()))
        .figure(texts::QUEUED, |queue| number(queue.waiting))
        .figure(texts::RUNNING, |queue| number(queue.running))
        .figure(texts::PAUSED, |queue| number(queue.paused))
        .secondary()
        .figure(texts::FAILING, |queue| number(queue.failing))
        .or_empty(|| view! { <Empty icon=icons::LuCircleCheck tone=Tone::Success title=texts::NO_JOBS hint=texts::NO_JOBS_HINT /> })
}

pub fn failed_card(jobs: &[FailedJob]) -> Option<AnyView> {
    let next_try = |job: &FailedJob| match job.retry_at {
        Some(at) => view! { <Time at seconds=true /> }.into_any(),
        None => view! { <Badge tone=Tone::Danger>{texts::GIVEN_UP}</Badge> }.into_any(),
    };
    (!jobs.is_empty()).then(|| {
        let table = Table::new(texts::FAILED_JOBS, jobs)
            .column(texts::WORK, |job| work(&job.name, Some(&job.error)))
            .figure(texts::ATTEMPTS, |job| number(job.attempts))
            .secondary()
            .column(texts::NEXT_TRY, next_try)
            .secondary()
            .actions(|job| retry_form(job.id.to_string(), Look::Quiet, texts::RETRY))
            .finish();
        let retry_all = || retry_form(String::new(), Look::Plain, texts::RETRY_ALL);
        view! { <Card title=texts::FAILED_JOBS description=texts::FAILED_JOBS_HINT actions=retry_all flush=true>{table}</Card> }
            .into_any()
    })
}

fn work(name: &str, error: Option<&str>) -> AnyView {
    view! { <strong>{term(name)}</strong> {error.map(error_text)} }.into_any()
}

/// With no id it retries them all.
fn retry_form(id: String, look: Look, verb: Text) -> AnyView {
    let action = action!(RetryJobs, id);
    view! {
        <Form action done=texts::RETRIED>
            <Hidden name="id" value=id />
            <Button look icon=icons::LuRotateCw needs=Permission::ManageJobs>{verb}</Button>
        </Form>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "jobs/retry")]
async fn retry_jobs(id: Option<i64>) -> Answer<()> {
    Ok(backend().background.retry(proof()?, id).await?)
}
