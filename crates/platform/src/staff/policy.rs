//! What holds for all staff: whether they need a second factor, and the zone in which they see times.

use chrono_tz::Tz;
use fanfare_types::{Problem, staff::StaffPolicy};
use serde_json::json;
use sqlx::PgConnection;

use super::{account::Account, member_id};
use crate::{Platform, Proof, Result, audit::Entry, can};

impl Platform {
    pub async fn staff_policy(&self, _: Proof<can::ManageStaff>) -> Result<StaffPolicy> {
        let policy = sqlx::query_as!(
            StaffPolicy,
            r#"select requires_two_factor,
                      (select count(*) from staff where totp_secret is null and not is_disabled) as "without_two_factor!"
               from staff_policy"#,
        );
        Ok(policy.fetch_one(self.db()).await?)
    }

    pub async fn require_two_factor(&self, proof: Proof<can::ManageStaff>, is_required: bool) -> Result<()> {
        let mut change = self.change_staff(&proof).await?;
        if is_required
            && let Some(id) = member_id(proof.actor())
            && Account::get(change.db(), id).await?.totp_secret.is_none()
        {
            return Err(Problem::conflict("enrol_first", "set up two-factor sign-in for yourself first").into());
        }
        let was = sqlx::query_scalar!("select requires_two_factor from staff_policy");
        let was = was.fetch_one(change.db()).await?;
        sqlx::query!("update staff_policy set requires_two_factor = $1", is_required).execute(change.db()).await?;
        let entry = Entry::new("settings.require_two_factor", "security")
            .before(json!({"requires_two_factor": was}))
            .after(json!({"requires_two_factor": is_required}));
        change.commit(entry, ()).await
    }

    /// `was` is the zone that the admin saw. Boards and repeating mail keep their own.
    pub async fn set_time_zone(&self, proof: Proof<can::ManageSettings>, was: &str, name: &str) -> Result<()> {
        let zone = parse_time_zone(name)?;
        let mut change = self.begin(&proof).await?;
        if sqlx::query_scalar!("select time_zone from installation for update").fetch_one(change.db()).await? != was {
            return Err(Problem::conflict("edit_conflict", "someone has changed the time zone meanwhile").into());
        }
        store_time_zone(change.db(), zone).await?;
        let entry = Entry::new("settings.set_time_zone", "general")
            .before(json!({"time_zone": was}))
            .after(json!({"time_zone": zone.name()}));
        change.commit(entry, ()).await
    }
}

pub(super) fn parse_time_zone(name: &str) -> Result<Tz, Problem> {
    let unknown =
        |_| Problem::new(422, "unknown_time_zone", "give an IANA time zone, such as Asia/Seoul").at("time_zone");
    name.trim().parse().map_err(unknown)
}

pub(super) async fn store_time_zone(db: &mut PgConnection, zone: Tz) -> Result<()> {
    sqlx::query!("update installation set time_zone = $1", zone.name()).execute(db).await?;
    Ok(())
}
