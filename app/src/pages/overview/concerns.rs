//! What needs a person, each with a link to where it is cured.

use fanfare_types::overview::Concern;

use super::{bounded, texts};
use crate::{
    pages::{jobs, mail, rankings},
    prelude::*,
};

pub fn list(concerns: Vec<Concern>) -> AnyView {
    if concerns.is_empty() {
        let nothing = view! { <Icon icon=icons::LuCircleCheck /> <span>{texts::NO_CONCERNS}</span> };
        return view! { <p class=Tone::Success.on("concern")>{nothing}</p> }.into_any();
    }
    view! { <ul class="concerns">{concerns.into_iter().map(line).collect_view()}</ul> }.into_any()
}

fn line(concern: Concern) -> AnyView {
    let to_jobs = Href::new(jobs::AREA.path);
    let (tone, icon, words, count, href): (_, _, String, _, Href) = match concern {
        Concern::FailingFollower(name) => {
            (Tone::Danger, icons::LuCircleAlert, texts::failing(term(&name)), None, to_jobs)
        }
        Concern::FailedJobs(count) => {
            (Tone::Danger, icons::LuCircleAlert, texts::FAILED_JOBS.into(), Some(number(count)), to_jobs)
        }
        Concern::UndeliveredClaims(count) => (
            Tone::Danger,
            icons::LuWebhook,
            texts::UNDELIVERED_CLAIMS.into(),
            Some(bounded(count)),
            Href::new(mail::WEBHOOK_PATH).with("show", "undelivered"),
        ),
        Concern::StuckTopic(name) => (Tone::Danger, icons::LuCircleAlert, texts::stuck_topic(name), None, to_jobs),
        Concern::DeadLetters(count) => {
            (Tone::Warning, icons::LuBan, texts::DEAD_LETTERS.into(), Some(number(count)), to_jobs)
        }
        Concern::FailingChat => {
            (Tone::Warning, icons::LuWebhook, texts::FAILING_CHAT.into(), None, mail::SETTINGS_PATH.into())
        }
        Concern::Approvals(count) => {
            (Tone::Accent, icons::LuStamp, texts::APPROVALS.into(), Some(number(count)), mail::APPROVALS_PATH.into())
        }
        Concern::RefusedEvents(count) => (
            Tone::Warning,
            icons::LuBan,
            texts::REFUSED_EVENTS.into(),
            Some(number(count)),
            rankings::REFUSED_PATH.into(),
        ),
        Concern::PausedFollower(name) => (Tone::Warning, icons::LuPause, texts::paused(term(&name)), None, to_jobs),
        Concern::PausedTasks(count) => (
            Tone::Warning,
            icons::LuPause,
            texts::PAUSED_TASKS.into(),
            Some(bounded(count)),
            to_jobs.with("tasks", jobs::OPEN_TASKS),
        ),
    };
    view! {
        <li>
            <a class=tone.on("concern") href=href>
                <Icon icon /> <span>{words}</span> {count.map(|count| view! { <strong class="figure">{count}</strong> })}
                <Icon icon=icons::LuChevronRight />
            </a>
        </li>
    }
    .into_any()
}
