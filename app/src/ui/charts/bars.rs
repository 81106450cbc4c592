//! Horizontal bars: parts of a whole, progress and funnels.

use leptos::{prelude::*, svg};

use super::scale::length;
use crate::ui::{number, percent, rounded};

/// What a total is made of. Negative parts take no room.
#[component]
pub fn StackedBar(
    parts: Vec<(String, f64)>,
    /// The value of the full width, so that bars in a column compare. Otherwise the sum of the parts.
    #[prop(optional)]
    full: Option<f64>,
) -> impl IntoView {
    let sum: f64 = parts.iter().map(|(_, value)| value.max(0.0)).sum();
    let full = full.unwrap_or(sum).max(sum).max(f64::MIN_POSITIVE);
    let readings: Vec<_> = parts.iter().map(|(name, value)| format!("{name} {}", rounded(*value, 2))).collect();
    let mut start = 0.0;
    let part = |(colour, (_, value)): (usize, &(String, f64))| {
        let width = value.max(0.0) / full * 100.0;
        start += width;
        view! {
            <rect class=format!("plot-fill series-{}", colour % 5) x=length(start - width) width=length(width) height="100%">
                {svg::title().child(readings[colour].clone())}
            </rect>
        }
    };
    let parts = parts.iter().enumerate().map(part).collect_view();
    view! { <svg class="bar" role="img" aria-label=readings.join(", ")>{parts}</svg> }.into_any()
}

/// Names the colours of a chart, or of a column of [`StackedBar`]s.
#[component]
pub fn Legend(names: Vec<String>) -> impl IntoView {
    let entry = |(colour, name): (usize, String)| view! { <li class=format!("series-{}", colour % 5)>{name}</li> };
    view! { <ul class="legend">{names.into_iter().enumerate().map(entry).collect_view()}</ul> }.into_any()
}

#[component]
pub fn Progress(
    #[prop(into)] label: String,
    /// From 0 to 1.
    share: f64,
) -> impl IntoView {
    let done = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) * 100.0 };
    view! {
        <svg class="bar series-0" role="progressbar" aria-label=label aria-valuenow=format!("{done:.0}")>
            <rect class="plot-fill" width=length(done) height="100%" rx="3" />
        </svg>
    }
    .into_any()
}

/// Each step, with its share of the first.
#[component]
pub fn Funnel(steps: Vec<(String, u64)>) -> impl IntoView {
    let first = steps.first().map_or(1, |(_, count)| *count).max(1) as f64;
    let step = |(name, count): (String, u64)| {
        let (share, label) = (count as f64 / first, name.clone());
        view! {
            <li>
                <div class="row spread">
                    <span>{name}</span>
                    <span class="row figure"><strong>{number(count)}</strong> <span class="muted">{percent(share)}</span></span>
                </div>
                <Progress label share />
            </li>
        }
    };
    view! { <ol class="funnel">{steps.into_iter().map(step).collect_view()}</ol> }.into_any()
}
