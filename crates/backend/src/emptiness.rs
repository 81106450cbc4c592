use fanfare_platform::{Proof, Result, can};

use crate::Backend;

impl Backend {
    /// Whether the customer has yet to send anything.
    pub async fn is_empty(&self, _: Proof<can::ReadStatus>) -> Result<bool> {
        let empty = sqlx::query_scalar!(
            r#"select not (exists (select from users) or exists (select from products) or exists (select from broadcasts))
               as "empty!""#
        );
        Ok(empty.fetch_one(self.platform.db()).await?)
    }
}
