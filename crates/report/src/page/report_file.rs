//! Puts the pages of a source, and as many replays as fit, into one file that needs no server.

use std::io::Write;

use agon_model::FileError;
use agon_store::{Catalog, Source, read_with_cache};
use agon_tournament::EventState;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::DeflateEncoder};

use super::{
    content::{Page, PageKey},
    document::Document,
    event_pages::EventPages,
    folder_pages::FolderPages,
    game_list::{MAX_ROWS, rows_each},
    links::id_prefix,
    replay_selection::ChosenReplays,
    state::RunState,
};

/// Replays are added to a report only while it stays within this size, so that the file can be
/// emailed and opens quickly.
pub(super) const MAX_REPORT_BYTES: usize = 6_000_000;
/// Replays get this much even if the pages have left less.
const LEAST_REPLAY_BYTES: usize = 1_000_000;
/// An event that gets any replay gets room for a pair of long games.
const LEAST_EVENT_BYTES: usize = 20_000;
/// The most pages of players in events, and the most of players across a folder.
const MAX_PLAYER_PAGES: usize = 1000;

/// A report: one file that needs no server.
pub struct ReportFile {
    /// The file's contents.
    pub html: String,
    /// How many games with moves its tables count.
    pub games: usize,
    /// How many games it can replay.
    pub replays: usize,
    /// A message for each game that was chosen for a replay, but whose moves could not be replayed.
    pub warnings: Vec<String>,
}

/// The pages besides the first. They are much alike, so each is stored compressed.
#[derive(Default)]
struct OtherPages {
    pages: Vec<(PageKey, String)>,
    player_pages: usize,
}

impl OtherPages {
    fn add(&mut self, event: Option<&str>, player: Option<&str>, all_games: bool, page: &Page) {
        let mut packed = DeflateEncoder::new(Vec::new(), Compression::default());
        let packed = packed.write_all(page.json().as_bytes()).and_then(|()| packed.finish());
        let key =
            PageKey { event: event.map(String::from), player: player.map(String::from), all_games };
        self.pages.push((key, BASE64_STANDARD.encode(packed.expect("a Vec takes any bytes"))));
    }

    /// Adds the pages of the players of `event` if there is room for all, and returns its own page.
    fn add_players(&mut self, mut event: EventPages, key: Option<&str>, most_rows: usize) -> Page {
        if self.player_pages + event.players().len() > MAX_PLAYER_PAGES {
            event.without_player_pages();
        } else {
            let names = Vec::from_iter(event.players());
            self.player_pages += names.len();
            for (name, page) in names.iter().zip(event.player_pages(&names, 2 * most_rows)) {
                self.add(key, Some(name), false, &page);
            }
        }
        event.page(RunState::Unknown, most_rows)
    }

    /// Makes the file. `choose` gets the bytes that are left for replays.
    fn into_file(
        self,
        first: &Page,
        oldest_event: Option<&str>,
        games: usize,
        choose: impl FnOnce(usize) -> Result<ChosenReplays, FileError>,
    ) -> Result<ReportFile, FileError> {
        let pages = &serde_json::to_string(&self.pages).unwrap_or_default();
        let document = Document { oldest_event, pages, ..Document::default() };
        let room = MAX_REPORT_BYTES.saturating_sub(document.render(first).len());
        let ChosenReplays { lines, count, warnings } = choose(room.max(LEAST_REPLAY_BYTES))?;
        let html = Document { replays: &lines, ..document }.render(first);
        Ok(ReportFile { html, games, replays: count, warnings })
    }
}

/// The report on one event, or on a file of results, which has the title `name`.
pub fn source_report(source: &Source, name: &str) -> Result<ReportFile, FileError> {
    let (event, mut others) = (EventPages::of(source, name, None), OtherPages::default());
    let counted = event.state().map_or(Vec::new(), |state| state.games.clone());
    let first = others.add_players(event, None, MAX_ROWS);
    others.into_file(&first, None, counted.len(), |room| {
        let (mut chosen, listed) =
            (ChosenReplays::default(), &counted[..counted.len().min(MAX_ROWS)]);
        source.indexes().iter().try_for_each(|it| chosen.add(it, "", listed, room, &|_| {}))?;
        Ok(chosen)
    })
}

/// The report on a folder, whose events `catalog` has read. It has the title `name`.
pub fn folder_report(catalog: &Catalog, name: &str) -> Result<ReportFile, FileError> {
    let (events, mut others) = (catalog.events(), OtherPages::default());
    let sizes = events.iter().map(|event| event.summary.games());
    let most_rows = rows_each(sizes.clone(), 2 * MAX_ROWS);
    for event in events.iter().rev() {
        let (source, key) = (Source::Events(vec![read_with_cache(event.folder)?]), Some(event.key));
        let page = others.add_players(EventPages::of(&source, name, key), key, most_rows);
        others.add(key, None, false, &page);
    }
    let folder = FolderPages::of(catalog, name);
    others.add(None, None, true, &folder.all_games(MAX_ROWS));
    let players = folder.players();
    let names = Vec::from_iter(players.iter().take(MAX_PLAYER_PAGES).map(String::as_str));
    for (name, page) in names.iter().zip(folder.player_pages(&names, 2 * MAX_ROWS)) {
        page.iter().for_each(|page| others.add(None, Some(name), false, page));
    }

    let index = folder.index(&|_| RunState::Unknown);
    others.into_file(&index, Some(catalog.oldest_key()), sizes.clone().sum(), |room| {
        let mut chosen = ChosenReplays::default();
        let mut rows_left: usize = sizes.map(|size| size.min(most_rows)).sum();
        for event in events.iter().rev().filter(|event| event.summary.games() > 0) {
            let (left, rows) = (room - chosen.lines.len(), event.summary.games().min(most_rows));
            if left < LEAST_EVENT_BYTES {
                break;
            }
            // Games differ in size, so an event may take twice its share.
            let share = (2.0 * left as f64 * rows as f64 / rows_left as f64) as usize;
            let (index, prefix) = (read_with_cache(event.folder)?, id_prefix(Some(event.key)));
            let mut games = EventState::of(&index).games;
            games.truncate(rows);
            chosen.add(&index, &prefix, &games, share.clamp(LEAST_EVENT_BYTES, left), &|_| {})?;
            rows_left -= rows;
        }
        Ok(chosen)
    })
}
