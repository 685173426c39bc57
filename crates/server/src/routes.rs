//! Answers each of the server's routes: the page, the running games, and a game's replay.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use agon_model::digest;
use agon_report::page::{Replay, ReplayBuilder, ReplayState, id_prefix, served_page};
use agon_store::GameReader;
use agon_tournament::{GameSummary, JournalIndex};
use serde_json::{Value, json};

use crate::{
    feed::{Feed, LiveGame},
    feed_socket::ask_run,
    http::Response,
    source_watcher::SourceWatcher,
};

/// However many browsers poll, the files and the run are asked no more often than this.
const REFRESH_EVERY: Duration = Duration::from_millis(100);
/// After making the page, the server waits this many times as long before it makes it again, to
/// leave the cores to the engines.
const REST_FACTOR: u32 = 10;
const MOST_BOARDS: usize = 24;

pub struct Site {
    watcher: SourceWatcher,
    name: String,
    /// The feed of a run in this process. Any other is asked through its socket.
    feed: Option<Arc<Feed>>,
    warn: fn(&str),
    replays: ReplayBuilder,
    /// The running games, each with the number of its event.
    running: Vec<(usize, LiveGame)>,
    is_playing: bool,
    pub refreshed: Option<Instant>,
    page: Arc<str>,
    /// A digest of `page`, by which a browser sees that it has an old one.
    version: String,
    is_stale: bool,
    rests_until: Instant,
}

impl Site {
    pub fn new(
        watcher: SourceWatcher,
        name: String,
        feed: Option<Arc<Feed>>,
        warn: fn(&str),
    ) -> Self {
        Self {
            watcher,
            name,
            feed,
            warn,
            replays: ReplayBuilder::default(),
            running: Vec::new(),
            is_playing: false,
            refreshed: None,
            page: "".into(),
            version: String::new(),
            is_stale: true,
            rests_until: Instant::now(),
        }
    }

    /// Forgets the run in this process, so that the next request reads its last games from the
    /// journal.
    pub fn end_run(&mut self) {
        (self.feed, self.refreshed, self.rests_until) = (None, None, Instant::now());
    }

    pub fn answer(&mut self, target: &str) -> Response {
        if self.refreshed.is_none_or(|refreshed| refreshed.elapsed() >= REFRESH_EVERY) {
            self.refresh();
        }
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let id = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == "id");
        match (path, id) {
            ("/", _) => Response::html(Arc::clone(&self.page)),
            ("/live.json", _) => Response::json(&self.live()),
            ("/game.json", Some((_, id))) => Response::json(&self.game(&id)),
            _ => Response::refusal("404 Not Found", "There is no such page."),
        }
    }

    fn refresh(&mut self) {
        match self.watcher.catch_up() {
            Ok(is_new) => self.is_stale |= is_new,
            Err(error) => (self.warn)(&format!("the page is not up to date: {error}")),
        }
        (self.running, self.is_playing) = (Vec::new(), false);
        for (event, index) in self.watcher.source.indexes().iter().enumerate() {
            let own = self.feed.as_ref().map(|feed| feed.games());
            if let Some(games) = own.or_else(|| ask_run(index.folder())) {
                self.running.extend(unfinished(games, index).map(|game| (event, game)));
                self.is_playing = true;
            }
        }
        let refreshed = Instant::now();
        if self.is_stale && refreshed >= self.rests_until {
            self.page = served_page(&mut self.watcher.source, &self.name).into();
            (self.version, self.is_stale) = (digest([&*self.page]), false);
            self.rests_until = Instant::now() + refreshed.elapsed() * REST_FACTOR;
        }
        self.refreshed = Some(refreshed);
    }

    fn live(&mut self) -> Value {
        let board = |at: usize| self.replay_running(at, true);
        let boards = Vec::from_iter((0..MOST_BOARDS).filter_map(board));
        json!({
            "version": self.version,
            "playing": self.is_playing,
            "running": self.running.len(),
            "boards": boards,
        })
    }

    fn replay_running(&mut self, at: usize, only_now: bool) -> Option<Replay> {
        let (event, game) = self.running.get(at)?;
        let indexes = self.watcher.source.indexes();
        let (name, prefix) =
            (indexes[*event].event().game, id_prefix(&indexes[*event], indexes.len()));
        let since = self.refreshed.map_or(0, |refreshed| refreshed.elapsed().as_millis() as u64);
        let thinking = game.thinking.saturating_add(since);
        let state = ReplayState::Running { clocks: game.clocks, thinking };
        self.replays.build(game.moves(), name, &prefix, state, only_now).ok()
    }

    /// The replay of a game, running or stored, if there is one.
    fn game(&mut self, id: &str) -> Option<Replay> {
        let indexes = self.watcher.source.indexes();
        let (event, prefix, id) = indexes.iter().enumerate().find_map(|(event, index)| {
            let prefix = id_prefix(index, indexes.len());
            id.strip_prefix(&prefix).map(|id| (event, prefix, id))
        })?;
        let is_it =
            |(of, running): &(usize, LiveGame)| *of == event && running.id.to_string() == id;
        if let Some(at) = self.running.iter().position(is_it) {
            return self.replay_running(at, false);
        }
        let (index, pair) = (&indexes[event], id.rsplit('~').next()?.parse::<u32>().ok()?);
        let is_it = |summary: &&GameSummary| {
            summary.key.pair == pair && index.id(summary.key).to_string() == id
        };
        let game = GameReader::of(index).ok()?.get(index.games().iter().find(is_it)?).ok()?;
        self.replays.of_record(&game, index.event().game, &prefix).ok()
    }
}

/// Those of `games` that are not in the journal yet.
fn unfinished(games: Vec<LiveGame>, index: &JournalIndex) -> impl Iterator<Item = LiveGame> {
    let mut keys: HashSet<_> = games.iter().filter_map(|it| index.key(&it.id)).collect();
    for summary in index.games() {
        keys.remove(&summary.key);
    }
    games.into_iter().filter(move |it| index.key(&it.id).is_some_and(|key| keys.contains(&key)))
}
