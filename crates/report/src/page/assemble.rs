//! Puts the sections of a page together, for a report file or for the server.

use std::path::Path;

use agon_model::FileError;
use agon_store::Source;
use agon_tournament::{EventState, format::view::Figure};
use serde_json::{Value, json};

use super::{
    assets, bracket_chart::bracket_chart, forfeits, game_list::GameList, heading,
    path_chart::path_chart, rating_history, ratings, replay_selection, standings,
};

/// Replays are added until a report has this many bytes, so that it can be mailed and opens at
/// once.
const REPORT_BYTES: usize = 6_000_000;

/// A report: one page that needs no server.
pub struct ReportFile {
    /// The file's contents.
    pub html: String,
    /// How many games its tables count.
    pub games: usize,
    /// How many games it can replay.
    pub replays: usize,
    /// Why a game that it had room for cannot be replayed.
    pub warnings: Vec<String>,
}

/// The report on `source`. Its title is `name`, unless it holds one event. `source` is changed only
/// during the call.
pub fn report_file(source: &mut Source, name: &str) -> Result<ReportFile, FileError> {
    let rating_history = rating_history::chart(source);
    let states: Vec<EventState> = source.indexes().iter().map(EventState::of).collect();
    let (view, list) = view(source, &states, name, rating_history);
    let room = REPORT_BYTES.saturating_sub(assets::render(&view, &list.json, "", false).len());
    let chosen = replay_selection::replays(&list.games, source.indexes(), room)?;
    Ok(ReportFile {
        html: assets::render(&view, &list.json, &chosen.lines, false),
        games: list.total,
        replays: chosen.count,
        warnings: chosen.warnings,
    })
}

/// What to call the source at `path`.
pub fn source_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// The page that a server sends. It asks that server for each game.
pub fn served_page(source: &mut Source, name: &str) -> String {
    let rating_history = rating_history::chart(source);
    let states: Vec<EventState> = source.indexes().iter().map(EventState::of).collect();
    let (view, list) = view(source, &states, name, rating_history);
    assets::render(&view, &list.json, "", true)
}

fn view<'a>(
    source: &Source,
    states: &[EventState<'a>],
    name: &str,
    rating_history: Option<Value>,
) -> (Value, GameList<'a>) {
    let (results, rules) = source.for_standings();
    let rows = agon_rating::standings(&results, &rules);
    let only = if let [only] = states { Some(only) } else { None };
    let list = GameList::of(states, &results);
    let format_view = only.map(EventState::view).unwrap_or_default();
    let (mut bracket, mut path) = (None, None);
    match &format_view.figure {
        Some(Figure::Bracket(figure)) => bracket = bracket_chart(figure),
        Some(Figure::BoundedPath(figure)) => path = Some(path_chart(figure)),
        None => {}
    }
    let view = json!({
        "heading": heading::of(states, &results, name),
        "path": path,
        "bracket": bracket,
        "standings": standings::table(&rows, only, &format_view.notes),
        "crosstable": standings::crosstable(&rows, &results),
        "ratings": ratings::plot(source),
        "history": rating_history,
        "forfeits": forfeits::of(states),
        "has_moves": !states.is_empty(),
    });
    (view, list)
}
