//! Values over time or over categories.

use leptos::prelude::*;

use super::{
    Legend,
    frame::{area, captions, grid, hover_slots},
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

    let every = count.div_ceil(MOST_LABELS).max(1);
    let captions = captions(labels.iter().cloned().enumerate().skip(every / 2).step_by(every), count);
    let marks = if bars { draw_bars(&stacks, scale) } else { draw_lines(&series, scale) };
    let coloured: Vec<_> = series.iter().enumerate().collect();
    let slots = hover_slots(&labels, &coloured, |value| rounded(value, 2));
    let names = series.into_iter().map(|series| series.name).collect();
    view! {
        <figure class="chart">
            <svg height=height role="img" aria-label=label>{grid(scale, compact)} {captions} {marks} {slots}</svg>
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
        let area = (all.len() == 1).then(|| area(values, values.len(), scale));
        view! { <g class=format!("series-{}", colour % 5)>{area} <polyline class="plot-line" points=scale.line(values) /></g> }
    };
    let lines = all.iter().enumerate().map(line).collect_view();
    view! { <svg viewBox="0 0 100 100" preserveAspectRatio="none">{lines}</svg> }.into_any()
}
