//! Staff accounts: how they come to be, and how they sign in.

mod invitations;
mod password;
mod sign_in;

use fanfare_types::staff::StaffMember;

use crate::{Platform, Proof, Result, can};

impl Platform {
    /// The member behind a session, as they are now.
    pub async fn staff_member(&self, id: i64) -> Result<Option<StaffMember>> {
        let row = sqlx::query_as!(StaffRow, "select id, email, name, role from staff where id = $1", id);
        row.fetch_optional(self.db()).await?.map(StaffRow::into_member).transpose()
    }

    pub async fn staff(&self, _: Proof<can::ManageStaff>) -> Result<Vec<StaffMember>> {
        let rows = sqlx::query_as!(StaffRow, "select id, email, name, role from staff order by name, id");
        rows.fetch_all(self.db()).await?.into_iter().map(StaffRow::into_member).collect()
    }
}

struct StaffRow {
    id: i64,
    email: String,
    name: String,
    role: String,
}

impl StaffRow {
    fn into_member(self) -> Result<StaffMember> {
        Ok(StaffMember { id: self.id, email: self.email, name: self.name, role: self.role.parse()? })
    }
}

const MAX_EMAIL_CHARS: usize = 254;

fn normal_email(email: &str) -> String {
    email.trim().to_lowercase()
}
