//! Puts the sections of a page together, for a report file or for the server.

use std::{path::Path, slice};

use agon_model::FileError;
use agon_store::{CombinedGames, Source};
use agon_tournament::{
    EventState,
    format::{properties_of, view::Figure},
};
use serde_json::{Value, json};

use super::{
    assets, bracket_chart::bracket_chart, crosstable::crosstable, forfeits, game_list::GameList,
    heading, rating_history, ratings, replay_selection, rounds, sprt_chart::sprt_chart, standings,
};
use crate::words;

/// Replays are added to a report only while it stays within this size, so that the file can be
/// emailed and opens quickly.
pub(super) const MAX_REPORT_BYTES: usize = 6_000_000;

const PAGE: &str = "report.html";

/// A report: one page that needs no server.
pub struct ReportFile {
    /// The file's contents.
    pub html: String,
    /// How many games its tables count.
    pub games: usize,
    /// How many games it can replay.
    pub replays: usize,
    /// A message for each game that was chosen for a replay, but whose moves could not be replayed.
    pub warnings: Vec<String>,
}

/// Makes the report on `source`. The title is the event's name if `source` has exactly one event,
/// and otherwise `name`.
pub fn report_file(source: &Source, name: &str) -> Result<ReportFile, FileError> {
    let (view, list) = view(source, name);
    let room =
        MAX_REPORT_BYTES.saturating_sub(assets::render(PAGE, &view, &list.json, "", false).len());
    let chosen = replay_selection::replays(&list.games, source.indexes(), room, &|_| {})?;
    Ok(ReportFile {
        html: assets::render(PAGE, &view, &list.json, &chosen.lines, false),
        games: list.total,
        replays: chosen.count,
        warnings: chosen.warnings,
    })
}

/// A title for the source at `path`: the name of the folder, or of the file without its extension.
pub fn source_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// The page that the live server sends. It contains no replays, because its script fetches each
/// game from the server.
pub fn served_page(source: &Source, name: &str) -> String {
    let (view, list) = view(source, name);
    assets::render(PAGE, &view, &list.json, "", true)
}

/// The data that the templates display, and the list of games.
fn view<'a>(source: &'a Source, name: &str) -> (Value, GameList<'a>) {
    let games = CombinedGames::of(slice::from_ref(source));
    let (states, single_event, table) = (&games.states, games.single_event(), games.standings());
    let list = GameList::of(&games, &table.results, source.has_colours());
    let has_own_rating =
        single_event.is_some_and(|it| properties_of(it.index.event()).has_own_rating);
    let format_view = single_event.map(EventState::view).unwrap_or_default();
    let (mut bracket, mut path) = (None, None);
    match &format_view.figure {
        Some(Figure::Bracket(figure)) => bracket = bracket_chart(figure),
        Some(Figure::BoundedPath(figure)) => path = Some(sprt_chart(figure)),
        None => {}
    }
    let view = json!({
        "heading": heading::of(states, &table.results, name, source.has_colours()),
        "path": path,
        "bracket": bracket,
        "rounds": single_event.and_then(rounds::of),
        "names_title": words::names_title(games.may_have_people()),
        "standings": standings::table(&table, single_event, &format_view.notes),
        "crosstable": crosstable(&table.rows, &table.results),
        "ratings": (!has_own_rating).then(|| ratings::plot(&games)),
        "history": rating_history::chart(&games),
        "forfeits": forfeits::of(states, None),
        "has_colours": source.has_colours(),
        "has_moves": !states.is_empty(),
    });
    (view, list)
}
