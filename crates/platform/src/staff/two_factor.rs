//! The second factor: setting it up, signing in with it, and giving it up.

use fanfare_types::{Problem, access::Ability, staff::OwnAccount};
use serde_json::json;
use sqlx::PgConnection;

use super::{Pass, Stamp, account::Account, pass, throttle::Limit, totp};
use crate::{Actor, Change, Platform, Proof, Result, audit::Entry, can};

impl Platform {
    pub async fn own_account(&self, proof: Proof<can::EnrolTwoFactor>) -> Result<OwnAccount> {
        let account = Account::of(self.db(), &proof).await?;
        let proposed = account.proposed_totp_secret.as_ref();
        Ok(OwnAccount {
            account: account.summary(),
            requires_two_factor: account.requires_two_factor,
            recovery_codes_left: account.recovery_codes_left,
            enrolment: proposed.map(|secret| totp::enrolment(secret, &account.member.email)).transpose()?,
        })
    }

    /// Proposes a secret, which [`Self::own_account`] then shows.
    pub async fn begin_enrolment(&self, proof: Proof<can::EnrolTwoFactor>) -> Result<()> {
        let (mut change, account) = self.change_own_account(&proof).await?;
        if account.totp_secret.is_some() {
            return Err(Problem::conflict("already_enrolled", "two-factor sign-in is on already").into());
        }
        sqlx::query!("update staff set proposed_totp_secret = $2 where id = $1", account.member.id, totp::new_secret())
            .execute(change.db())
            .await?;
        change.commit(Entry::new("staff.begin_two_factor", account.member.id), ()).await
    }

    /// Returns the recovery codes, and ends the person's sessions. The caller's own goes on with the returned stamp.
    pub async fn confirm_enrolment(
        &self,
        proof: Proof<can::EnrolTwoFactor>,
        code: &str,
    ) -> Result<(Vec<String>, Stamp)> {
        let (mut change, mut account) = self.change_own_account(&proof).await?;
        let not_begun = || Problem::conflict("enrolment_not_begun", "begin to set up two-factor sign-in first");
        let secret = account.proposed_totp_secret.clone().ok_or_else(not_begun)?;
        let step = totp::step_of(&secret, code, change.now()).ok_or_else(wrong_code)?;
        sqlx::query!(
            "update staff set totp_secret = $2, proposed_totp_secret = null, last_totp_step = $3 where id = $1",
            account.member.id,
            secret,
            step,
        )
        .execute(change.db())
        .await?;
        let codes = replace_recovery_codes(change.db(), &account).await?;
        let stamp = account.restamp(change.db()).await?;
        change.commit(Entry::new("staff.enable_two_factor", account.member.id), ()).await?;
        Ok((codes, stamp))
    }

    /// The second step, with an app's code or a recovery code.
    pub async fn finish_sign_in(&self, pass: Option<&Pass>, code: &str) -> Result<Pass> {
        let expired = || Problem::conflict("sign_in_expired", "this sign-in has expired: begin again");
        let pass = pass.filter(|pass| pass.awaits_code()).ok_or_else(expired)?;
        let account = self.holder(pass).await?.ok_or_else(expired)?;
        let attempt = async {
            let mut transaction = self.db().begin().await?;
            self.spend_code(&mut transaction, &account, code).await?;
            let pass = pass::complete(&mut transaction, &account, pass.method, self.now()).await?;
            transaction.commit().await?;
            Ok(pass)
        };
        self.throttled(Limit::for_codes(account.stamp), attempt).await
    }

    pub async fn renew_recovery_codes(&self, proof: Proof<can::ManageOwnAccount>, code: &str) -> Result<Vec<String>> {
        let stamp = self.enrolled_account(&proof).await?.stamp;
        let attempt = async {
            let (mut change, account) = self.change_own_account(&proof).await?;
            self.spend_code(change.db(), &account, code).await?;
            let codes = replace_recovery_codes(change.db(), &account).await?;
            change.commit(Entry::new("staff.renew_recovery_codes", account.member.id), ()).await?;
            Ok(codes)
        };
        self.throttled(Limit::for_codes(stamp), attempt).await
    }

