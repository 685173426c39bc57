//! Maps values to positions along a chart's axis. Positions are percentages, so that a chart fits
//! any width.

use serde_json::{Value, json};

pub struct Axis {
    low: f64,
    high: f64,
    /// Whether position 0 is the high end of the axis, because SVG measures y from the top.
    is_vertical: bool,
}

impl Axis {
    /// A horizontal axis from `low` to `high`.
    pub fn between(low: f64, high: f64) -> Self {
        Self { low, high: if high > low { high } else { low + 1.0 }, is_vertical: false }
    }

    /// A horizontal axis that holds `values`, with a little room at each end.
    pub fn around(values: impl Iterator<Item = f64> + Clone) -> Self {
        let low = values.clone().reduce(f64::min).unwrap_or_default();
        let high = values.reduce(f64::max).unwrap_or_default();
        let room = ((high - low) * 0.08).max(0.5);
        Self::between(low - room, high + room)
    }

    pub fn ends(&self) -> [f64; 2] {
        [self.low, self.high]
    }

    pub fn vertical(self) -> Self {
        Self { is_vertical: true, ..self }
    }

    /// The position of `value` along the axis, as a percentage with two decimals.
    pub fn position(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        (if self.is_vertical { 1.0 - share } else { share } * 1e4).round() / 100.0
    }

    /// Up to `max_ticks` tick marks at round whole numbers, each with its position and label.
    pub fn ticks(&self, max_ticks: usize) -> Vec<Value> {
        self.ticks_from(1.0, max_ticks)
    }

    /// Like [`Axis::ticks`], with steps that may be as small as `least`.
    pub fn ticks_from(&self, least: f64, max_ticks: usize) -> Vec<Value> {
        let min_step = ((self.high - self.low) / (max_ticks - 1) as f64).max(least);
        let power = 10f64.powf(min_step.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
        let step = steps.into_iter().find(|&step| step >= min_step).unwrap_or(10.0 * power);
        let values = (0..max_ticks).map(|n| ((self.low / step).ceil() + n as f64) * step);
        let decimals = -step.log10().floor().min(0.0) as usize;
        let tick = |value: f64| json!({ "at": self.position(value), "label": format!("{:.decimals$}", value + 0.0) });
        values.filter(|&value| value <= self.high).map(tick).collect()
    }
}

/// The `points` of an SVG polyline.
pub fn polyline(x: &Axis, y: &Axis, points: impl Iterator<Item = (f64, f64)>) -> String {
    points
        .map(|(a, b)| format!("{},{}", x.position(a), y.position(b)))
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_within_the_axis() {
        let labels = |axis: Axis| Vec::from_iter(axis.ticks(6).iter().map(|t| t["label"].clone()));
        assert_eq!(labels(Axis::between(-130.0, 260.0)), ["-100", "0", "100", "200"]);
        assert_eq!(labels(Axis::between(-0.4, 2.0)), ["0", "1", "2"]);
        assert_eq!(labels(Axis::around([7.0].into_iter())), ["7"]);
    }

    #[test]
    fn an_upright_axis_counts_from_the_top() {
        assert_eq!(Axis::between(0.0, 8.0).position(2.0), 25.0);
        assert_eq!(Axis::between(0.0, 8.0).vertical().position(2.0), 75.0);
    }
}
