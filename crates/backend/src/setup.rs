use fanfare_platform::{Proof, Result, staff::Joined};
use fanfare_types::staff::Join;

use crate::Backend;

impl Backend {
    /// Creates an account from a one-time link. The first admin's time zone also becomes the default board's.
    pub async fn join(&self, join: Join) -> Result<Joined> {
        let joined = self.platform.join(join).await?;
        if let Some(zone) = joined.time_zone {
            self.ranking.adopt_time_zone(Proof::system(), zone).await?;
        }
        Ok(joined)
    }
}
