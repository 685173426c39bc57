//! Keeps a folder of events up to date. It holds a summary of each event, and the whole journals of
//! only those that are being played or looked at.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use agon_model::FileError;
use agon_process::FileStamp;
use agon_report::page::RunState;
use agon_rules::GameName;
use agon_store::{Catalog, JOURNAL, has_journal};

use crate::{feed_socket::fetch_running_games, pause::Pause, watched_source::WatchedSource};

/// How long one request may read events. A large folder is read over several requests.
const READING_TIME: Duration = Duration::from_millis(700);
/// The most journals that stay in memory without being played.
const MAX_IDLE_EVENTS: usize = 8;

pub struct WatchedFolder {
    pub catalog: Catalog,
    /// By key.
    pub open: BTreeMap<String, WatchedSource>,
    /// By key: why an event could not be opened, and its journal's stamp at that time.
    unreadable: BTreeMap<String, (Option<FileStamp>, String)>,
    scan_pause: Pause,
    /// The errors that have been passed on.
    reported: HashSet<String>,
}

impl WatchedFolder {
    pub fn open(path: &Path, game: Option<GameName>) -> Result<Self, FileError> {
        let (open, unreadable, scan_pause, reported) = Default::default();
        Ok(Self { catalog: Catalog::open(path, game)?, open, unreadable, scan_pause, reported })
    }

    /// Brings the summaries up to date, and opens each event that is being played. `warn` gets each
    /// error once.
    pub fn catch_up(&mut self, warn: &dyn Fn(&str)) {
        let (start, mut errors) = (Instant::now(), Vec::new());
        let is_time_to_scan = self.scan_pause.is_over();
        if is_time_to_scan {
            errors.extend(self.catalog.scan().err());
            let keys = HashSet::<_>::from_iter(self.catalog.folders().map(|(key, _)| key));
            self.open.retain(|key, _| keys.contains(&**key));
            let closed = self.catalog.folders().filter(|(key, _)| !self.open.contains_key(*key));
            let playing = closed.filter(|(_, folder)| fetch_running_games(folder).is_some());
            for key in Vec::from_iter(playing.map(|(key, _)| key.to_owned())) {
                let _ = self.event(&key);
            }
        }
        // These come after the scan, so that no summary is older than its stamp.
        self.open.retain(|_, event| event.catch_up().is_ok());
        let deadline = Some(Instant::now() + READING_TIME);
        let was_complete = self.catalog.unread() <= self.open.len();
        let open = self.open.values().filter_map(WatchedSource::index);
        self.catalog.read(deadline, &Vec::from_iter(open));
        if is_time_to_scan && was_complete {
            self.scan_pause = Pause::after(start, 0);
        }
        let errors = errors.iter().chain(self.catalog.errors()).map(ToString::to_string);
        errors.filter(|error| self.reported.insert(error.clone())).for_each(|error| warn(&error));
    }

    /// Reads what has changed in the event `key`, if it is open. After an error it is closed, so
    /// that its page says what is wrong.
    pub fn catch_up_with(&mut self, key: &str) {
        if self.open.get_mut(key).is_some_and(|event| event.catch_up().is_err()) {
            self.open.remove(key);
        }
    }

    /// The event that has this `key`, or why it cannot be read. It is `Ok(None)` if there is none.
    pub fn event(&mut self, key: &str) -> Result<Option<&mut WatchedSource>, String> {
        if !self.open.contains_key(key) {
            let Some(folder) = self.find(key).map_err(|error| error.to_string())? else {
                return Ok(None);
            };
            let stamp = FileStamp::of(&folder.join(JOURNAL)).ok();
            let known = self.unreadable.remove(key).filter(|(then, _)| *then == stamp);
            let open = || {
                let mut event = WatchedSource::open(&folder, None)?;
                event.catch_up().map(|()| event)
            };
            let event = match known {
                Some((_, why)) => Err(why),
                None => open().map_err(|error| error.to_string()),
            };
            let event = event.inspect_err(|why| {
                self.unreadable.insert(key.into(), (stamp, why.clone()));
            })?;
            self.close_oldest();
            self.open.insert(key.into(), event);
        }
        Ok(self.open.get_mut(key))
    }

    /// The folder of the event `key`, which may have come or gone since the last scan.
    fn find(&mut self, key: &str) -> Result<Option<PathBuf>, FileError> {
        let find = |catalog: &Catalog| {
            let (_, folder) = catalog.folders().find(|(own, _)| *own == key)?;
            has_journal(folder).then(|| folder.to_owned())
        };
        if find(&self.catalog).is_none() && self.scan_pause.is_over() {
            let start = Instant::now();
            self.catalog.scan()?;
            self.scan_pause = Pause::after(start, 0);
        }
        Ok(find(&self.catalog))
    }

    fn close_oldest(&mut self) {
        let idle = self.open.iter().filter(|(_, event)| event.run_state() != RunState::Playing);
        let oldest =
            idle.clone().min_by_key(|(_, event)| event.read_at).map(|(key, _)| key.clone());
        if let Some(key) = oldest.filter(|_| idle.count() >= MAX_IDLE_EVENTS) {
            self.open.remove(&key);
        }
    }

    pub fn run_state(&self, key: &str) -> RunState {
        self.open.get(key).map_or(RunState::Stopped, WatchedSource::run_state)
    }
}
