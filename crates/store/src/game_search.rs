//! Finds a game by its id, or by a part of it.

use std::path::Path;

use agon_model::{FileError, escape::slug};
use agon_tournament::{GameSummary, JournalIndex};

/// The game whose id is `text`, or else the only one whose id contains it.
pub fn find_game<'a>(index: &'a JournalIndex, text: &str) -> Result<&'a GameSummary, FileError> {
    let id = |game: &GameSummary| index.id(game.key).to_string();
    // An id escapes the spaces and punctuation in a name, but people type names unescaped.
    let escaped = Vec::from_iter(text.split('~').map(slug)).join("~");
    let fits = |id: String| id.contains(text) || id.contains(&escaped);
    let found: Vec<&GameSummary> = index.games().iter().filter(|game| fits(id(game))).collect();
    match (found.iter().find(|game| [text, &escaped].contains(&&*id(game))), &found[..]) {
        (Some(game), _) | (None, [game]) => Ok(game),
        (None, []) => Err(no_such_game(index.folder(), text)),
        (None, [first, second, ..]) => {
            let (count, first, second) = (found.len(), id(first), id(second));
            let cause = format!("`{text}` fits {count} games, such as {first} and {second}");
            Err(FileError::in_file(index.folder(), cause, "give more of the id"))
        }
    }
}

/// Finds the one event in `indexes` that has a game whose id contains `text`. It is an error if no
/// event or several events do. `source` is the path that errors name.
pub fn find_event_with_game<'a>(
    indexes: &'a [JournalIndex],
    text: &str,
    source: &Path,
) -> Result<&'a JournalIndex, FileError> {
    let has_game = |index: &&JournalIndex| {
        index.games().iter().any(|game| index.id(game.key).to_string().contains(text))
    };
    match Vec::from_iter(indexes.iter().filter(has_game))[..] {
        [only] => Ok(only),
        [] if indexes.is_empty() => {
            Err(FileError::in_file(source, "holds results but no moves", "give an event's folder"))
        }
        [] => Err(no_such_game(source, text)),
        [first, second, ..] => {
            let [first, second] = [first, second].map(|index| index.folder().display());
            let cause = format!("`{text}` fits games in {first} and in {second}");
            Err(FileError::in_file(source, cause, "give one event's folder"))
        }
    }
}

fn no_such_game(path: &Path, text: &str) -> FileError {
    FileError::in_file(path, format!("has no game `{text}`"), "games.csv lists the ids")
}
