//! Reads a game's result as people and spreadsheets write it.

use agon_rating::Outcome;
use agon_rules::Color;

use crate::problem::Problem;

const MONTHS: [&str; 16] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "jän",
    "ene", "gen", "янв",
];

/// The result of a game that `winner` won.
pub fn win_for(winner: Color) -> Outcome {
    [Outcome::WhiteWins, Outcome::BlackWins][winner.index()]
}

/// Reads a game's result in any usual spelling: `1-0`, `1:0`, `1`, `white`, `½-½`, `0.5`.
pub fn parse_outcome(text: &str) -> Result<Outcome, Problem> {
    match text {
        "1-0" => return Ok(Outcome::WhiteWins),
        "0-1" => return Ok(Outcome::BlackWins),
        _ => {}
    }
    let plain = text.to_lowercase().replace(char::is_whitespace, "");
    let plain = plain.replace(['–', '—', '−', '‐', '‑', ':'], "-").replace(',', ".");
    // People type `'1-0` or `="1-0"` to stop a spreadsheet from reading the result as a date.
    let plain = plain.strip_prefix("=\"").unwrap_or(&plain).trim_matches(['\'', '"']);
    let white_points = match (plain, plain.split_once('-')) {
        ("white" | "w" | "whitewins" | "whitewon", _) => Some(1.0),
        ("black" | "b" | "blackwins" | "blackwon", _) => Some(0.0),
        ("draw" | "drawn" | "d" | "tie" | "=", _) => Some(0.5),
        (_, Some((white, black))) => {
            parse_points(white).filter(|w| Some(1.0 - w) == parse_points(black))
        }
        (white, None) => parse_points(white),
    };
    match white_points {
        Some(1.0) => Ok(Outcome::WhiteWins),
        Some(0.5) => Ok(Outcome::Draw),
        Some(0.0) => Ok(Outcome::BlackWins),
        _ if plain.is_empty() || plain == "*" => {
            Err(Problem::new("the game has no result", "fill it in, or delete the row"))
        }
        _ if looks_like_date(plain) => Err(Problem::new(
            format!(
                "the result `{text}` looks as if a spreadsheet turned it into a date or a time"
            ),
            "format the column as text and type it again, or write white, black and draw",
        )),
        _ => Err(Problem::new(format!("`{text}` is not a result"), "write 1-0, 0-1 or 1/2-1/2")),
    }
}

/// Reads the result of a game that was lost by default: `1-0 default`, `+-`, `-/+` or `1F-0F`. If
/// neither player came, as in `0-0`, it gives a draw.
pub fn parse_default(text: &str) -> Option<Outcome> {
    let mut plain = text.to_lowercase().replace(['–', '—', '−'], "-");
    plain.retain(|c| !c.is_whitespace() && !"()'\",/:".contains(c));
    let words = ["bydefault", "default", "walkover", "wo", "ff"];
    let marked = words.into_iter().find_map(|word| plain.strip_suffix(word));
    match (marked, plain.as_str()) {
        (Some("1-0" | "10" | "1" | "white"), _) | (_, "+-" | "1f-0f") => Some(Outcome::WhiteWins),
        (Some("0-1" | "01" | "0" | "black"), _) | (_, "-+" | "0f-1f") => Some(Outcome::BlackWins),
        (Some("0-0" | "00"), _) | (_, "--" | "0-0" | "0f-0f") => Some(Outcome::Draw),
        _ => None,
    }
}

/// Parses one side's points, such as `1`, `0.5` or `½`.
fn parse_points(text: &str) -> Option<f64> {
    match text {
        "½" | "1/2" => Some(0.5),
        // A leading zero suggests that a spreadsheet made the result a date. The day and the month
        // could be in either order, so the result cannot be recovered.
        _ if text.starts_with("00") || text.starts_with("01") => None,
        _ if text.starts_with(['+', '-']) => None,
        _ => text.parse().ok(),
    }
}

/// Whether `text` looks like a date, a time or a spreadsheet's serial number for a day.
fn looks_like_date(text: &str) -> bool {
    let parts: Vec<&str> = text.trim_end_matches(['a', 'p', 'm']).split(['-', '/', '.']).collect();
    let numeric = parts.iter().all(|part| part.parse::<u32>().is_ok());
    let is_day_number = text.parse().is_ok_and(|day: u32| (30_000..60_000).contains(&day));
    let has_month = MONTHS.iter().any(|month| text.contains(month)) || text.contains('月');
    let padded = parts.len() == 2 && parts.iter().any(|part| part.len() > 1);
    is_day_number
        || has_month && text.contains(|c: char| c.is_ascii_digit())
        || numeric && (parts.len() > 2 || padded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_is_read() {
        for (outcome, spellings) in [
            (Outcome::WhiteWins, "1-0|1:0|1|1.0|White|1 – 0|'1-0|=\"1-0\"|W"),
            (Outcome::BlackWins, "0-1|0:1|0|0,0|BLACK|black wins"),
            (Outcome::Draw, "1/2-1/2|½-½|½|0.5|0,5|.5|0.5-0.5|1/2|draw|="),
        ] {
            for text in spellings.split('|') {
                assert_eq!(parse_outcome(text), Ok(outcome), "{text}");
            }
        }
    }

    #[test]
    fn a_default_is_told_from_a_game_that_was_played() {
        for (outcome, spellings) in [
            (Some(Outcome::WhiteWins), "+-|+/-|'+ : –|1-0 default|1:0 (Default)|1F-0F|1-0 w/o"),
            (Some(Outcome::BlackWins), "-+|-/+|0-1, by default|0F-1F|black ff"),
            (Some(Outcome::Draw), "0-0|-/-|0-0 default"),
            (None, "1-0|0-1|1/2-1/2|-|default|1/2 default|"),
        ] {
            spellings
                .split('|')
                .for_each(|text| assert_eq!(parse_default(text), outcome, "{text}"));
        }
    }

    #[test]
    fn a_date_is_named_as_one() {
        for text in ["Jan-00", "01-Jan", "2000-01-01", "1/1/2000", "36526", "01:00", "1:00:00 AM"] {
            assert!(parse_outcome(text).unwrap_err().cause.contains("date"), "{text}");
        }
    }

    #[test]
    fn other_text_is_no_result() {
        for text in ["1-1", "0-0", "2", "-1", "nan", "win"] {
            assert!(parse_outcome(text).unwrap_err().cause.contains("not a result"), "{text}");
        }
    }
}
