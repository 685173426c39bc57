//! Game records in other programs' formats.
//!
//! [`read`] turns the bytes of a file into [`Sheet`]s. Each format only fills in a draft of what
//! the file says; replaying it and settling its result are the same for all. An [`Archive`]
//! stores sheets in a folder, and [`export`] writes a folder's games.

mod archive;
mod botzone;
mod championship;
mod date;
mod draft;
mod encoding;
mod export;
mod ggf;
mod golem;
mod jsonl;
mod list;
mod movetext;
pub mod pgn;
mod replay;
mod setup;
mod sgf;
mod sheet;
#[cfg(test)]
mod tests;
mod tree;
mod unrated;

pub use archive::{Added, Archive};
use draft::Draft;
pub use export::{Target, export};
pub use sheet::{Sheet, Verdict};
pub(crate) use unrated::Place;
pub use unrated::Unrated;

use crate::escape::{is_command, printable};

/// The most remarks that are kept about one file.
const MOST_REMARKS: usize = 1000;

/// What a file holds.
#[derive(Debug, Default)]
pub struct Reading {
    /// The games that replay, in the file's order.
    pub games: Vec<Sheet>,
    /// How many others there are.
    pub rejected: usize,
    /// What is wrong with those, and doubtful about the rest. Only the first thousand are kept.
    pub remarks: Vec<Remark>,
}

/// Something that the user should know about one game.
#[derive(Debug)]
pub struct Remark {
    /// The line of the file, from 1.
    pub line: u64,
    /// Which game and which move, the cause and the remedy.
    pub message: String,
    /// Whether the game is among those that replay.
    pub is_kept: bool,
}

/// A format that has a sign. A text with none is taken for a list of moves.
struct Reader {
    /// Where the first sign of the format is.
    find: fn(&str) -> Option<usize>,
    read: Read,
}

/// Hands over a draft of each game in a text.
type Read = fn(&str, &mut dyn FnMut(Draft));

const READERS: [Reader; 4] = [
    Reader { find: pgn::find, read: pgn::read },
    Reader { find: tree::find, read: tree::read },
    Reader { find: championship::find, read: championship::read },
    Reader { find: botzone::find, read: botzone::read },
];

/// Reads and replays the games of a file, whatever its format and encoding.
pub fn read(bytes: &[u8]) -> Reading {
    let text = encoding::decode(bytes);
    // The earliest sign decides, as a later one may stand in a name or a comment.
    let found = READERS.iter().filter_map(|reader| Some(((reader.find)(&text)?, reader.read)));
    let read = found.min_by_key(|(at, _)| *at).map_or(list::read as Read, |(_, read)| read);
    let mut reading = Reading::default();
    let (mut counted_to, mut line) = (0, 1);
    read(&text, &mut |draft| {
        let number = reading.games.len() + reading.rejected + 1;
        let (start, players) = (draft.at, draft.players());
        let (at, cause, is_kept) = match replay::replay(draft) {
            Ok((sheet, doubt)) => {
                reading.games.push(sheet);
                let Some(doubt) = doubt else { return };
                (start, doubt, true)
            }
            Err(fault) => {
                reading.rejected += 1;
                (fault.at, fault.cause, false)
            }
        };
        if reading.remarks.len() < MOST_REMARKS {
            let passed = text.as_bytes().get(counted_to..at).unwrap_or_default();
            line += memchr::memchr_iter(b'\n', passed).count() as u64;
            counted_to = counted_to.max(at);
            let message = format!("game {number}{players}: {cause}");
            reading.remarks.push(Remark { line, message, is_kept });
        }
    });
    reading
}

/// The lines of `text` without the space around them, each with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').map(str::trim).map(move |line| (offset(text, line), line))
}

/// Where `part`, which is a slice of `text`, begins.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The start of `text`, short enough to quote.
fn excerpt(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(60)]).into()
}

/// Whether `text` begins as a move does, even a mistyped one: two squares, as in `d1-d7`.
fn is_move_like(text: &str) -> bool {
    fn after_square(text: &str) -> Option<&str> {
        let digits = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        (rest.len() < digits.len()).then_some(rest)
    }
    let between = |c: char| !c.is_alphanumeric();
    after_square(text).and_then(|rest| after_square(rest.trim_start_matches(between))).is_some()
}

/// Whether `text` has two squares or more, wherever they stand and whatever is between them.
pub fn has_two_squares(text: &str) -> bool {
    let is_square = |two: &&[u8]| two[0].is_ascii_alphabetic() && two[1].is_ascii_digit();
    text.as_bytes().windows(2).filter(is_square).count() >= 2
}

/// `text` for a file, with commands, invisible marks and any of `also` spelled out, as in `\u{1b}`.
fn spelled(text: &str, also: &str) -> String {
    let mut spelled = String::new();
    for (at, c) in text.char_indices() {
        let is_unsafe = is_command(c) || encoding::MARKS.contains(&c) || also.contains(c);
        if is_unsafe || text[at..].starts_with("\\u{") {
            spelled.extend(c.escape_unicode());
        } else {
            spelled.push(c);
        }
    }
    spelled
}
