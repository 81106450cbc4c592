//! Ranks over time. Unlike a quantity, a rank is best at the top, and has gaps where there was none.

use leptos::svg;

use super::texts;
use crate::prelude::*;

const MOST_LABELS: usize = 5;
const GRID_STEPS: u32 = 3;

pub fn rank_chart(labels: &[String], ranks: &[Option<u32>]) -> AnyView {
    let step = (ranks.iter().flatten().max().unwrap_or(&1) - 1).div_ceil(GRID_STEPS).max(1);
    let x = |index: usize| format!("{:.2}%", (index as f64 + 0.5) / ranks.len() as f64 * 100.0);
    let y = |rank: u32| format!("{:.2}%", f64::from(rank - 1) / f64::from(step * GRID_STEPS) * 100.0);

    let grid = (0..=GRID_STEPS).map(|line| 1 + line * step).map(|rank| {
        view! {
            <line class="grid" x2="100%" y1=y(rank) y2=y(rank) />
            <text x="-8" y=y(rank) dy="4" text-anchor="end">{number(rank)}</text>
        }
    });
    let every = labels.len().div_ceil(MOST_LABELS).max(1);
    let captions = labels.iter().enumerate().skip(every / 2).step_by(every).map(|(index, label)| {
        view! { <text x=x(index) y="100%" dy="18" text-anchor="middle">{label.clone()}</text> }
    });
    let lines = ranks.windows(2).enumerate().filter_map(|(index, pair)| {
        let (from, to) = pair[0].zip(pair[1])?;
        Some(view! { <line class="plot-line" x1=x(index) y1=y(from) x2=x(index + 1) y2=y(to) /> })
    });
    let points = ranks.iter().zip(labels).enumerate().filter_map(|(index, (rank, label))| {
        let rank = (*rank)?;
        let reading = svg::title().child(texts::rank_in(number(rank), label));
        Some(view! {
            <circle class="plot-fill" cx=x(index) cy=y(rank) r="4">{reading}</circle>
            <text class="rank-reading" x=x(index) y=y(rank) dy="-9" text-anchor="middle">{number(rank)}</text>
        })
    });
    let marks = (grid.collect_view(), captions.collect_view(), lines.collect_view(), points.collect_view());
    view! {
        <figure class="chart rank-chart series-0">
            <svg height="150" role="img" aria-label=texts::RANK_OVER_TIME>{marks}</svg>
        </figure>
    }
    .into_any()
}
