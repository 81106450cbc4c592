use fanfare_platform::Result;
use sqlx::PgConnection;

use crate::Mail;

impl Mail {
    /// Removes up to `max_rows` of a deleted user's rows, and returns how many. At 0 nothing is left.
    ///
    /// Claims stay without their user. Their ids still keep a new account with the same id from being paid again.
    pub async fn purge_step(&self, db: &mut PgConnection, user_key: i64, max_rows: i64) -> Result<u64> {
        Ok(sqlx::query_file_scalar!("src/purge.sql", user_key, max_rows).fetch_one(db).await? as u64)
    }
}
