//! Reads a column of dates, in the spellings that spreadsheets write.

use agon_model::Problem;
use jiff::{
    Timestamp,
    civil::{Date, DateTime, Time},
    tz::Offset,
};

use crate::records::date;

/// A spreadsheet counts days from here. A cell that has lost its format shows that number.
const DAY_ZERO: Date = Date::constant(1899, 12, 30);
/// The numbers that are taken for such a day: from 1954 to 2119.
const DAY_NUMBERS: std::ops::Range<f64> = 20_000.0..80_000.0;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/// What a date means if the day comes before the month, and if it comes after.
type Readings = [Option<Timestamp>; 2];

/// Reads each of `texts`, which are one column. A date that could be two days, such as
/// `05/03/2026`, is read in the order that the others show. An error comes with the place of its
/// text.
pub fn parse_column(texts: &[&str]) -> Result<Vec<Timestamp>, (usize, Problem)> {
    let all = Vec::from_iter(texts.iter().map(|text| readings(text)));
    let first_where = |is: fn(&Readings) -> bool| all.iter().position(is);
    let remedy = "write it as 2026-03-05";
    if let Some(at) = first_where(|it| *it == [None, None]) {
        return Err(match date::is_more_than_placeholder(texts[at]) {
            true => (at, Problem::new(format!("`{}` is not a whole date", texts[at]), remedy)),
            false => (at, Problem::new("the game has no date", remedy)),
        });
    }
    let open = first_where(|[day_first, month_first]| {
        day_first.is_some() && month_first.is_some() && day_first != month_first
    });
    let order = match (open, first_where(|it| it[1].is_none()), first_where(|it| it[0].is_none())) {
        (None, ..) | (_, Some(_), None) => 0,
        (_, None, Some(_)) => 1,
        // No spreadsheet writes the month first with full stops.
        (Some(_), None, None) if texts.iter().all(|text| text.contains('.')) => 0,
        (Some(at), day_first, month_first) => {
            let [one, other] = all[at].map(|it| it.unwrap_or_default().strftime("%-d %B %Y"));
            let why = match day_first.zip(month_first) {
                Some((a, b)) => format!("the column has both `{}` and `{}`", texts[a], texts[b]),
                None => "no other date in the column settles it".into(),
            };
            let cause = format!("`{}` could be {one} or {other}, and {why}", texts[at]);
            return Err((at, Problem::new(cause, "write the year first, as in 2026-03-05")));
        }
    };
    Ok(all.into_iter().flat_map(|both| both[order].or(both[1 - order])).collect())
}

/// Reads one day, which no column can settle.
pub fn parse_day(text: &str) -> Result<Date, Problem> {
    parse_column(&[text]).map(|times| day_of(times[0])).map_err(|(_, problem)| problem)
}

/// The day of `moment` in UTC, which is also the zone of a date that states none.
pub fn day_of(moment: Timestamp) -> Date {
    Offset::UTC.to_datetime(moment).date()
}

fn readings(text: &str) -> Readings {
    let text = text.trim().trim_start_matches('\'');
    let moment = |time: DateTime| Offset::UTC.to_timestamp(time).ok();
    if let Some(days) = text.replace(',', ".").parse().ok().filter(|it| DAY_NUMBERS.contains(it)) {
        let since = jiff::SignedDuration::from_secs((days * 86_400.0).round() as i64);
        return [DateTime::from(DAY_ZERO).checked_add(since).ok().and_then(moment); 2];
    }
    let compact = || Date::strptime("%Y%m%d", text).ok().filter(|_| text.len() == 8);
    match date::parse(text).or_else(|| moment(compact()?.into())) {
        Some(known) => [Some(known); 2],
        None => {
            let Some((days, time)) = year_last(&text.to_lowercase()) else { return [None; 2] };
            days.map(|day| moment(day?.to_datetime(time)))
        }
    }
}

/// Reads dates such as `5/3/26 7:30 pm`, `05.03.2026` and `Thursday, March 5th, 2026`.
fn year_last(text: &str) -> Option<([Option<Date>; 2], Time)> {
    let clock_at =
        text.find(':').map(|at| text[..at].trim_end_matches(|c: char| c.is_ascii_digit()));
    let (day, clock) = text.split_at(clock_at.map_or(text.len(), str::len));
    let forms = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"];
    let time = match clock {
        "" => Time::midnight(),
        _ => forms.iter().find_map(|form| Time::strptime(form, clock).ok())?,
    };
    let words = day.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.filter(|word| !WEEKDAYS.iter().any(|weekday| word.starts_with(weekday)));
    let [first, second, year] = Vec::from_iter(words).try_into().ok()?;
    let year = match (year.parse::<i16>().ok()?, year.len()) {
        (year, 4) => year,
        (year, 2) => year + if year < 69 { 2000 } else { 1900 },
        _ => return None,
    };
    let number = |word: &str| {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
        digits.unwrap_or(word).parse::<i8>().ok()
    };
    let named =
        |word: &str| (1..).zip(MONTHS).find(|(_, it)| word.len() > 2 && it.starts_with(word));
    let date = |day, month: Option<i8>| Date::new(year, month?, number(day)?).ok();
    Some(match (named(first), named(second)) {
        (Some((month, _)), _) => ([date(second, Some(month)); 2], time),
        (_, Some((month, _))) => ([date(first, Some(month)); 2], time),
        _ => ([date(first, number(second)), date(second, number(first))], time),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days(texts: &[&str]) -> Result<String, (usize, String)> {
        let read = parse_column(texts).map_err(|(at, problem)| (at, problem.cause))?;
        Ok(Vec::from_iter(read.into_iter().map(|it| day_of(it).to_string())).join(" "))
    }

    #[test]
    fn every_usual_spelling_gives_the_day() {
        let spellings = "2026-03-05|2026/3/5|2026.03.05|20260305|2026年3月5日|46086|46086,75|\
                         5-Mar-26|05 Mar 2026|March 5, 2026|Thursday, March 5th, 2026|05.03.2026|\
                         5.3.26|5. March 2026|Thu 5 Mar 26 7:30 PM|2026-03-05 19:30|'2026-03-05";
        for text in spellings.split('|') {
            assert_eq!(days(&[text]).as_deref(), Ok("2026-03-05"), "{text}");
        }
    }

    #[test]
    fn the_rest_of_the_column_settles_the_order() {
        assert_eq!(days(&["05/03/2026", "19/03/2026"]).unwrap(), "2026-03-05 2026-03-19");
        assert_eq!(days(&["5/3/26 7:30 PM", "3/19/26"]).unwrap(), "2026-05-03 2026-03-19");
        assert_eq!(days(&["05.03.2026", "03.19.2026"]).unwrap(), "2026-05-03 2026-03-19");
        assert_eq!(days(&["03/03/2026", "2026-04-01"]).unwrap(), "2026-03-03 2026-04-01");
    }

    #[test]
    fn a_date_that_could_be_two_days_or_none_is_refused() {
        for (texts, place, cause) in [
            (&["2026-01-20", "05/03/2026"][..], 1, "5 March 2026 or 3 May 2026"),
            (&["19/03/2026", "03/19/2026", "05-03-26"], 2, "both `19/03/2026` and `03/19/2026`"),
            (&["2026-03-05", ""], 1, "no date"),
            (&["5-Mar"], 0, "not a whole date"),
            (&["31/02/2026"], 0, "not a whole date"),
            (&["2026.??.??"], 0, "not a whole date"),
        ] {
            let (at, said) = days(texts).unwrap_err();
            assert!(at == place && said.contains(cause), "{texts:?}: {at} {said}");
        }
    }
}
