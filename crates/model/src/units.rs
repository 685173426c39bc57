//! Durations and sizes, as people type and read them.

use std::time::Duration;

use crate::problem::Problem;

const TIME_UNITS: [(&[&str], f64); 5] = [
    (&["ms", "msec", "millisecond", "milliseconds"], 0.001),
    (&["", "s", "sec", "secs", "second", "seconds"], 1.0),
    (&["m", "min", "mins", "minute", "minutes"], 60.0),
    (&["h", "hr", "hour", "hours"], 3600.0),
    (&["d", "day", "days"], 86_400.0),
];

const SIZE_UNITS: [(&[&str], f64); 7] = [
    (&["b"], 1.0),
    (&["k", "kib"], 1024.0),
    (&["m", "mib"], 1_048_576.0),
    (&["g", "gib"], 1_073_741_824.0),
    (&["kb"], 1e3),
    (&["mb"], 1e6),
    (&["gb"], 1e9),
];

const LONGEST_DAYS: f64 = 1000.0;

/// Reads a number with a decimal point or a decimal comma. `1,000` is refused, because it could
/// mean one or a thousand.
pub fn parse_number(text: &str) -> Result<f64, Problem> {
    let text = text.trim().replace('\u{2212}', "-");
    if let Some((whole, rest)) = text.split_once(',')
        && rest.len() == 3
        && whole.parse::<i16>().is_ok_and(|whole| whole != 0)
    {
        let remedy = format!("write {whole}{rest} or {whole}.{rest}");
        return Err(Problem::new(format!("`{text}` is ambiguous"), remedy));
    }
    let number = text.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| Problem::plain(format!("`{text}` is not a number")))
}

/// Reads a number followed by one of `units`, and multiplies it by that unit's scale. `hint`
/// describes the expected form in an error.
fn parse_quantity(text: &str, units: &[(&[&str], f64)], hint: &str) -> Result<f64, Problem> {
    let text = text.trim();
    let digits = text.find(|c: char| !c.is_ascii_digit() && !".,".contains(c));
    let (number, unit) = text.split_at(digits.unwrap_or(text.len()));
    let unit = unit.trim().to_lowercase();
    match units.iter().find(|(names, _)| names.contains(&unit.as_str())) {
        Some((_, scale)) if !number.is_empty() => Ok(parse_number(number)? * scale),
        _ => Err(Problem::plain(format!("`{text}` is not {hint}"))),
    }
}

/// Reads `50ms`, `1.5` (seconds), `5m`, `36h` or `10d`.
pub fn parse_duration(text: &str) -> Result<Duration, Problem> {
    let seconds = parse_quantity(text, &TIME_UNITS, "a duration such as 50ms, 1.5s, 5m, 2h or 1d")?;
    if seconds > LONGEST_DAYS * 86_400.0 {
        let cause = format!("`{}` is longer than the limit of {LONGEST_DAYS} days", text.trim());
        return Err(Problem::plain(cause));
    }
    Ok(Duration::from_micros((seconds * 1e6).round() as u64))
}

/// Reads `512MiB` or `2 GB` as bytes. A bare number is refused, as it could be bytes or megabytes.
pub fn parse_size(text: &str) -> Result<u64, Problem> {
    parse_quantity(text, &SIZE_UNITS, "a size with its unit, such as 512MiB or 2GiB")
        .map(|bytes| bytes as u64)
}

/// Formats a duration in round figures, for a person to read: `12 s`, `3 min`, `2.5 h`.
pub fn roughly(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds if seconds < 0.9995 => format!("{:.0} ms", seconds * 1000.0),
        seconds if seconds < 9.95 => format!("{seconds:.1} s"),
        seconds if seconds < 120.0 => format!("{seconds:.0} s"),
        seconds if seconds < 7200.0 => format!("{:.0} min", seconds / 60.0),
        seconds if seconds < 172_800.0 => format!("{:.1} h", seconds / 3600.0),
        seconds => format!("{:.1} days", seconds / 86_400.0),
    }
}

/// Formats a size in round figures, for a person to read: `256 MiB`, `1.5 GiB`.
pub fn size(bytes: u64) -> String {
    match bytes >> 20 {
        mib @ ..1024 => format!("{mib} MiB"),
        mib => format!("{:.1} GiB", mib as f64 / 1024.0).replace(".0 ", " "),
    }
}

/// A number with its noun: `1 game`, `2 games`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Joins the first few of `count` items with commas, and says how many more there are.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, count: usize) -> String {
    const MOST_NAMED: usize = 8;
    let named = Vec::from_iter(items.into_iter().take(MOST_NAMED).map(|item| item.to_string()));
    match count.saturating_sub(MOST_NAMED) {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations() {
        for (text, millis) in [("50ms", 50), ("1,5", 1500), (" 5 Min ", 300_000), ("0,125s", 125)] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "ms", "-1", "1e9", "1.2.3", "99999d", "1,000ms", "5 parsecs"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_need_a_unit() {
        assert_eq!(parse_size("512MiB"), Ok(512 << 20));
        assert_eq!(parse_size("1,5 gb"), Ok(1_500_000_000));
        assert!(parse_size("512").is_err());
    }
}
