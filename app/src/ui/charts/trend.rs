//! Values up to the present moment.

use leptos::prelude::*;

use super::{
    Series,
    frame::{self, area, grid, hover_slots},
    scale::Scale,
};

const GREY: usize = 4;

/// Lines whose last stretch is dashed, since its value is still growing.
#[component]
pub fn Trend(
    /// What it shows, for those who cannot see it.
    label: String,
    /// On hover, one for each value.
    labels: Vec<String>,
    /// Along the bottom, each under the value of its index.
    captions: Vec<(usize, String)>,
    series: Vec<Series>,
    /// The period before, drawn faintly behind.
    #[prop(optional_no_strip)]
    earlier: Option<Series>,
    on_axis: fn(f64) -> String,
    on_hover: fn(f64) -> String,
) -> impl IntoView {
    let coloured: Vec<_> = series.iter().enumerate().chain(earlier.iter().map(|series| (GREY, series))).collect();
    let scale = Scale::covering(coloured.iter().flat_map(|(_, series)| series.values.iter().copied()));
    let line = |(colour, Series { values, .. }): (usize, &Series)| {
        let (points, last) = (scale.points(values), values.len().saturating_sub(1));
        let (whole, growing) = (points[..last].concat(), points[last.saturating_sub(1)..].concat());
        let area = (series.len() == 1).then(|| area(values, last, scale));
        view! {
            <g class=format!("series-{colour}")>
                {area} <polyline class="plot-line" points=whole /> <polyline class="plot-line growing" points=growing />
            </g>
        }
    };
    let lines = series.iter().enumerate().map(line).collect_view();
    let behind = earlier.as_ref().map(|earlier| {
        view! { <polyline class=format!("plot-line earlier series-{GREY}") points=scale.line(&earlier.values) /> }
    });
    let (captions, slots) =
        (frame::captions(captions.into_iter(), labels.len()), hover_slots(&labels, &coloured, on_hover));
    view! {
        <figure class="chart">
            <svg height="104" role="img" aria-label=label>
                {grid(scale, on_axis)} {captions}
                <svg viewBox="0 0 100 100" preserveAspectRatio="none">{behind} {lines}</svg>
                {slots}
            </svg>
        </figure>
    }
    .into_any()
}
