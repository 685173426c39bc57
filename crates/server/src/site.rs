//! Finds the page, the running games or the replay that a request asks for, in an event or in a
//! folder of them.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use agon_model::FileError;
use agon_report::page::{
    EventPages, FolderPages, MAX_ROWS, Page, PageKey, Replay, ReplayBuilder, RunState, id_prefix,
    source_name,
};
use agon_rules::GameName;
use agon_store::{has_nonempty_journal, is_folder_of_events};

use crate::{
    feed::Feed,
    page_cache::{Basis, PageCache},
    watched_folder::WatchedFolder,
    watched_source::WatchedSource,
};

/// The files and the running games are read at most once in this time, however many browsers poll.
const MIN_REFRESH_INTERVAL: Duration = Duration::from_millis(100);
/// The most running games whose boards a page shows.
const MAX_BOARDS: usize = 24;

enum Watched {
    Source(Box<WatchedSource>),
    Folder(Box<WatchedFolder>),
}

/// Everything that the server needs to answer requests about one source.
pub struct Site {
    path: PathBuf,
    game: Option<GameName>,
    name: String,
    watched: Watched,
    /// When the whole folder was last brought up to date.
    folder_read_at: Option<Instant>,
    warn: fn(&str),
    replays: ReplayBuilder,
    pages: PageCache,
    /// When the last request came.
    pub asked_at: Option<Instant>,
    /// Whether the run that serves the page has ended, so that the server is about to stop.
    pub is_closing: bool,
}

/// The games that are being played.
pub struct Running {
    pub is_playing: bool,
    pub games: usize,
    pub boards: Vec<Replay>,
}

impl Site {
    pub fn open(
        path: &Path,
        game: Option<GameName>,
        feed: Option<Arc<Feed>>,
        warn: fn(&str),
    ) -> Result<Self, FileError> {
        let watched = match is_folder_of_events(path) {
            true => Watched::Folder(WatchedFolder::open(path, game)?.into()),
            false => {
                let mut only = WatchedSource::open(path, game)?;
                only.source.warnings().iter().for_each(|warning| warn(warning));
                only.feed = feed;
                only.catch_up()?;
                Watched::Source(only.into())
            }
        };
        let (replays, pages, folder_read_at, asked_at, is_closing) = Default::default();
        let (path, name) = (path.to_owned(), source_name(path));
        Ok(Self {
            path,
            game,
            name,
            watched,
            folder_read_at,
            warn,
            replays,
            pages,
            asked_at,
            is_closing,
        })
    }

    /// Drops the feed, and reads the run's last games.
    pub fn end_run(&mut self) {
        self.is_closing = true;
        if let Watched::Source(only) = &mut self.watched {
            only.feed = None;
            let _ = only.catch_up();
        }
    }

    /// Reads what has changed in the event with this `key`, or else in the whole source.
    fn refresh(&mut self, key: Option<&str>) {
        // An empty folder may become an event's own.
        if matches!(self.watched, Watched::Folder(_))
            && has_nonempty_journal(&self.path)
            && let Ok(only) = WatchedSource::open(&self.path, self.game)
        {
            self.watched = Watched::Source(only.into());
        }
        let is_due = |time: Instant| time.elapsed() >= MIN_REFRESH_INTERVAL;
        let warn = |error: &str| (self.warn)(&format!("the page is not up to date: {error}"));
        match (&mut self.watched, key) {
            (Watched::Source(only), _) => {
                if is_due(only.read_at)
                    && let Err(error) = only.catch_up()
                {
                    warn(&error.to_string());
                }
            }
            (Watched::Folder(folder), Some(key)) => {
                if folder.open.get(key).is_some_and(|event| is_due(event.read_at)) {
                    folder.catch_up_with(key);
                }
            }
            (Watched::Folder(folder), None) => {
                if self.folder_read_at.is_none_or(is_due) {
                    folder.catch_up(&warn);
                    self.folder_read_at = Some(Instant::now());
                }
            }
        }
    }

    /// In a folder, the key of the oldest event, or an empty text if there is none.
    pub fn oldest_event(&self) -> Option<String> {
        let Watched::Folder(folder) = &self.watched else { return None };
        Some(folder.catalog.oldest_key().into())
    }

    /// The page `key` and its version. It may lag a little behind the games.
    pub fn page(&mut self, key: &PageKey) -> (Arc<Page>, String) {
        self.with_cache(key, PageCache::page)
    }

