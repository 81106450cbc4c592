//! Prints the rows as a Markdown table: the median of the rounds, and their range.

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use futures::{FutureExt, future::LocalBoxFuture};

#[derive(Clone)]
pub struct Figure {
    value: f64,
    unit: &'static str,
    more_is_better: bool,
    note: Option<String>,
}

impl Figure {
    pub fn rate(units: u64, elapsed: Duration) -> Self {
        Self { more_is_better: true, ..Self::cost(units as f64 / elapsed.as_secs_f64(), "/s") }
    }

    pub fn time(elapsed: Duration) -> Self {
        Self::cost(elapsed.as_secs_f64() * 1000.0, "ms")
    }

    /// Anything of which less is better.
    pub fn cost(value: f64, unit: &'static str) -> Self {
        Self { value, unit, more_is_better: false, note: None }
    }

    pub fn noting(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    fn times_better_than(&self, other: &Self) -> f64 {
        if self.more_is_better { self.value / other.value } else { other.value / self.value }
    }
}

/// Another way to do a row's work.
pub struct Reference<'a> {
    name: &'a str,
    target: Option<f64>,
    measure: Box<dyn Fn() -> LocalBoxFuture<'a, Result<Figure>> + 'a>,
}

pub fn against<'a>(name: &'a str, measure: impl AsyncFn() -> Result<Figure> + 'a) -> Reference<'a> {
    let measure = Rc::new(measure);
    let boxed = move || {
        let measure = measure.clone();
        async move { measure().await }.boxed_local()
    };
    Reference { name, target: None, measure: Box::new(boxed) }
}

impl Reference<'_> {
    /// How many times better Fanfare aims to be.
    pub fn target(self, times: f64) -> Self {
        Self { target: Some(times), ..self }
    }

    pub async fn measure(&self) -> Result<Figure> {
        (self.measure)().await.context(self.name.to_owned())
    }
}

pub struct Ratio {
    pub row: String,
    pub reference: String,
    pub median: f64,
    pub target: Option<f64>,
}

pub fn heading() {
    println!("| Work | Fanfare | Reference | Times better (range) | Target |\n| --- | --- | --- | --- | --- |");
}

pub fn comparison(row: &str, ours: &[Figure], &Reference { name, target, .. }: &Reference, theirs: &[Figure]) -> Ratio {
    let mut ratios: Vec<_> = ours.iter().zip(theirs).map(|(ours, theirs)| ours.times_better_than(theirs)).collect();
    ratios.sort_by(f64::total_cmp);
    let [least, middle, most] = [0, ratios.len() / 2, ratios.len() - 1].map(|index| Short(ratios[index]));
    let verdict = target.map(|target| format!("{target}{}", if middle.0 < target { ", missed" } else { "" }));
    let (ours, theirs, verdict) = (median(ours), median(theirs), verdict.unwrap_or_default());
    println!("| {row} | {ours} | {name}: {theirs} | {middle} ({least} to {most}) | {verdict} |");
    Ratio { row: row.to_owned(), reference: name.to_owned(), median: middle.0, target }
}

pub fn alone(row: &str, figures: &[Figure]) {
    println!("| {row} | {} | | | |", median(figures));
}

fn median(figures: &[Figure]) -> Figure {
    let mut figures = figures.to_vec();
    figures.sort_by(|one, other| one.value.total_cmp(&other.value));
    figures.swap_remove(figures.len() / 2)
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.unit.starts_with('/') { "" } else { " " };
        write!(f, "{}{space}{}", Short(self.value), self.unit)?;
        self.note.iter().try_for_each(|note| write!(f, " ({note})"))
    }
}

/// About three significant digits.
pub struct Short(pub f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            value if value >= 1e6 => write!(f, "{}M", Self(value / 1e6)),
            value if value >= 1e4 => write!(f, "{}k", Self(value / 1e3)),
            value if value >= 100.0 => write!(f, "{value:.0}"),
            value if value >= 10.0 => write!(f, "{value:.1}"),
            value => write!(f, "{value:.2}"),
        }
    }
}
