//! What every chart with axes has around its marks: the grid, the captions, and the values on hover.

use leptos::prelude::*;

use super::{
    Series,
    scale::{Scale, length, middle},
};

pub(super) fn grid(scale: Scale, written: fn(f64) -> String) -> AnyView {
    let tick = |value| {
        let y = length(scale.position(value));
        view! {
            <line class="grid" x2="100%" y1=y.clone() y2=y.clone() />
            <text x="-8" y=y dy="4" text-anchor="end">{written(value)}</text>
        }
    };
    scale.ticks().map(tick).collect_view().into_any()
}

/// Each under the slot of its index, of `count` slots.
pub(super) fn captions(captions: impl Iterator<Item = (usize, String)>, count: usize) -> AnyView {
    let caption = |(index, label): (usize, String)| {
        view! { <text x=length(middle(index, count)) y="100%" dy="18" text-anchor="middle">{label}</text> }
    };
    captions.map(caption).collect_view().into_any()
}

/// The tint between zero and the line of the first `drawn` values.
pub(super) fn area(values: &[f64], drawn: usize, scale: Scale) -> AnyView {
    let (points, zero) = (scale.points(values)[..drawn].concat(), scale.position(0.0));
    let [left, right] = [0, drawn.saturating_sub(1)].map(|index| middle(index, values.len().max(1)));
    view! { <polygon class="plot-area" points=format!("{left:.2},{zero:.2} {points}{right:.2},{zero:.2}") /> }
        .into_any()
}

/// Invisible columns, each of which shows its values while the pointer is over it. Each series comes with its colour.
pub(super) fn hover_slots(labels: &[String], series: &[(usize, &Series)], written: fn(f64) -> String) -> AnyView {
    let slot = |(index, label): (usize, &String)| {
        let reading = |(colour, Series { name, values }): &(usize, &Series)| {
            (*colour, format!("{name}  {}", written(values.get(index).copied().unwrap_or_default())))
        };
        hover_slot(
            middle(index, labels.len()),
            100.0 / labels.len() as f64,
            label,
            series.iter().map(reading).collect(),
        )
    };
    labels.iter().enumerate().map(slot).collect_view().into_any()
}

fn hover_slot(centre: f64, slot_width: f64, label: &str, readings: Vec<(usize, String)>) -> AnyView {
    const LINE: usize = 18;
    // SVG cannot size a box to its text, so this estimates.
    let text_width = |text: &str| text.chars().map(|letter| if letter.is_ascii() { 7 } else { 12 }).sum::<i32>();
    let width = readings.iter().map(|(_, reading)| text_width(reading) + 30).fold(text_width(label) + 8, i32::max);
    let left = if centre > 50.0 { -width - 10 } else { 10 };
    let height = LINE * (readings.len() + 1) + 12;
    let row = |(place, (colour, reading)): (usize, (usize, String))| {
        let y = LINE * (place + 2);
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
                <text x=left + 10 y=LINE>{label.to_owned()}</text>
                {readings.into_iter().enumerate().map(row).collect_view()}
            </svg>
        </g>
    }
    .into_any()
}
