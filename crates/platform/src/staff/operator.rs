//! The way back in when no admin can sign in. Its credential is a connection to the database, which no API key gives.
//!
//! It migrates nothing and needs no Redis, so it is harmless beside running servers.

use anyhow::Context;
use fanfare_types::{
    access::Role,
    staff::{NewInvitation, ResetLink, StaffAccount},
};
use sqlx::{Connection, PgConnection};

use super::{
    account::{self, Account, lock_staff},
    invitations, reset, two_factor,
};
use crate::{Actor, Clock, Result};

pub struct Operator {
    db: PgConnection,
    clock: Clock,
}

impl Operator {
    pub async fn connect(database_url: &str) -> anyhow::Result<Self> {
        let mut db = PgConnection::connect(database_url).await.context("cannot connect to Postgres")?;
        let is_installed = sqlx::query_scalar!(r#"select to_regclass('staff_policy') is not null as "exists!""#);
        anyhow::ensure!(is_installed.fetch_one(&mut db).await?, "Fanfare has never run on this database");
        Ok(Self { db, clock: Clock::default() })
    }

    pub async fn staff(&mut self) -> Result<Vec<StaffAccount>> {
        Ok(Account::all(&mut self.db).await?.iter().map(Account::summary).collect())
    }

    pub async fn recover(&mut self, email: &str, resets_two_factor: bool) -> Result<(StaffAccount, ResetLink)> {
        let (mut transaction, now) = (self.db.begin().await?, self.clock.now());
        lock_staff(&mut transaction).await?;
        let mut account = Account::with_email(&mut *transaction, email).await?.ok_or_else(account::not_found)?;
        let (link, entry) = reset::issue(&mut transaction, &Actor::System, &account, now).await?;
        entry.write(&mut transaction, &Actor::System, now).await?;
        if resets_two_factor {
            let entry = two_factor::reset(&mut transaction, &mut account).await?;
            entry.write(&mut transaction, &Actor::System, now).await?;
        }
        let account = Account::get(&mut *transaction, account.member.id).await?;
        transaction.commit().await?;
        Ok((account.summary(), link))
    }

    pub async fn invite_admin(&mut self) -> Result<NewInvitation> {
        let (mut transaction, now) = (self.db.begin().await?, self.clock.now());
        let (new, entry) = invitations::issue(&mut transaction, &Actor::System, Role::Admin, None, now).await?;
        entry.write(&mut transaction, &Actor::System, now).await?;
        transaction.commit().await?;
        Ok(new)
    }
}
