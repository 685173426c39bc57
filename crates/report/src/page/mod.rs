//! The page: one HTML file with the tables, a list of games and a board.
//!
//! Rust works out every figure and every picture. The templates, styles and scripts in `web/` only
//! lay them out.

mod assets;
mod axis;
mod bracket;
mod forfeits;
mod heading;
mod history;
mod list;
mod ratings;
pub(crate) mod replay;
mod selection;
mod standings;
mod trial;

use std::path::Path;

use agon_record::{Error, Source, Tally};
pub(crate) use assets::policy;
pub(crate) use list::prefix;
use serde_json::{Value, json};

use self::list::List;

/// The replays fill a report up to this many bytes, so that it can be mailed and opens at once.
const REPORT_BYTES: usize = 6_000_000;

/// A page that needs nothing else.
pub struct Report {
    /// The file's contents.
    pub html: String,
    /// The games in its tables.
    pub games: usize,
    /// The games that it can replay.
    pub replays: usize,
    /// Why a game that it had room for cannot be replayed.
    pub warnings: Vec<String>,
}

/// The report on `source`, which is called `name` unless it is one event. `source` is left as it was.
pub fn report(source: &mut Source, name: &str) -> Result<Report, Error> {
    let history = history::chart(source);
    let tallies: Vec<Tally> = source.ledgers().iter().map(Tally::of).collect();
    let (view, list) = view(source, &tallies, name, history);
    let room = REPORT_BYTES.saturating_sub(assets::render(&view, &list.json, "", false).len());
    let chosen = selection::replays(&list.games, source.ledgers(), room)?;
    Ok(Report {
        html: assets::render(&view, &list.json, &chosen.lines, false),
        games: list.total,
        replays: chosen.count,
        warnings: chosen.warnings,
    })
}

/// What to call the source at `path`.
pub fn name_of(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// The page that a server sends. It asks that server for each game.
pub(crate) fn served(source: &mut Source, name: &str) -> String {
    let history = history::chart(source);
    let tallies: Vec<Tally> = source.ledgers().iter().map(Tally::of).collect();
    let (view, list) = view(source, &tallies, name, history);
    assets::render(&view, &list.json, "", true)
}

fn view<'a>(
    source: &Source,
    tallies: &[Tally<'a>],
    name: &str,
    history: Option<Value>,
) -> (Value, List<'a>) {
    let (results, rules) = source.for_standings();
    let rows = agon_rating::standings(&results, &rules);
    let only = if let [only] = tallies { Some(only) } else { None };
    let list = List::of(tallies, &results);
    let view = json!({
        "heading": heading::of(tallies, &results, name),
        "trial": only.and_then(trial::chart),
        "bracket": only.and_then(bracket::of),
        "standings": standings::table(&rows, only),
        "crosstable": standings::crosstable(&rows, &results),
        "ratings": ratings::plot(source),
        "history": history,
        "forfeits": forfeits::of(tallies),
        "has_moves": !tallies.is_empty(),
    });
    (view, list)
}

/// The link to the games of `engine`, or only those against `opponent`.
fn games_link(engine: &str, opponent: Option<&str>) -> String {
    let mut link = form_urlencoded::Serializer::for_suffix(String::from("#"), 1);
    link.append_pair("engine", engine).extend_pairs(opponent.map(|name| ("opponent", name)));
    link.finish()
}
