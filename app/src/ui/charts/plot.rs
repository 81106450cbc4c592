//! Values over time or over categories.

use leptos::prelude::*;

use super::{
    Legend,
    scale::{Scale, length, middle},
};
use crate::ui::{compact, rounded};

/// One value for each of the chart's labels. Its name is the unit on hover: "Views".
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub values: Vec<f64>,
}

impl Series {
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        Self { name: name.into(), values: values.into_iter().collect() }
    }
}

/// Lines, or stacked bars, with axes and the values on hover.
#[component]
pub fn Chart(
    /// What it shows, for those who cannot see it.
    #[prop(into)]
    label: String,
    /// Along the bottom.
    labels: Vec<String>,
    series: Vec<Series>,
    #[prop(optional)] bars: bool,
    #[prop(default = 160)] height: u16,
) -> impl IntoView {
    const MOST_LABELS: usize = 5;
    let count = labels.len();
    let stacks: Vec<_> = if bars { (0..count).map(|index| stack(&series, index)).collect() } else { Vec::new() };
    let scale = match bars {
        true => Scale::covering(stacks.iter().flatten().map(|(_, end)| *end)),
        false => Scale::covering(series.iter().flat_map(|series| series.values.iter().copied())),
    };

    let tick = |value| {
        let y = length(scale.position(value));
        view! {
            <line class="grid" x2="100%" y1=y.clone() y2=y.clone() />
            <text x="-8" y=y dy="4" text-anchor="end">{compact(value)}</text>
        }
    };
    let caption = |(index, label): (usize, &String)| {
        view! { <text x=length(middle(index, count)) y="100%" dy="18" text-anchor="middle">{label.clone()}</text> }
    };
    let every = count.div_ceil(MOST_LABELS).max(1);
    let ticks = scale.ticks().map(tick).collect_view();
    let captions = labels.iter().enumerate().skip(every / 2).step_by(every).map(caption).collect_view();
    let marks = if bars { draw_bars(&stacks, scale) } else { draw_lines(&series, scale) };
    let slots = (0..count).map(|index| hover_slot(index, &labels, &series)).collect_view();
    let names = series.into_iter().map(|series| series.name).collect();
    view! {
        <figure class="chart">
            <svg height=height role="img" aria-label=label>{ticks} {captions} {marks} {slots}</svg>
            <Legend names />
        </figure>
    }
    .into_any()
}

/// The shape of a trend, beside the figure that it belongs to.
#[component]
pub fn Sparkline(#[prop(into)] label: String, values: Vec<f64>) -> impl IntoView {
    view! {
        <svg class="sparkline series-0" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label=label>
            <polyline class="plot-line" points=Scale::tight(&values).line(&values) />
        </svg>
    }
    .into_any()
}

/// Where each series' part of one bar starts and ends. Negative values stack downwards.
fn stack(series: &[Series], index: usize) -> Vec<(f64, f64)> {
    let (mut above, mut below) = (0.0, 0.0);
    let part = |series: &Series| {
        let value = series.values.get(index).copied().unwrap_or_default();
        let edge = if value < 0.0 { &mut below } else { &mut above };
        *edge += value;
        (*edge - value, *edge)
    };
    series.iter().map(part).collect()
}

fn draw_bars(stacks: &[Vec<(f64, f64)>], scale: Scale) -> AnyView {
    let width = (70.0 / stacks.len() as f64).min(8.0);
    let mut parts = Vec::new();
    for (index, stack) in stacks.iter().enumerate() {
        for (colour, &(start, end)) in stack.iter().enumerate() {
            let (top, bottom) = (scale.position(start.max(end)), scale.position(start.min(end)));
            parts.push(view! {
                <rect
                    class=format!("plot-fill series-{}", colour % 5) rx="1.5" width=length(width) height=length(bottom - top)
                    x=length(middle(index, stacks.len()) - width / 2.0) y=length(top)
                />
            });
        }
    }
    parts.into_any()
}

fn draw_lines(all: &[Series], scale: Scale) -> AnyView {
    let line = |(colour, Series { values, .. }): (usize, &Series)| {
        let (points, edge, zero) = (scale.line(values), middle(0, values.len().max(1)), scale.position(0.0));
        let area = (all.len() == 1).then(|| {
            view! { <polygon class="plot-area" points=format!("{edge:.2},{zero:.2} {points}{:.2},{zero:.2}", 100.0 - edge) /> }
        });
        view! { <g class=format!("series-{}", colour % 5)>{area} <polyline class="plot-line" points=points /></g> }
    };
    let lines = all.iter().enumerate().map(line).collect_view();
    view! { <svg viewBox="0 0 100 100" preserveAspectRatio="none">{lines}</svg> }.into_any()
}

/// An invisible column that shows its values while the pointer is over it.
fn hover_slot(index: usize, labels: &[String], series: &[Series]) -> AnyView {
    const LINE: usize = 18;
    let reading = |series: &Series| {
        format!("{}  {}", series.name, rounded(series.values.get(index).copied().unwrap_or_default(), 2))
    };
    let readings: Vec<_> = series.iter().map(reading).collect();
    // SVG cannot size a box to its text, so this estimates.
    let text_width = |text: &String| text.chars().map(|letter| if letter.is_ascii() { 7 } else { 12 }).sum::<i32>();
    let width = readings.iter().chain([&labels[index]]).map(text_width).max().unwrap_or_default() + 34;
    let (centre, slot_width) = (middle(index, labels.len()), 100.0 / labels.len() as f64);
    let left = if centre > 50.0 { -width - 10 } else { 10 };
    let height = LINE * (readings.len() + 1) + 12;
    let row = |(colour, reading): (usize, String)| {
        let y = LINE * (colour + 2);
        view! {
            <circle class=format!("plot-fill series-{}", colour % 5) cx=left + 14 cy=y - 3 r="3.5" />
            <text class="value" x=left + 24 y=y + 1>{reading}</text>
        }
    };
    view! {
        <g class="slot">
            <rect x=length(centre - slot_width / 2.0) width=length(slot_width) height="100%" />
            <svg class="reading" x=length(centre)>
                <line y2="100%" />
                <rect x=left width=width height=height rx="6" />
                <text x=left + 10 y=LINE>{labels[index].clone()}</text>
                {readings.into_iter().enumerate().map(row).collect_view()}
            </svg>
        </g>
    }
    .into_any()
}
