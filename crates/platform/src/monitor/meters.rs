//! This process's counts since it last wrote them down.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::{Meter, Reading, record_activity};
use crate::{Platform, Result};

#[derive(Default)]
pub(super) struct Meters([AtomicI64; Meter::ALL.len()]);

impl Platform {
    /// Adds to a meter, or raises one that keeps a peak. It is one atomic operation.
    pub fn count(&self, meter: Meter, amount: impl TryInto<i64>) {
        let (cell, amount) = (&self.shared.monitor.meters.0[meter as usize], amount.try_into().unwrap_or_default());
        if meter.is_peak() {
            cell.fetch_max(amount, Relaxed);
        } else {
            cell.fetch_add(amount, Relaxed);
        }
    }

    /// Empties the meters, and returns those that had moved.
    pub fn take_readings(&self) -> Vec<Reading> {
        let (at, cells) = (self.now(), &self.shared.monitor.meters.0);
        let readings =
            Meter::ALL.iter().zip(cells).map(|(&meter, cell)| Reading { at, meter, value: cell.swap(0, Relaxed) });
        readings.filter(|reading| reading.value > 0).collect()
    }

    /// What cannot be written is kept for the next time.
    pub(super) async fn flush_meters(&self) -> Result<()> {
        let readings = self.take_readings();
        let outcome = record_activity(self.background_db(), &readings).await;
        outcome.inspect_err(|_| readings.iter().for_each(|reading| self.count(reading.meter, reading.value)))
    }
}
