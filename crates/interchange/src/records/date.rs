//! Reads the dates in records. A date without a time zone is taken as UTC, so that exporting the
//! game writes the same date.

use jiff::{
    Timestamp,
    civil::{Date, Time},
    fmt::rfc2822,
    tz::Offset,
};

/// The time zones that game servers use, with their offsets from UTC in hours.
const ZONES: [(&str, i8); 8] = [
    ("MST", -7),
    ("MDT", -6),
    ("EST", -5),
    ("EDT", -4),
    ("PST", -8),
    ("PDT", -7),
    ("CET", 1),
    ("CEST", 2),
];

/// Parses a date, with or without a time. Returns `None` for an ambiguous date such as
/// `01/02/2024`, or a partial one such as `2024.??.??`.
pub fn parse(text: &str) -> Option<Timestamp> {
    let text = text.trim();
    let seconds = || text.parse().ok().filter(|_| matches!(text.len(), 9 | 10));
    let in_words = || {
        let forms = ["%d %B %Y", "%B %d, %Y", "%d %b %Y", "%b %d, %Y", "%d-%b-%Y"];
        let date = forms.iter().find_map(|form| Date::strptime(form, text).ok())?;
        Offset::UTC.to_timestamp(date.into()).ok().filter(|_| date.year() >= 1000)
    };
    (text.parse().ok())
        .or_else(|| year_first(text))
        .or_else(|| Timestamp::from_second(seconds()?).ok())
        .or_else(|| Some(rfc2822::parse(text).ok()?.timestamp()))
        .or_else(in_words)
}

/// Reads a date that starts with its year: `2019/10/2`, `2020.01.02 03:04 place`,
/// `2004.09.18_05:54:38.MDT` or `2020年1月2日`.
fn year_first(mut text: &str) -> Option<Timestamp> {
    let mut number = || {
        let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        let mut rest = text[end..].chars();
        let number = text[..end].parse::<i16>().ok();
        rest.next();
        text = rest.as_str();
        number
    };
    let (year, month, day) = (number().filter(|year| *year >= 1000)?, number()?, number()?);
    let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    let text = text.trim_start();
    let end = text.find(|c: char| !c.is_ascii_digit() && !":.".contains(c)).unwrap_or(text.len());
    let clock = text[..end].trim_end_matches('.');
    let time = ["%H:%M:%S%.f", "%H:%M"].iter().find_map(|form| Time::strptime(form, clock).ok());
    let hours = ZONES.iter().find(|(zone, _)| *zone == text[end..].trim()).map_or(0, |zone| zone.1);
    Offset::from_hours(hours).ok()?.to_timestamp(date.to_datetime(time.unwrap_or_default())).ok()
}

/// Joins a day and a time that a record gives in separate fields. Returns `day` alone if the joined
/// text is not a valid date.
pub fn join(day: String, time: &str) -> String {
    Some(format!("{day} {time}")).filter(|both| year_first(both).is_some()).unwrap_or(day)
}

/// Whether `text` is more than a placeholder such as `????.??.??`.
pub fn is_more_than_placeholder(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// Formats the time of day in UTC. Returns `None` at midnight, because a date without a time is
/// read as midnight anyway.
pub fn time_of(moment: Timestamp) -> Option<String> {
    Some(moment.strftime("%H:%M:%S%.f").to_string()).filter(|time| time != "00:00:00")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_or_left_alone_but_never_guessed() {
        for (text, moment) in [
            ("945277754", "1999-12-15T17:09:14Z"),
            ("2004.09.18_05:54:38.MDT", "2004-09-18T11:54:38Z"),
            ("2019/10/2 7:11:51 Hall 3", "2019-10-02T07:11:51Z"),
            ("2020.01.02 03:04 北京", "2020-01-02T03:04:00Z"),
            ("2020年1月2日 03:04", "2020-01-02T03:04:00Z"),
            ("2020-01-02 03:04:05.25", "2020-01-02T03:04:05.25Z"),
            ("2020-01-02T03:04:05+08:00", "2020-01-01T19:04:05Z"),
            ("1996-05-06,07", "1996-05-06T00:00:00Z"),
            ("Thu, 2 Jan 2020 03:04:05 +0100", "2020-01-02T02:04:05Z"),
            ("2 January 2020", "2020-01-02T00:00:00Z"),
        ] {
            assert_eq!(parse(text), Some(moment.parse().unwrap()), "{text}");
        }
        for text in ["01/02/2024", "2024.??.??", "2024.02.30", "2024", "2-Jan-24", "spring", ""] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
