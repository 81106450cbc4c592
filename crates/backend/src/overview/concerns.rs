//! What needs a person. Each kind is looked for only if the caller may open the page that cures it.

use fanfare_platform::{Caller, Proof, Result, can};
use fanfare_types::{
    access::Permission,
    overview::{Concern, MOST_COUNTED},
};

use crate::Backend;

impl Backend {
    pub(super) async fn concerns(&self, caller: &Caller) -> Result<Vec<Concern>> {
        let (mut concerns, mut pauses) = (Vec::new(), Vec::new());
        if let Ok(proof) = caller.proof::<can::ReadJobs>() {
            pauses.extend(counted(Concern::PausedTasks, self.paused_tasks(&proof).await?));
            let work = self.background.survey(proof).await?;
            for follower in work.followers {
                if follower.paused_at.is_some() {
                    pauses.push(Concern::PausedFollower(follower.name));
                } else if follower.is_failing {
                    concerns.push(Concern::FailingFollower(follower.name));
                }
            }
            concerns.extend(counted(Concern::FailedJobs, work.queues.iter().map(|queue| queue.failing).sum()));
        }
        if let Ok(proof) = caller.proof() {
            concerns.extend(self.kafka_concerns(proof).await?);
        }
        if let Ok(proof) = caller.proof() {
            concerns.extend(self.failing_webhooks(proof).await?);
        }
        if caller.actor.may(Permission::ApproveMail) {
            concerns.extend(counted(Concern::Approvals, self.mail.summary(caller.proof()?).await?.awaiting_approval));
        }
        if let Ok(proof) = caller.proof() {
            let causes = self.ranking.refusals(proof).await?.causes;
            concerns.extend(counted(Concern::RefusedEvents, causes.iter().map(|cause| cause.last_day).sum()));
        }
        concerns.append(&mut pauses);
        Ok(concerns)
    }

    async fn paused_tasks(&self, _: &Proof<can::ReadJobs>) -> Result<i64> {
        let paused = sqlx::query_scalar!(
            r#"select count(*) as "count!" from (select from tasks where finished_at is null and is_paused limit $1) as paused"#,
            MOST_COUNTED,
        );
        Ok(paused.fetch_one(self.platform.db()).await?)
    }

    /// Claims are first tried in order, so those that failed are among the oldest of the undelivered.
    async fn failing_webhooks(&self, _: Proof<can::ManageMailSettings>) -> Result<Vec<Concern>> {
        let failing = sqlx::query!(
            r#"select (select count(*) filter (where attempts > 0 and claim_webhook_url is not null)
                       from (select attempts from webhook_deliveries where delivered_at is null order by position limit $1) as oldest)
                          as "claims!",
                      exists (select from chat_notices where attempts > 0 and chat_webhook_url is not null) as "chat!"
               from mail_settings"#,
            MOST_COUNTED,
        );
        let failing = failing.fetch_one(self.platform.db()).await?;
        let chat = failing.chat.then_some(Concern::FailingChat);
        Ok(counted(Concern::UndeliveredClaims, failing.claims).into_iter().chain(chat).collect())
    }
}

fn counted(concern: fn(i64) -> Concern, count: i64) -> Option<Concern> {
    (count > 0).then(|| concern(count))
}
