//! What an admin sees of other people's accounts, and does to them.

use fanfare_types::{Problem, access::Role, staff::StaffAccount};
use serde_json::json;
use sqlx::PgConnection;

use super::{
    account::{Account, lock_staff},
    member_id, two_factor,
};
use crate::{Caller, Change, Platform, Proof, Result, audit::Entry, can};

impl Platform {
    pub async fn staff(&self, _: Proof<can::ManageStaff>) -> Result<Vec<StaffAccount>> {
        Ok(Account::all(self.db()).await?.iter().map(Account::summary).collect())
    }

    pub async fn staff_account(&self, _: Proof<can::ManageStaff>, id: i64) -> Result<StaffAccount> {
        Ok(Account::get(self.db(), id).await?.summary())
    }

    /// `was` is the role that the admin saw.
    pub async fn change_role(&self, proof: Proof<can::ManageStaff>, id: i64, was: Role, role: Role) -> Result<()> {
        let (mut change, account) = self.change_account(&proof, id).await?;
        if account.member.role != was {
            return Err(Problem::conflict("edit_conflict", "someone has changed this role meanwhile").into());
        }
        sqlx::query!("update staff set role = $2 where id = $1", id, role.as_str()).execute(change.db()).await?;
        if was == Role::Admin && role != Role::Admin {
            step_down(change.db(), id).await?;
        }
        let entry = Entry::new("staff.change_role", id).before(json!({"role": was})).after(json!({"role": role}));
        change.commit(entry, ()).await
    }

    pub async fn set_staff_disabled(&self, proof: Proof<can::ManageStaff>, id: i64, is_disabled: bool) -> Result<()> {
        let (mut change, mut account) = self.change_account(&proof, id).await?;
        sqlx::query!("update staff set is_disabled = $2 where id = $1", id, is_disabled).execute(change.db()).await?;
        if is_disabled != account.is_disabled {
            account.restamp(change.db()).await?;
        }
        if is_disabled {
            sqlx::query!("delete from reset_links where staff_id = $1", id).execute(change.db()).await?;
        }
        if is_disabled && account.member.role == Role::Admin {
            step_down(change.db(), id).await?;
        }
        let entry = Entry::new(if is_disabled { "staff.disable" } else { "staff.enable" }, id)
            .before(json!({"is_disabled": account.is_disabled}))
            .after(json!({"is_disabled": is_disabled}));
        change.commit(entry, ()).await
    }

    /// For someone who has lost both their authenticator and their recovery codes.
    pub async fn reset_two_factor(&self, proof: Proof<can::ManageStaff>, id: i64) -> Result<()> {
        check_is_another(&proof, id)?;
        let (mut change, mut account) = self.change_account(&proof, id).await?;
        let entry = two_factor::reset(change.db(), &mut account).await?;
        change.commit(entry, ()).await
    }

    pub(super) async fn change_account(&self, proof: &Proof<can::ManageStaff>, id: i64) -> Result<(Change, Account)> {
        let mut change = self.change_staff(proof).await?;
        let account = Account::get(change.db(), id).await?;
        Ok((change, account))
    }

    /// The admin is checked again once it is their turn, or a request under way could undo their own removal.
    pub(super) async fn change_staff(&self, proof: &Proof<can::ManageStaff>) -> Result<Change> {
        let mut change = self.begin(proof).await?;
        lock_staff(change.db()).await?;
        if let Some(id) = member_id(proof.actor()) {
            let admin = Account::get(change.db(), id).await?;
            admin.check_enabled()?;
            Caller::staff(admin.member).proof::<can::ManageStaff>()?;
        }
        Ok(change)
    }
}

/// An admin's own password and second factor change only with the present ones, which a stolen session lacks.
pub(super) fn check_is_another(proof: &Proof<can::ManageStaff>, id: i64) -> Result<(), Problem> {
    if member_id(proof.actor()) == Some(id) {
        return Err(Problem::conflict("own_account", "change your own sign-in on your account page"));
    }
    Ok(())
}

/// For someone who has just ceased to be an admin. The links that they issued would be their way back in.
async fn step_down(db: &mut PgConnection, id: i64) -> Result<()> {
    let has_admin = sqlx::query_scalar!(
        r#"with invitations as (delete from invitations where issued_by = $1),
                resets as (delete from reset_links where issued_by = $1)
           select exists (select from staff where role = 'admin' and not is_disabled) as "exists!""#,
        id,
    );
    if !has_admin.fetch_one(db).await? {
        return Err(Problem::conflict("last_admin", "this is the last admin: make someone else an admin first").into());
    }
    Ok(())
}
