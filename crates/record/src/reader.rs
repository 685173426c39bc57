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
    line::{Parsed, Unreadable},
};

const LONGEST_LINE_MIB: u64 = 64;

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

fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<usize> {
    line.clear();
    input.take(LONGEST_LINE_MIB << 20).read_until(b'\n', line)
}

/// A line without what an editor may have put around it.
fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line).trim_ascii()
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
                "this line is damaged ({cause}); restore the file from a copy, or delete the line: \
                 if it held a game, the next run plays that game again"
            ))
        };
        if line.len() as u64 == LONGEST_LINE_MIB << 20 {
            return Err(damage(format!("longer than the limit of {LONGEST_LINE_MIB} MiB")));
        }
        if !content(&line).is_empty() {
            match Parsed::from_json(content(&line)) {
                Ok(parsed) => take(parsed, cursor.offset).map_err(refusal)?,
                // A line with no end is the last one even if the writer has gone on since.
                Err(_) if !line.ends_with(b"\n") && !is_json(&line) => break,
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

fn is_json(line: &[u8]) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(content(line)).is_ok()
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
        let input = BufReader::new(File::open(path).map_err(Error::reading(path))?);
        Ok(Self { path, input, position: 0, line: Vec::new() })
    }

    /// The game of `entry`, with the result of any ruling on it.
    pub fn get(&mut self, entry: &Entry) -> Result<GameRecord, Error> {
        let mut game: GameRecord = self.line_at(entry.offset)?;
        if entry.reason == Reason::Ruling {
            (game.result, game.reason, game.score) = (entry.result, entry.reason, None);
        }
        Ok(game)
    }

    pub(crate) fn unrated(&mut self, place: &Place) -> Result<Unrated, Error> {
        self.line_at(place.offset)
    }

    fn line_at<T: DeserializeOwned>(&mut self, offset: u64) -> Result<T, Error> {
        let step = offset as i64 - self.position as i64;
        self.input.seek_relative(step).map_err(Error::reading(self.path))?;
        let length =
            read_line(&mut self.input, &mut self.line).map_err(Error::reading(self.path))?;
        self.position = offset + length as u64;
        serde_json::from_slice(content(&self.line)).map_err(|cause| {
            let message = format!("this line is damaged ({cause}); mend it, or delete it");
            Error::at_line(self.path, self.line_number(offset), message)
        })
    }

    fn line_number(&self, offset: u64) -> u64 {
        let before = File::open(self.path).map(|file| BufReader::new(file.take(offset)));
        1 + before.map_or(0, |lines| lines.split(b'\n').map_while(Result::ok).count() as u64)
    }
}
