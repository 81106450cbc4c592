//! A time zone that the browser can use without the zone database, which would be most of the download.
//!
//! The server lists the zone's changes of offset, from 2000 until ten years from now.

use chrono::{DateTime, FixedOffset, Offset, Utc};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zone {
    /// Such as `Asia/Seoul`.
    pub name: String,
    /// From which Unix time each offset holds, the offset in seconds, and its label. In order.
    offsets: Vec<(i64, i32, String)>,
}

impl Zone {
    pub fn utc() -> Self {
        Self { name: "UTC".into(), offsets: Vec::new() }
    }

    /// The time on this zone's clocks.
    pub fn local(&self, at: DateTime<Utc>) -> DateTime<FixedOffset> {
        at.with_timezone(&FixedOffset::east_opt(self.offset(at).0).unwrap_or(Utc.fix()))
    }

    /// `KST`, or `UTC+03` where there is no abbreviation.
    pub fn label(&self, at: DateTime<Utc>) -> &str {
        self.offset(at).1
    }

    fn offset(&self, at: DateTime<Utc>) -> (i32, &str) {
        let begun = self.offsets.partition_point(|(since, ..)| *since <= at.timestamp());
        self.offsets.get(begun.saturating_sub(1)).map_or((0, "UTC"), |(_, seconds, label)| (*seconds, label))
    }
}

#[cfg(feature = "ssr")]
impl From<chrono_tz::Tz> for Zone {
    fn from(zone: chrono_tz::Tz) -> Self {
        use chrono::TimeZone;

        const YEAR_2000: i64 = 946_684_800;
        // No zone has changed its offset, and changed it back, within this time.
        const STEP: i64 = 6 * 86_400;

        let offset_at = |second| {
            zone.offset_from_utc_datetime(&DateTime::from_timestamp(second, 0).unwrap_or_default().naive_utc())
        };
        let entry = |second| {
            let label = offset_at(second).to_string();
            let prefix = if label.starts_with(['+', '-']) { "UTC" } else { "" };
            (second, offset_at(second).fix().local_minus_utc(), format!("{prefix}{label}"))
        };

        let mut offsets = vec![entry(YEAR_2000)];
        for start in (YEAR_2000..Utc::now().timestamp() + 3653 * 86_400).step_by(STEP as usize) {
            let (mut before, mut after, old) = (start, start + STEP, offset_at(start));
            if offset_at(after) != old {
                while after - before > 1 {
                    let middle = before.midpoint(after);
                    *(if offset_at(middle) == old { &mut before } else { &mut after }) = middle;
                }
                offsets.push(entry(after));
            }
        }
        Self { name: zone.name().into(), offsets }
    }
}
