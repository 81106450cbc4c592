use fanfare_platform::Result;
use fanfare_types::staff::{Join, StaffMember};

use crate::Backend;

impl Backend {
    /// Creates an account from a one-time link.
    pub async fn join(&self, join: Join) -> Result<StaffMember> {
        Ok(self.platform.join(join).await?.0)
    }
}
