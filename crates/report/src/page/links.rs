//! The ids and links by which a page refers to its games.

use agon_model::escape::slug;
use agon_tournament::JournalIndex;

/// What stands before a game's id, to name its event, on a page that shows this many `events`.
pub fn id_prefix(index: &JournalIndex, events: usize) -> String {
    let folder = index.folder().file_name().unwrap_or_default().to_string_lossy();
    if events > 1 { slug(&folder) + "/" } else { String::new() }
}

/// The link to the games of `engine`, or only those against `opponent`.
pub fn games_link(engine: &str, opponent: Option<&str>) -> String {
    let mut link = form_urlencoded::Serializer::for_suffix(String::from("#"), 1);
    link.append_pair("engine", engine).extend_pairs(opponent.map(|name| ("opponent", name)));
    link.finish()
}
