use fanfare_platform::{
    Result,
    background::CancellationToken,
    monitor::{Meter, REPORT_INTERVAL, ThisProcess},
};
use fanfare_types::health::ProcessRole;

use crate::Backend;

impl Backend {
    /// Keeps this process on the overview until `stop`. Every process runs it, so lag is seen when no worker runs too.
    pub async fn keep_reporting(&self, role: ProcessRole, stop: CancellationToken) {
        let process = ThisProcess::new(role);
        while !stop.is_cancelled() {
            if let Err(error) = self.report(&process).await {
                tracing::debug!(%error, "this process could not report itself");
            }
            stop.run_until_cancelled(tokio::time::sleep(REPORT_INTERVAL)).await;
        }
        if let Err(error) = self.platform.sign_off(process).await {
            tracing::debug!(%error, "this process could not sign off");
        }
    }

    async fn report(&self, process: &ThisProcess) -> Result<()> {
        // A busy process may find no connection for this, and is still alive.
        if let Ok(lag) = self.lag().await {
            self.platform.count(Meter::FanOutLag, (lag.fan_out * 1000.0) as i64);
            self.platform.count(Meter::RankingLag, (lag.ranking * 1000.0) as i64);
        }
        self.platform.report(process).await
    }
}
