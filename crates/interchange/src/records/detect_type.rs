//! Recognises a record file's type by its content.

use super::{botzone, championship, draft::Draft, pgn, sgf_family, typed_moves};

/// The functions that recognise and read one file type.
struct FileReader {
    /// Finds the offset of the first text that looks like this file type.
    find: fn(&str) -> Option<usize>,
    read: ReadDrafts,
}

/// A function that reads a file's text, and calls the callback with a draft of each game.
pub type ReadDrafts = fn(&str, &mut dyn FnMut(Draft));

const READERS: [FileReader; 4] = [
    FileReader { find: pgn::find, read: pgn::read },
    FileReader { find: sgf_family::find, read: sgf_family::read },
    FileReader { find: championship::find, read: championship::read },
    FileReader { find: botzone::find, read: botzone::read },
];

/// Chooses the reader for `text`. Text of no known file type is read as a typed list of moves.
pub fn reader_for(text: &str) -> ReadDrafts {
    // If several file types match, the earliest match decides, because a later match may be inside
    // a name or a comment.
    let found = READERS.iter().filter_map(|reader| Some(((reader.find)(text)?, reader.read)));
    found.min_by_key(|(at, _)| *at).map_or(typed_moves::read as ReadDrafts, |(_, read)| read)
}
