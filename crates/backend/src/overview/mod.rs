//! The state of the whole installation, for the console's first page and its jobs page.

mod concerns;
mod first_steps;
mod reporting;
mod tasks;

use fanfare_platform::{Proof, Result, can};
use fanfare_types::overview::{Lag, Situation};

use crate::Backend;

impl Backend {
    pub async fn situation(&self, proof: Proof<can::ReadStatus>) -> Result<Situation> {
        let (lag, concerns) = (self.lag().await?, self.concerns(proof.caller()).await?);
        Ok(Situation { health: self.platform.health(proof).await?, lag, concerns })
    }

    async fn lag(&self) -> Result<Lag> {
        Ok(sqlx::query_file_as!(Lag, "src/overview/lag.sql").fetch_one(self.platform.db()).await?)
    }
}
