//! How busy the installation has been, for the overview's charts.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::access::named;

named! {
    /// What is measured. The lags are the longest wait seen, in milliseconds; the others are counts.
    Meter as "meter" {
        Events = "events",
        Posts = "posts",
        FeedDeliveries = "feed_deliveries",
        MailDeliveries = "mail_deliveries",
        Claims = "claims",
        FanOutLag = "fan_out_lag",
        RankingLag = "ranking_lag",
    }
}

named! {
    /// How far back the charts reach.
    ActivityRange as "range" {
        Hour = "hour",
        Day = "day",
        Week = "week",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    pub range: ActivityRange,
    /// When each bucket begins. The last one is still filling.
    pub starts: Vec<DateTime<Utc>>,
    /// In the order of [`Meter::ALL`].
    pub readings: Vec<Readings>,
}

/// One value for each bucket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Readings {
    pub values: Vec<i64>,
    /// The same buckets an hour, a day or a week before.
    pub earlier: Vec<i64>,
}

impl Meter {
    /// Whether two readings combine to the greater, and not to their sum.
    pub fn is_peak(self) -> bool {
        matches!(self, Self::FanOutLag | Self::RankingLag)
    }
}

impl ActivityRange {
    pub fn buckets(self) -> usize {
        match self {
            Self::Hour => 60,
            Self::Day => 48,
            Self::Week => 56,
        }
    }

    pub fn minutes_per_bucket(self) -> i64 {
        match self {
            Self::Hour => 1,
            Self::Day => 30,
            Self::Week => 180,
        }
    }
}

impl Activity {
    pub fn of(&self, meter: Meter) -> &Readings {
        &self.readings[meter as usize]
    }
}

impl Readings {
    pub fn total(&self) -> i64 {
        self.values.iter().sum()
    }

    /// Of the buckets that are complete.
    pub fn average(&self) -> f64 {
        let complete = &self.values[..self.values.len().saturating_sub(1)];
        complete.iter().sum::<i64>() as f64 / complete.len().max(1) as f64
    }

    /// `0.1` is a tenth more than before. The bucket that is still filling is left out on both sides.
    pub fn change(&self) -> Option<f64> {
        let [now, before] = [&self.values, &self.earlier].map(|values| values.iter().rev().skip(1).sum::<i64>());
        (before > 0).then(|| now as f64 / before as f64 - 1.0)
    }
}