    /// Also the way to a new phone. Where two-factor sign-in is required, the person must then set it up again.
    pub async fn turn_off_two_factor(&self, proof: Proof<can::ManageOwnAccount>, code: &str) -> Result<Stamp> {
        let stamp = self.enrolled_account(&proof).await?.stamp;
        let attempt = async {
            let (mut change, mut account) = self.change_own_account(&proof).await?;
            self.spend_code(change.db(), &account, code).await?;
            remove(change.db(), &mut account).await?;
            change.commit(Entry::new("staff.disable_two_factor", account.member.id), ()).await?;
            Ok(account.stamp)
        };
        self.throttled(Limit::for_codes(stamp), attempt).await
    }

    async fn enrolled_account(&self, proof: &Proof<can::ManageOwnAccount>) -> Result<Account> {
        let account = Account::of(self.db(), proof).await?;
        if account.totp_secret.is_none() {
            return Err(Problem::conflict("not_enrolled", "two-factor sign-in is off").into());
        }
        Ok(account)
    }

    async fn change_own_account<P: Ability>(&self, proof: &Proof<P>) -> Result<(Change, Account)> {
        let mut change = self.begin(proof).await?;
        let account = Account::of(change.db(), proof).await?;
        account.check_unchanged(change.db()).await?;
        Ok((change, account))
    }

    /// Each update is its own test, so of two requests with one code only one passes.
    async fn spend_code(&self, db: &mut PgConnection, account: &Account, code: &str) -> Result<()> {
        let (id, now) = (account.member.id, self.now());
        if let Some(step) = account.totp_secret.as_ref().and_then(|secret| totp::step_of(secret, code, now)) {
            let spend =
                sqlx::query!("update staff set last_totp_step = $2 where id = $1 and last_totp_step < $2", id, step);
            return if spend.execute(db).await?.rows_affected() == 1 { Ok(()) } else { Err(wrong_code().into()) };
        }
        let left = sqlx::query_scalar!(
            r#"update staff set recovery_code_hashes = array_remove(recovery_code_hashes, $2::bytea)
               where id = $1 and $2 = any(recovery_code_hashes) returning cardinality(recovery_code_hashes) as "left!""#,
            id,
            totp::recovery_hash(code),
        );
        let left = left.fetch_optional(&mut *db).await?.ok_or_else(wrong_code)?;
        let entry = Entry::new("staff.use_recovery_code", id).after(json!({"recovery_codes_left": left}));
        entry.write(db, &Actor::Staff(account.member.clone().into()), now).await
    }
}

/// By someone else, so with no code.
pub(super) async fn reset(db: &mut PgConnection, account: &mut Account) -> Result<Entry> {
    remove(db, account).await?;
    Ok(Entry::new("staff.reset_two_factor", account.member.id))
}

async fn remove(db: &mut PgConnection, account: &mut Account) -> Result<()> {
    sqlx::query!(
        "update staff set totp_secret = null, proposed_totp_secret = null, recovery_code_hashes = '{}' where id = $1",
        account.member.id,
    )
    .execute(&mut *db)
    .await?;
    account.restamp(db).await.map(drop)
}

async fn replace_recovery_codes(db: &mut PgConnection, account: &Account) -> Result<Vec<String>> {
    let codes = totp::new_recovery_codes();
    let hashes: Vec<_> = codes.iter().map(|code| totp::recovery_hash(code)).collect();
    sqlx::query!("update staff set recovery_code_hashes = $2 where id = $1", account.member.id, &hashes)
        .execute(db)
        .await?;
    Ok(codes)
}

fn wrong_code() -> Problem {
    Problem::new(422, "wrong_code", "this code is wrong, or was used already").at("code")
}
