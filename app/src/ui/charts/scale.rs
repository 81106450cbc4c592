//! From values to positions.

/// A vertical axis that includes zero, and ends on round numbers.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    low: f64,
    high: f64,
    step: f64,
}

impl Scale {
    pub fn covering(values: impl Iterator<Item = f64> + Clone) -> Self {
        let whole = values.clone().all(|value| value.fract() == 0.0);
        let (low, high) = values.fold((0f64, 0f64), |(low, high), value| (low.min(value), high.max(value)));
        let high = if high == low { 1.0 } else { high };
        let least = ((high - low) / 4.0).max(if whole { 1.0 } else { 0.0 });
        let magnitude = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|step| step * magnitude >= least).unwrap_or(10.0) * magnitude;
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    /// An axis that only just holds the values, for a line without one.
    pub fn tight(values: &[f64]) -> Self {
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let margin = if high > low { 0.0 } else { 1.0 };
        Self { low: low - margin, high: high + margin, step: high - low + 2.0 * margin }
    }

    /// In percent, from the top.
    pub fn position(self, value: f64) -> f64 {
        (self.high - value) / (self.high - self.low) * 100.0
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        (0..=((self.high - self.low) / self.step).round() as u32)
            .map(move |tick| self.low + f64::from(tick) * self.step)
    }

    /// The `points` of a polyline in a box of 100 by 100.
    pub fn line(self, values: &[f64]) -> String {
        self.points(values).concat()
    }

    pub fn points(self, values: &[f64]) -> Vec<String> {
        let point = |(index, value)| format!("{:.2},{:.2} ", middle(index, values.len()), self.position(value));
        values.iter().copied().enumerate().map(point).collect()
    }
}

/// The middle of one of `count` equal slots, in percent.
pub(super) fn middle(index: usize, count: usize) -> f64 {
    (index as f64 + 0.5) / count as f64 * 100.0
}

pub(super) fn length(percent: f64) -> String {
    format!("{percent:.2}%")
}
