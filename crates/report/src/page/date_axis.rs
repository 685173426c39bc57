//! A chart's axis of dates and times, which are those of UTC.

use jiff::{Timestamp, ToSpan, civil::DateTime, tz::TimeZone};
use serde_json::{Value, json};

use super::axis::Axis;

const MAX_TICKS: f64 = 4.0;
const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
const MONTH: i64 = 30 * DAY;
/// The steps between ticks, in seconds. Months and years are stepped by the calendar.
const STEPS: [i64; 22] = [
    1,
    2,
    5,
    15,
    30,
    60,
    120,
    300,
    900,
    1800,
    HOUR,
    3 * HOUR,
    6 * HOUR,
    DAY,
    2 * DAY,
    7 * DAY,
    14 * DAY,
    MONTH,
    3 * MONTH,
    6 * MONTH,
    12 * MONTH,
    60 * MONTH,
];

/// A date such as `5 March 2026`.
pub fn day(time: Timestamp) -> String {
    time.strftime("%-d %B %Y").to_string()
}

pub struct DateAxis {
    pub axis: Axis,
}

/// The value of `time` on a [`DateAxis`].
pub fn seconds(time: Timestamp) -> f64 {
    time.as_duration().as_secs_f64()
}

impl DateAxis {
    /// An axis that holds `times`, with a little room at each end.
    pub fn around(times: impl Iterator<Item = Timestamp> + Clone) -> Self {
        Self { axis: Axis::around(times.map(seconds)) }
    }

    /// Tick marks at round dates or times. A time of day has its date below it, where that is new.
    pub fn ticks(&self) -> Vec<Value> {
        let [low, high] = self.axis.ends();
        let fits = |&step: &i64| (high - low) / step as f64 <= MAX_TICKS + 0.9;
        let step = STEPS.into_iter().find(fits).unwrap_or(1200 * MONTH);
        let (above, below) = match step {
            ..60 => ("%H:%M:%S", "%-d %b %Y"),
            60..DAY => ("%H:%M", "%-d %b %Y"),
            DAY..MONTH => ("%-d %b", "%Y"),
            _ => ("%b", "%Y"),
        };
        let mut last_below = String::new();
        let tick = |time: Timestamp| {
            let below = time.strftime(below).to_string();
            let is_new = below != std::mem::replace(&mut last_below, below.clone());
            json!({
                "at": self.axis.position(seconds(time)),
                "label": time.strftime(above).to_string(),
                "below": is_new.then_some(below),
            })
        };
        let times = round_times(low as i64, step).skip_while(|&time| seconds(time) < low);
        times.take_while(|&time| seconds(time) <= high).map(tick).collect()
    }
}

/// The round times that are `step` apart, from one that is no later than the second `from`.
fn round_times(from: i64, step: i64) -> impl Iterator<Item = Timestamp> {
    let year = Timestamp::from_second(from).map_or(1970, |it| TimeZone::UTC.to_datetime(it).year());
    (0..).map_while(move |n: i64| match step / MONTH {
        0 => Timestamp::from_second((from.div_euclid(step) + n) * step).ok(),
        months => {
            let new_year = DateTime::new(year, 1, 1, 0, 0, 0, 0).ok()?;
            TimeZone::UTC.to_timestamp(new_year.checked_add((n * months).months()).ok()?).ok()
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(ends: [&str; 2]) -> String {
        let ticks = DateAxis::around(ends.into_iter().map(|it| it.parse().unwrap())).ticks();
        let words = ticks.iter().flat_map(|tick| ["label", "below"].map(|it| tick[it].as_str()));
        Vec::from_iter(words.flatten()).join("|")
    }

    #[test]
    fn ticks_are_round_at_any_scale() {
        assert_eq!(labels(["2025-10-20T00:00Z", "2026-08-01T00:00Z"]), "Oct|2025|Jan|2026|Apr|Jul");
        assert_eq!(
            labels(["2026-03-05T19:00Z", "2026-03-08T19:00Z"]),
            "6 Mar|2026|7 Mar|8 Mar|9 Mar"
        );
        assert_eq!(
            labels(["2026-03-05T22:40Z", "2026-03-06T01:10Z"]),
            "23:00|5 Mar 2026|00:00|6 Mar 2026|01:00"
        );
        assert_eq!(labels(["2026-03-05T19:00Z"; 2]), "19:00:00|5 Mar 2026");
    }
}
