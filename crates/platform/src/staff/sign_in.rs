use chrono::TimeDelta;
use fanfare_types::{Problem, limits, staff::StaffMember};

use super::{MAX_EMAIL_CHARS, normal_email, password};
use crate::{Actor, Platform, Result, audit::Entry};

const MAX_ATTEMPTS: i32 = 10;
const ATTEMPT_WINDOW: TimeDelta = TimeDelta::minutes(5);

impl Platform {
    pub async fn sign_in(&self, email: &str, password: String) -> Result<StaffMember> {
        let email = normal_email(email);
        limits::check_required_text("email", &email, MAX_EMAIL_CHARS)?;
        self.count_attempt(&email).await?;

        let account = sqlx::query!("select id, password_hash from staff where email = $1", email);
        let member = match account.fetch_optional(self.db()).await? {
            Some(account) if password::matches(password.clone(), account.password_hash.clone()).await? => {
                self.staff_member(account.id).await?
            }
            Some(_) => None,
            // As slow as a wrong password, so that the time taken does not tell who has an account.
            None => password::hash(password).await.map(|_| None)?,
        };
        let member = member.ok_or_else(|| Problem::new(401, "wrong_credentials", "the email or password is wrong"))?;

        let mut transaction = self.db().begin().await?;
        sqlx::query!("delete from sign_in_attempts where email = $1", email).execute(&mut *transaction).await?;
        let actor = Actor::Staff(member.clone().into());
        Entry::new("staff.sign_in", member.id).write(&mut transaction, &actor, self.now()).await?;
        transaction.commit().await?;
        Ok(member)
    }

    /// Counted before the password is checked, so that parallel guesses are all counted.
    async fn count_attempt(&self, email: &str) -> Result<()> {
        let now = self.now();
        let window = sqlx::query!(
            "insert into sign_in_attempts as old values ($1, 1, $2)
             on conflict (email) do update set
                 attempts = case when old.since > $3 then old.attempts + 1 else 1 end,
                 since = case when old.since > $3 then old.since else $2 end
             returning attempts, since",
            email,
            now,
            now - ATTEMPT_WINDOW,
        )
        .fetch_one(self.db())
        .await?;
        if window.attempts > MAX_ATTEMPTS {
            let seconds = (window.since + ATTEMPT_WINDOW - now).num_seconds().max(1).unsigned_abs();
            return Err(Problem::too_fast(seconds, "too many attempts: try again in a few minutes").into());
        }
        Ok(())
    }
}
