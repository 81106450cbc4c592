//! Prints the rows as a Markdown table: the median of the rounds, and their range.

use std::fmt;
use std::time::Duration;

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

pub fn heading() {
    println!("| Work | Fanfare | Reference | Times better (range) |\n| --- | --- | --- | --- |");
}

pub fn comparison(row: &str, ours: &[Figure], reference_name: &str, theirs: &[Figure]) {
    let mut ratios: Vec<_> = ours.iter().zip(theirs).map(|(ours, theirs)| ours.times_better_than(theirs)).collect();
    ratios.sort_by(f64::total_cmp);
    let [least, middle, most] = [0, ratios.len() / 2, ratios.len() - 1].map(|index| Short(ratios[index]));
    println!("| {row} | {} | {reference_name}: {} | {middle} ({least} to {most}) |", median(ours), median(theirs));
}

pub fn alone(row: &str, figures: &[Figure]) {
    println!("| {row} | {} | | |", median(figures));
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
struct Short(f64);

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
