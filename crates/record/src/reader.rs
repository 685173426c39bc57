//! Reads a journal's file: line by line into a ledger, or one whole game at a time.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use serde::de::DeserializeOwned;

use crate::{
    Entry, Error, GameRecord, Ledger, Reason,
    interchange::{Place, Unrated},
    parsed::{Parsed, Unreadable, content, outline},
};

const LONGEST_LINE_MIB: usize = 64;

/// How far a journal has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    /// The end of the last whole line.
    pub offset: u64,
    /// The line ends before `offset`.
    pub lines: u64,
}

impl Cursor {
    pub fn advance(&mut self, line: &[u8]) {
        self.offset += line.len() as u64;
        self.lines += u64::from(line.ends_with(b"\n"));
    }
}

/// Like `read_until`, but bounded, and with a faster search for the end.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<usize> {
    line.clear();
    while !line.ends_with(b"\n") && line.len() < LONGEST_LINE_MIB << 20 {
        let bytes = input.fill_buf()?;
        let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
        if length == 0 {
            break;
        }
        line.extend_from_slice(&bytes[..length]);
        input.consume(length);
    }
    Ok(line.len())
}

/// Hands each line after `cursor` to `take`, with its offset. A torn last line is left unread.
pub(crate) fn read_lines(
    path: &Path,
    cursor: &mut Cursor,
    mut take: impl FnMut(Parsed, u64) -> Result<(), String>,
) -> Result<(), Error> {
    let mut file = File::open(path).map_err(Error::reading(path))?;
    file.seek(SeekFrom::Start(cursor.offset)).map_err(Error::reading(path))?;
    let mut input = BufReader::with_capacity(1 << 18, file);
    let mut line = Vec::new();
    while read_line(&mut input, &mut line).map_err(Error::reading(path))? > 0 {
        let refusal = |message: String| Error::at_line(path, cursor.lines + 1, message);
        let damage = |cause: String| {
            refusal(format!(
                "this line is damaged ({cause}); mend it, or restore the file from a copy; if it \
                 is a game's, you can delete the line, and the next run plays that game again"
            ))
        };
        if line.len() >= LONGEST_LINE_MIB << 20 {
            return Err(damage(format!("longer than the limit of {LONGEST_LINE_MIB} MiB")));
        }
        // A line with no end is the last one, even if the writer has gone on since.
        let has_end = line.ends_with(b"\n");
        if !content(&line).is_empty() {
            match Parsed::from_json(outline(&mut line)) {
                Ok(parsed) => take(parsed, cursor.offset).map_err(refusal)?,
                Err(Unreadable::Torn(_)) if !has_end => break,
                Err(Unreadable::Torn(_)) if input.fill_buf().is_ok_and(<[u8]>::is_empty) => break,
                Err(Unreadable::Torn(cause) | Unreadable::Wrong(cause)) => {
                    return Err(damage(cause));
                }
                Err(Unreadable::Newer(format)) => {
                    return Err(refusal(format!("is in format {format}; upgrade agon to read it")));
                }
            }
        }
        cursor.advance(&line);
    }
    Ok(())
}

/// Picks what is to be read of a line.
type Part = fn(&mut [u8]) -> &[u8];

fn whole(line: &mut [u8]) -> &[u8] {
    content(line)
}

/// Fetches whole games from a ledger's journal.
pub struct Games<'a> {
    path: &'a Path,
    input: BufReader<File>,
    position: u64,
    line: Vec<u8>,
}

impl<'a> Games<'a> {
    /// Opens the journal of `ledger`.
    pub fn of(ledger: &'a Ledger) -> Result<Self, Error> {
        let path = ledger.path();
        let input =
            BufReader::with_capacity(1 << 15, File::open(path).map_err(Error::reading(path))?);
        Ok(Self { path, input, position: 0, line: Vec::new() })
    }

    /// The game of `entry`, with the result of any ruling on it.
    pub fn get(&mut self, entry: &Entry) -> Result<GameRecord, Error> {
        self.game(entry, whole)
    }

    /// Like [`Games::get`], but faster: the times and evaluations of its turns may be missing.
    pub fn outline(&mut self, entry: &Entry) -> Result<GameRecord, Error> {
        self.game(entry, outline)
    }

    fn game(&mut self, entry: &Entry, part: Part) -> Result<GameRecord, Error> {
        let mut game: GameRecord = self.line_at(entry.offset(), part)?;
        if entry.reason == Reason::Ruling {
            (game.result, game.reason, game.score) = (entry.result, entry.reason, None);
        }
        Ok(game)
    }

    /// The game of `entry` as it was stored, whatever was ruled.
    pub fn as_played(&mut self, entry: &Entry) -> Result<GameRecord, Error> {
        self.line_at(entry.offset(), whole)
    }

    pub(crate) fn unrated(&mut self, place: &Place) -> Result<Unrated, Error> {
        self.line_at(place.offset, whole)
    }

    fn line_at<T: DeserializeOwned>(&mut self, offset: u64, part: Part) -> Result<T, Error> {
        let step = offset as i64 - self.position as i64;
        self.input.seek_relative(step).map_err(Error::reading(self.path))?;
        let length =
            read_line(&mut self.input, &mut self.line).map_err(Error::reading(self.path))?;
        self.position = offset + length as u64;
        serde_json::from_slice(part(&mut self.line)).map_err(|cause| {
            let message = format!("this line is damaged ({cause}); mend it, or delete it");
            Error::at_line(self.path, self.line_number(offset), message)
        })
    }

    fn line_number(&self, offset: u64) -> u64 {
        let before = File::open(self.path).map(|file| BufReader::new(file.take(offset)));
        1 + before.map_or(0, |lines| lines.split(b'\n').map_while(Result::ok).count() as u64)
    }
}
