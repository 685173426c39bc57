//! What the server has: the page, the running games, and each game's replay.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use agon_record::{Entry, Games, Ledger};
use serde_json::{Value, json};

use super::{
    feed::{Feed, Running},
    follower::Follower,
    http::Response,
    socket,
};
use crate::page::{
    self, prefix,
    replay::{Painter, Replay, State},
};

/// However many browsers poll, the files and the run are asked no more often than this.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// After making the page, the server rests this many times as long: the engines need the cores.
const REST_FACTOR: u32 = 10;
const MOST_BOARDS: usize = 24;

pub struct Site {
    follower: Follower,
    name: String,
    /// The feed of a run in this process. Any other is asked through its socket.
    feed: Option<Arc<Feed>>,
    warn: fn(&str),
    painter: Painter,
    /// The running games, each with the number of its event.
    running: Vec<(usize, Running)>,
    is_playing: bool,
    pub looked: Option<Instant>,
    page: Arc<str>,
    /// A digest of `page`, by which a browser sees that it has an old one.
    version: String,
    is_stale: bool,
    rests_until: Instant,
}

impl Site {
    pub fn new(follower: Follower, name: String, feed: Option<Arc<Feed>>, warn: fn(&str)) -> Self {
        Self {
            follower,
            name,
            feed,
            warn,
            painter: Painter::default(),
            running: Vec::new(),
            is_playing: false,
            looked: None,
            page: "".into(),
            version: String::new(),
            is_stale: true,
            rests_until: Instant::now(),
        }
    }

    /// Forgets the run in this process, and lets the next request see its last game.
    pub fn end_run(&mut self) {
        (self.feed, self.looked, self.rests_until) = (None, None, Instant::now());
    }

    pub fn answer(&mut self, target: &str) -> Response {
        if self.looked.is_none_or(|looked| looked.elapsed() >= LOOK_EVERY) {
            self.look();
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

    fn look(&mut self) {
        match self.follower.catch_up() {
            Ok(is_new) => self.is_stale |= is_new,
            Err(error) => (self.warn)(&format!("the page is not up to date: {error}")),
        }
        (self.running, self.is_playing) = (Vec::new(), false);
        for (event, ledger) in self.follower.source.ledgers().iter().enumerate() {
            let own = self.feed.as_ref().map(|feed| feed.games());
            if let Some(games) = own.or_else(|| socket::ask(ledger.folder())) {
                self.running.extend(unfinished(games, ledger).map(|game| (event, game)));
                self.is_playing = true;
            }
        }
        let looked = Instant::now();
        if self.is_stale && looked >= self.rests_until {
            self.page = page::served(&mut self.follower.source, &self.name).into();
            (self.version, self.is_stale) = (agon_record::digest([&*self.page]), false);
            self.rests_until = Instant::now() + looked.elapsed() * REST_FACTOR;
        }
        self.looked = Some(looked);
    }

    fn live(&mut self) -> Value {
        let board = |index: usize| self.replay_running(index, true);
        let boards = Vec::from_iter((0..MOST_BOARDS).filter_map(board));
        json!({
            "version": self.version,
            "playing": self.is_playing,
            "running": self.running.len(),
            "boards": boards,
        })
    }

    fn replay_running(&mut self, index: usize, only_now: bool) -> Option<Replay> {
        let (event, Running { game, clocks, thinking }) = self.running.get(index)?;
        let ledgers = self.follower.source.ledgers();
        let (name, prefix) =
            (ledgers[*event].event().game, prefix(&ledgers[*event], ledgers.len()));
        let first = if only_now { game.turns() } else { 0 };
        let mut replay = self.painter.replay_from(first, game, name, &prefix).ok()?;
        let since = self.looked.map_or(0, |looked| looked.elapsed().as_millis() as u64);
        replay.state = State::Running { clocks: *clocks, thinking: thinking.saturating_add(since) };
        Some(replay)
    }

    /// The replay of a game, running or stored, if there is one.
    fn game(&mut self, id: &str) -> Option<Replay> {
        let ledgers = self.follower.source.ledgers();
        let (event, prefix, id) = ledgers.iter().enumerate().find_map(|(event, ledger)| {
            let prefix = prefix(ledger, ledgers.len());
            id.strip_prefix(&prefix).map(|id| (event, prefix, id))
        })?;
        let is_it =
            |(of, running): &(usize, Running)| *of == event && running.game.id.to_string() == id;
        if let Some(index) = self.running.iter().position(is_it) {
            return self.replay_running(index, false);
        }
        let (ledger, pair) = (&ledgers[event], id.rsplit('~').next()?.parse::<u32>().ok()?);
        let is_it =
            |entry: &&Entry| entry.key.pair == pair && ledger.id(entry.key).to_string() == id;
        let game = Games::of(ledger).ok()?.get(ledger.entries().iter().find(is_it)?).ok()?;
        self.painter.replay(&game, ledger.event().game, &prefix).ok()
    }
}

/// Those of `games` that are not in the journal yet.
fn unfinished(games: Vec<Running>, ledger: &Ledger) -> impl Iterator<Item = Running> {
    let mut keys: HashSet<_> = games.iter().filter_map(|it| ledger.key(&it.game.id)).collect();
    for entry in ledger.entries() {
        keys.remove(&entry.key);
    }
    games
        .into_iter()
        .filter(move |it| ledger.key(&it.game.id).is_some_and(|key| keys.contains(&key)))
}
