//! Signing in with a password, and changing it.

use fanfare_types::{Problem, limits};
use sqlx::PgConnection;

use super::{
    Pass, Stamp,
    account::{Account, MAX_EMAIL_CHARS, normal_email},
    pass::{self, Method},
    password,
    throttle::Limit,
};
use crate::{Platform, Proof, Result, audit::Entry, can};

impl Platform {
    /// `browser` is the [`Stamp`] that the browser kept from an earlier sign-in.
    pub async fn sign_in(&self, email: &str, password: String, browser: Option<&str>) -> Result<Pass> {
        let email = normal_email(email);
        limits::check_required_text("email", &email, MAX_EMAIL_CHARS)?;
        let account = Account::with_email(self.db(), &email).await?;
        let limits = match &account {
            Some(account) if browser == Some(&*account.stamp.to_string()) => Limit::for_known_browser(account.stamp),
            _ => Limit::for_unknown_browser(&email),
        };
        let attempt = async {
            let stored = account.as_ref().and_then(|account| account.password_hash.clone());
            let is_right = password::matches(password, stored).await?;
            let wrong = || Problem::new(401, "wrong_credentials", "the email or password is wrong");
            let account = account.as_ref().filter(|_| is_right).ok_or_else(wrong)?;

            let mut transaction = self.db().begin().await?;
            let pass = pass::admit(&mut transaction, account, Method::Password, self.now()).await?;
            transaction.commit().await?;
            Ok(pass)
        };
        self.throttled(limits, attempt).await
    }

    /// Ends the person's sessions. The caller's own goes on with the returned stamp.
    pub async fn change_password(
        &self,
        proof: Proof<can::ManageOwnAccount>,
        current: String,
        new: String,
    ) -> Result<Stamp> {
        let mut account = Account::of(self.db(), &proof).await?;
        let limits = Limit::for_known_browser(account.stamp);
        let attempt = async {
            if !password::matches(current, account.password_hash.clone()).await? {
                let wrong = Problem::new(422, "wrong_password", "this is not the current password");
                return Err(wrong.at("current_password").into());
            }
            Ok(())
        };
        self.throttled(limits, attempt).await?;
        let password_hash = password::hash_new(new).await?;

        let mut change = self.begin(&proof).await?;
        account.check_unchanged(change.db()).await?;
        let stamp = store_password(change.db(), &mut account, &password_hash).await?;
        change.commit(Entry::new("staff.change_password", account.member.id), ()).await?;
        Ok(stamp)
    }
}

pub(super) async fn store_password(db: &mut PgConnection, account: &mut Account, password_hash: &str) -> Result<Stamp> {
    let id = account.member.id;
    sqlx::query!("update staff set password_hash = $2 where id = $1", id, password_hash).execute(&mut *db).await?;
    sqlx::query!("delete from reset_links where staff_id = $1", id).execute(&mut *db).await?;
    account.restamp(db).await
}
