use fanfare_platform::{Proof, Result};
use fanfare_types::staff::{Join, StaffMember};

use crate::Backend;

impl Backend {
    /// Creates an account from a one-time link. The first admin's time zone also becomes the default board's.
    pub async fn join(&self, join: Join) -> Result<StaffMember> {
        let (member, time_zone) = self.platform.join(join).await?;
        if let Some(zone) = time_zone {
            self.ranking.adopt_time_zone(Proof::system(), zone).await?;
        }
        Ok(member)
    }
}
