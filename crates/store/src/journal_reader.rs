//! Reads a journal, line by line, into a [`JournalIndex`].

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use agon_model::{FileError, Problem};
use agon_tournament::{JournalIndex, JournalPosition};

use crate::{
    event_folder::JOURNAL,
    journal_line_parser::{ParsedLine, Unreadable, content, outline},
};

const LONGEST_LINE_MIB: usize = 64;

/// Reads the journal in `folder`. This is safe while a run is appending to the journal.
pub fn read_index(folder: &Path) -> Result<JournalIndex, FileError> {
    let index = read_even_if_empty(folder)?;
    if !index.has_event() {
        return Err(FileError::in_file(index.path(), "holds no event yet", "run the event first"));
    }
    Ok(index)
}

/// Like [`read_index`], but accepts a journal that holds no event yet.
pub fn read_even_if_empty(folder: &Path) -> Result<JournalIndex, FileError> {
    let mut index = JournalIndex::new(folder.join(JOURNAL));
    catch_up(&mut index).map(|()| index)
}

/// Like `read_until`, but with a limit on the length, and a faster search for the line's end.
pub(crate) fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<usize> {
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

/// Reads the lines that were appended since `index` was last updated. A torn last line, whose write
/// is unfinished or was cut short, is left unread.
pub fn catch_up(index: &mut JournalIndex) -> Result<(), FileError> {
    read_up_to(index, u64::MAX)
}

/// Like [`catch_up`], but stops at the offset `end`.
pub(crate) fn read_up_to(index: &mut JournalIndex, end: u64) -> Result<(), FileError> {
    let path = &index.path().to_owned();
    let mut file = File::open(path).map_err(FileError::reading(path))?;
    file.seek(SeekFrom::Start(index.read_to.offset)).map_err(FileError::reading(path))?;
    let mut input =
        BufReader::with_capacity(1 << 18, file.take(end.saturating_sub(index.read_to.offset)));
    let mut line = Vec::new();
    while read_line(&mut input, &mut line).map_err(FileError::reading(path))? > 0 {
        let JournalPosition { offset, lines } = index.read_to;
        let refusal = |problem: Problem| FileError::at_line(path, lines + 1, problem);
        let damage = |cause: String| {
            refusal(Problem::new(
                format!("this line is damaged ({cause})"),
                "mend it, or restore the file from a copy; if it is a game's, you can delete the \
                 line, and the next run plays that game again",
            ))
        };
        if line.len() >= LONGEST_LINE_MIB << 20 {
            return Err(damage(format!("longer than the limit of {LONGEST_LINE_MIB} MiB")));
        }
        // A line with no newline was the file's last line when it was read. It is treated as the
        // last even if the writer has appended more since.
        let has_end = line.ends_with(b"\n");
        if !content(&line).is_empty() {
            match ParsedLine::from_json(outline(&mut line)) {
                Ok(parsed) => parsed.add_to(index, offset).map_err(refusal)?,
                Err(Unreadable::Torn(_)) if !has_end => break,
                Err(Unreadable::Torn(_)) if input.fill_buf().is_ok_and(<[u8]>::is_empty) => break,
                Err(Unreadable::Torn(cause) | Unreadable::Invalid(cause)) => {
                    return Err(damage(cause));
                }
                Err(Unreadable::Newer(version)) => {
                    let cause = format!("is in format {version}");
                    return Err(refusal(Problem::new(cause, "upgrade agon to read it")));
                }
            }
        }
        index.read_to.advance(&line);
    }
    Ok(())
}
