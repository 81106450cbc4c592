//! A tile for each meter: its total, its change, and its course.

use chrono::{DateTime, Datelike, Timelike, Utc};
use fanfare_types::activity::{Activity, ActivityRange, Meter};

use super::{texts, wait};
use crate::prelude::*;

const COUNTS: [(Meter, Text); 5] = [
    (Meter::Events, texts::EVENTS),
    (Meter::Posts, texts::POSTS),
    (Meter::FeedDeliveries, texts::FEED_DELIVERIES),
    (Meter::MailDeliveries, texts::MAIL_DELIVERIES),
    (Meter::Claims, texts::CLAIMS),
];

pub fn range_name(range: ActivityRange) -> Text {
    match range {
        ActivityRange::Hour => texts::HOUR,
        ActivityRange::Day => texts::DAY,
        ActivityRange::Week => texts::WEEK,
    }
}

pub fn tiles(activity: Activity) -> AnyView {
    let axis = Axis::of(&activity);
    let counts = COUNTS.map(|(meter, name)| count_tile(&activity, &axis, meter, name));
    view! { <div class="meters">{counts} {lag_tile(&activity, &axis)}</div> }.into_any()
}

struct Axis {
    labels: Vec<String>,
    captions: Vec<(usize, String)>,
    /// What one value covers.
    per: Text,
    before: Text,
}

impl Axis {
    fn of(Activity { range, starts, .. }: &Activity) -> Self {
        let viewer = viewer();
        let label = |start: &DateTime<Utc>| {
            format!("{} {}", day_text(viewer.zone.local(*start).date_naive()), clock_text(*start, &viewer.zone, false))
        };
        let caption = |(index, start): (usize, &DateTime<Utc>)| {
            let local = viewer.zone.local(*start);
            let (hour, minute) = (local.hour(), local.minute());
            let text = match range {
                ActivityRange::Hour if minute % 15 == 0 => format!("{hour:02}:{minute:02}"),
                ActivityRange::Day if minute == 0 && hour % 6 == 0 => format!("{hour:02}:00"),
                // Before a change of offset, a day's first bucket does not begin at midnight.
                ActivityRange::Week if hour < 3 && local.num_days_from_ce() % 2 == 0 => day_text(local.date_naive()),
                _ => return None,
            };
            Some((index, text))
        };
        let (per, before) = match range {
            ActivityRange::Hour => (texts::PER_MINUTE, texts::HOUR_BEFORE),
            ActivityRange::Day => (texts::PER_HALF_HOUR, texts::DAY_BEFORE),
            ActivityRange::Week => (texts::PER_THREE_HOURS, texts::WEEK_BEFORE),
        };
        let captions = starts.iter().enumerate().filter_map(caption).collect();
        Self { labels: starts.iter().map(label).collect(), captions, per, before }
    }
}

fn count_tile(activity: &Activity, axis: &Axis, meter: Meter, name: Text) -> AnyView {
    let readings = activity.of(meter);
    let (total, change) = (number(readings.total()), readings.change());
    let series = |name: Text, values: &[i64]| Series::new(name, values.iter().map(|value| *value as f64));
    let chart = view! {
        <Trend
            label=format!("{name}, {}", axis.per) labels=axis.labels.clone() captions=axis.captions.clone()
            series=vec![series(name, &readings.values)] earlier=change.map(|_| series(axis.before, &readings.earlier))
            on_axis=compact on_hover=exact
        />
    };
    let change = change.map(|change| {
        let signed = format!("{}{}", if change >= 0.0005 { "+" } else { "" }, percent(change));
        view! { <Badge>{signed}</Badge> <span class="muted small">{texts::against(axis.before.get().to_lowercase())}</span> }
    });
    let average = readings.average();
    let rate = texts::rate(if average < 100.0 { rounded(average, 1) } else { compact(average.round()) }, axis.per);
    tile(name, rate, total, change.into_any(), chart.into_any())
}

fn lag_tile(activity: &Activity, axis: &Axis) -> AnyView {
    let lags = [(Meter::FanOutLag, texts::FAN_OUT), (Meter::RankingLag, texts::RANKING)];
    let series =
        lags.map(|(meter, name)| Series::new(name, activity.of(meter).values.iter().map(|value| *value as f64)));
    let longest = series.iter().flat_map(|series| &series.values).copied().fold(0.0, f64::max);
    let legend = view! { <Legend names=lags.map(|(_, name)| name.into()).to_vec() /> };
    let chart = view! {
        <Trend
            label=texts::LAG.into() labels=axis.labels.clone() captions=axis.captions.clone() series=series.to_vec()
            on_axis=milliseconds on_hover=milliseconds
        />
    };
    tile(texts::LAG, texts::LONGEST_WAIT.into(), milliseconds(longest), legend.into_any(), chart.into_any())
}

fn exact(count: f64) -> String {
    number(count)
}

fn milliseconds(count: f64) -> String {
    wait(count / 1000.0)
}

fn tile(name: Text, aside: String, headline: String, remark: AnyView, chart: AnyView) -> AnyView {
    view! {
        <div class="meter" role="group" aria-label=name>
            <div class="row spread"><h3>{name}</h3> <span class="muted small">{aside}</span></div>
            <div class="row"><strong class="figure">{headline}</strong> {remark}</div>
            {chart}
        </div>
    }
    .into_any()
}
