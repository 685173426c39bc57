//! Finds a game by its id, or by a part of it.

use std::{collections::BTreeMap, path::Path};

use agon_model::{FileError, escape::slug, normalize_name};
use agon_tournament::{GameKey, GameSummary, JournalIndex};

/// The game in `indexes` whose id is `text`, or else the only one whose id contains it. `source` is
/// the path that errors name.
pub fn find_game<'a>(
    indexes: &'a [JournalIndex],
    text: &str,
    source: &Path,
) -> Result<(&'a JournalIndex, &'a GameSummary), FileError> {
    let games = indexes.iter().flat_map(|index| index.games().iter().map(move |it| (index, it)));
    if indexes.is_empty() {
        let remedy = "give an event's folder";
        return Err(FileError::in_file(source, "holds results but no moves", remedy));
    }
    find_among(games, text, source, ["game", "games.csv lists the ids"])
}

/// Like [`find_game`], among the games of `index` that have a ruling to take back.
pub fn find_ruled_game(index: &JournalIndex, text: &str) -> Result<GameKey, FileError> {
    let games = BTreeMap::from_iter(index.games_before_rulings().map(|(_, it)| (it.key, it)));
    let absent = ["ruling in force on a game", "to take away its result, use --replay"];
    let found = find_among(games.into_values().map(|it| (index, it)), text, index.folder(), absent);
    found.map(|(_, game)| game.key)
}

/// `sought` and `remedy` word the error if nothing is found.
fn find_among<'a>(
    games: impl Iterator<Item = (&'a JournalIndex, &'a GameSummary)>,
    text: &str,
    source: &Path,
    [sought, remedy]: [&str; 2],
) -> Result<(&'a JournalIndex, &'a GameSummary), FileError> {
    // An id escapes the spaces and punctuation in a name, but people type names unescaped.
    let escaped = Vec::from_iter(text.split('~').map(|name| slug(&normalize_name(name)))).join("~");
    let parts = [text, &escaped];
    let lower_case = parts.map(str::to_lowercase);
    let fits = |id: &str| lower_case.iter().any(|part| has_part(id, part));
    let mut found = Vec::from_iter(
        games
            .map(|(index, game)| (index.id(game.key).to_string(), index, game))
            .filter(|(id, ..)| fits(&id.to_lowercase())),
    );
    // Letter case matters only where it tells games apart.
    let has_case = |id: &str| parts.iter().any(|part| has_part(id, part));
    if found.iter().any(|(id, ..)| has_case(id)) {
        found.retain(|(id, ..)| has_case(id));
    }
    let is_exact = |id: &str| id == text || id == escaped;
    if found.iter().any(|(id, ..)| is_exact(id)) {
        found.retain(|(id, ..)| is_exact(id));
    }
    // If two journal lines hold the same game, the earlier line counts.
    found.dedup_by(|a, b| a.0 == b.0 && a.1.path() == b.1.path());

    let (cause, remedy) = match &found[..] {
        [(_, index, game)] => return Ok((index, game)),
        [] => (format!("has no {sought} `{text}`"), remedy),
        [(_, first, _), .., (_, last, _)] if first.path() != last.path() => {
            let [first, last] = [first, last].map(|index| index.folder().display());
            (format!("`{text}` fits games in {first} and in {last}"), "give one event's folder")
        }
        [(first, ..), (second, ..), ..] => {
            let count = found.len();
            (
                format!("`{text}` fits {count} games, such as {first} and {second}"),
                "give more of the id",
            )
        }
    };
    Err(FileError::in_file(source, cause, remedy))
}

/// Whether `id` contains `part`. A part that gives a pair's number must give all of it, so that
/// `a~b~1` is never taken for `a~b~15`.
fn has_part(id: &str, part: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let ends_in_number = part.rsplit_once('~').is_some_and(|(_, last)| is_number(last));
    id.match_indices(part).any(|(at, _)| !ends_in_number || !is_number(&id[at + part.len()..]))
}