    /// The version that the page `key` has now.
    pub fn version(&mut self, key: &PageKey) -> String {
        self.with_cache(key, PageCache::version)
    }

    /// Calls `get` with what the page `key` is made from, and with a function that makes it.
    fn with_cache<T>(
        &mut self,
        key: &PageKey,
        get: fn(&mut PageCache, &PageKey, Basis, &dyn Fn() -> Page) -> T,
    ) -> T {
        self.refresh(key.event.as_deref());
        let Self { watched, pages, name, .. } = self;
        let (event, event_key) = match (watched, key.event.as_deref()) {
            (Watched::Source(only), _) => (Ok(Some(&mut **only)), None),
            (Watched::Folder(folder), Some(event)) => (folder.event(event), Some(event)),
            (Watched::Folder(folder), None) => {
                let playing =
                    folder.open.iter().filter(|(_, it)| it.run_state() == RunState::Playing);
                let state =
                    hash((Vec::from_iter(playing.map(|(key, _)| key)), folder.catalog.unread()));
                let basis = Basis { games: folder.catalog.revision, state };
                return get(pages, key, basis, &|| folder_page(folder, name, key));
            }
        };
        let why = match event {
            Ok(Some(event)) => {
                let basis = Basis { games: hash(event.stamp()), state: hash(event.run_state()) };
                return get(pages, key, basis, &|| event_page(event, name, event_key, key));
            }
            Ok(None) => format!("This folder has no event “{}”.", event_key.unwrap_or_default()),
            Err(error) => format!("This event cannot be read: {error}"),
        };
        get(pages, key, Basis { games: 0, state: hash(&why) }, &|| Page::missing(&why))
    }

    /// The running games of the event with this `key`, or else of the whole source, as they were
    /// when a page was last asked for.
    pub fn running(&mut self, key: Option<&str>) -> Running {
        let events: Vec<(Option<&str>, &WatchedSource)> = match &self.watched {
            Watched::Source(only) => vec![(None, only)],
            Watched::Folder(folder) => {
                let all = folder.open.iter().map(|(own, event)| (Some(&**own), event));
                all.filter(|(own, _)| key.is_none() || key == *own).collect()
            }
        };
        let games = events.iter().flat_map(|it| it.1.running().iter().map(move |game| (it, game)));
        let boards = games.clone().take(MAX_BOARDS).filter_map(|((key, event), game)| {
            event.replay_running(game, &id_prefix(*key), true, &mut self.replays)
        });
        Running {
            is_playing: events.iter().any(|(_, event)| event.run_state() == RunState::Playing),
            boards: boards.collect(),
            games: games.count(),
        }
    }

    /// The replay of the running or finished game that has this `id`. In a folder, an id without an
    /// event is from the time when the oldest event was the only one.
    pub fn replay(&mut self, id: &str) -> Option<Replay> {
        let (key, own_id) = id.split_once('/').map_or((None, id), |(key, id)| (Some(key), id));
        self.refresh(key);
        let (prefix, key) = (id_prefix(key), key.map(String::from).or_else(|| self.oldest_event()));
        match &mut self.watched {
            Watched::Source(only) => only.replay(id, "", &mut self.replays),
            Watched::Folder(folder) => {
                let event = folder.event(key.as_deref()?).ok()??;
                event.replay(own_id, &prefix, &mut self.replays)
            }
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn no_player(name: &str) -> Page {
    Page::missing(&format!("Nobody called “{name}” has played here."))
}

fn event_page(event: &WatchedSource, name: &str, event_key: Option<&str>, key: &PageKey) -> Page {
    let pages = EventPages::of(&event.source, name, event_key);
    let Some(player) = key.player.as_deref() else {
        return pages.page(event.run_state(), MAX_ROWS);
    };
    let page =
        pages.players().contains(player).then(|| pages.player_pages(&[player], MAX_ROWS).next());
    page.flatten().unwrap_or_else(|| no_player(player))
}

fn folder_page(folder: &WatchedFolder, name: &str, key: &PageKey) -> Page {
    let pages = FolderPages::of(&folder.catalog, name);
    match key.player.as_deref() {
        Some(player) => pages
            .player_pages(&[player], MAX_ROWS)
            .pop()
            .flatten()
            .unwrap_or_else(|| no_player(player)),
        None if key.all_games => pages.all_games(MAX_ROWS),
        None => pages.index(&|key| folder.run_state(key)),
    }
}
