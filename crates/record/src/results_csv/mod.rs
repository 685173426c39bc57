//! Reads a CSV file of results, as a spreadsheet saves it or a person types it.

mod header;
mod lines;
mod outcome;

use std::{borrow::Cow, fs::File, io::Read, path::Path};

use agon_rating::{Game, Outcome, Results};
use csv::ByteRecord;
pub use outcome::parse_outcome;

use self::{header::Header, lines::Lines};
use crate::{Error, Event, escape, text, units::parse_number};

const LARGEST_GIB: u64 = 64;
const MOST_NAMES: usize = 1_000_000;

pub fn read(path: &Path) -> Result<Results, Error> {
    let file = File::open(path).map_err(Error::reading(path))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_GIB << 30) {
        return Err(Error::in_file(path, format!("is larger than the limit of {LARGEST_GIB} GiB")));
    }
    parse_results(file, path)
}

/// Reads a CSV table of results from `input`. Errors name `path`.
pub fn parse_results(input: impl Read, path: &Path) -> Result<Results, Error> {
    let input = text::narrowed(input).map_err(Error::reading(path))?;
    let mut input = Lines::new(input.chain(&b"\n\n"[..]));
    let mut start = Vec::new();
    input.by_ref().take(1 << 16).read_to_end(&mut start).map_err(Error::reading(path))?;
    let mut header = Header::find(&start).map_err(|(line, message)| Error::BadFile {
        path: path.into(),
        line,
        message,
    })?;

    let mut rows = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(header.delimiter)
        .from_reader(start[header.offset..].chain(input));
    let (mut results, mut row) = (Results::new(), ByteRecord::new());
    while rows
        .read_byte_record(&mut row)
        .map_err(|cause| Error::in_file(path, cause.to_string()))?
    {
        // Only a quote that is never closed takes in the empty line that was added at the end.
        let unclosed = rows.is_done() || row.as_slice().ends_with(b"\n\n");
        let added = if unclosed {
            Err("a quotation mark is never closed; close it, or delete it".into())
        } else if row.position().is_some_and(|position| position.record() == 0) {
            header.refine(&row);
            Ok(())
        } else {
            add_row(&mut results, &header, &row)
        };
        match added {
            Err(_) if !unclosed && Header::is_repeated(&row) => header.refine(&row),
            Err(message) => {
                let spanned = memchr::memchr_iter(b'\n', row.as_slice()).count() as u64;
                let line = header.lines + rows.position().line() - spanned - u64::from(!unclosed);
                return Err(Error::at_line(path, line, message));
            }
            Ok(()) => {}
        }
    }
    Ok(results)
}

fn add_row(results: &mut Results, header: &Header, row: &ByteRecord) -> Result<(), String> {
    let filled = |cell: &&[u8]| !cell.trim_ascii().is_empty() && *cell != b"\x1a";
    let cells = header.places.map(|place| {
        place.and_then(|place| row.get(place)).map_or(Cow::Borrowed(""), text::utf8_or_windows)
    });
    let [white, black, result, score, reason] = cells.each_ref().map(|cell| unquoted(cell.trim()));
    let [white, black] = [white, black].map(|name| text::name(name.trim_end_matches('\0')));
    match row.iter().filter(filled).count() {
        0 => return Ok(()),
        // A comment, or the fence round a table that was copied from a web page.
        1 if matches!(row.as_slice(), [b'#', ..] | [b'`', b'`', b'`', ..]) => return Ok(()),
        _ => {}
    }
    if row.iter().skip(header.width).any(|cell| filled(&cell)) {
        return Err(format!(
            "the row has more cells than the header's {}; put quotes round a name or a number \
             that holds a `{}`",
            header.width,
            char::from(header.delimiter)
        ));
    }
    if white.is_empty() || black.is_empty() {
        return Err("the row lacks a player's name; fill it in, or delete the row".into());
    }
    if white.contains('\n') || black.contains('\n') || white.len().max(black.len()) > 1000 {
        return Err("a name runs over a line end or 1,000 bytes; check its quotation marks".into());
    }
    let outcome = parse_outcome(result)?;
    let [white, black] = [white, black].map(|name| results.engine(&escape::from_cell(&name)));
    if results.engines().len() > MOST_NAMES || results.len() as u64 >= Event::MOST_GAMES {
        let games = Event::MOST_GAMES;
        return Err(format!(
            "past the limit of {MOST_NAMES} names or {games} games; split the file"
        ));
    }
    let mut game = Game::new(white, black, outcome);
    if let Some(score) = parse_score(score, outcome)? {
        game = game.with_score(score);
    }
    let forfeits = ["time", "illegal", "crash", "memory", "forfeit"];
    if forfeits.iter().any(|word| reason.eq_ignore_ascii_case(word)) {
        game = game.by_forfeit();
    }
    results.push(game);
    Ok(())
}

/// A quoted cell after a space is no quoted cell to the CSV reader, but is one to its author.
fn unquoted(cell: &str) -> &str {
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(cell)
}

fn parse_score(text: &str, outcome: Outcome) -> Result<Option<f64>, String> {
    let blanks = ["", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"];
    if blanks.iter().any(|blank| text.eq_ignore_ascii_case(blank)) {
        return Ok(None);
    }
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let score = match bracketed {
        Some(loss) => parse_number(loss).map(|loss| -loss),
        None => parse_number(text.trim_start_matches('\'')),
    };
    let score =
        score.map_err(|cause| format!("the score {cause}; write White's margin, as -3.5"))?;
    if score.abs() > 1e6 {
        return Err(format!("the score {text} is past the limit of a million"));
    }
    if score != 0.0 && score.signum() != 2.0 * outcome.white_points() - 1.0 {
        return Err(format!(
            "the score {text} contradicts the result {outcome}; a score is White's margin, so it \
             is negative when Black wins"
        ));
    }
    Ok(Some(score))
}
