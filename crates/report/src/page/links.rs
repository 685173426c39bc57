//! The ids and links by which a page refers to its games.

use agon_model::escape::slug;
use agon_tournament::JournalIndex;

/// The prefix that names the event in a game's id, such as `spring-cup/`. It is empty if the page
/// shows only one event.
pub fn id_prefix(index: &JournalIndex, event_count: usize) -> String {
    let folder = index.folder().file_name().unwrap_or_default().to_string_lossy();
    if event_count > 1 { slug(&folder) + "/" } else { String::new() }
}

/// A link that shows the game `id` on the board, perhaps after a certain `turn`.
pub fn game_link(id: &str, turn: Option<usize>) -> String {
    let mut link = form_urlencoded::Serializer::for_suffix(String::from("#"), 1);
    link.append_pair("game", id).extend_pairs(turn.map(|turn| ("turn", turn.to_string())));
    link.finish()
}

/// A link that filters the list of games to those of `engine`, and to those against `opponent` if
/// one is given.
pub fn games_link(engine: &str, opponent: Option<&str>) -> String {
    let mut link = form_urlencoded::Serializer::for_suffix(String::from("#"), 1);
    link.append_pair("engine", engine).extend_pairs(opponent.map(|name| ("opponent", name)));
    link.finish()
}
