//! Keeps a summary of each event in a folder, and brings it up to date as journals change.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    num::NonZero,
    path::{Path, PathBuf},
    thread,
    time::{Instant, SystemTime},
};

use agon_model::{FileError, escape::slug};
use agon_rules::GameName;
use agon_tournament::{JournalIndex, Participants, Stage};

use crate::{
    event_folder::{JOURNAL, event_folders, has_nonempty_journal},
    event_summary::EventSummary,
    index_cache::{cached_index, read_with_cache},
    journal_reader::read_up_to,
};

/// How many events a thread reads between two looks at the clock.
const EVENTS_A_BATCH: usize = 16;
const MOST_THREADS: usize = 4;

/// The events of a folder. Nothing is written.
pub struct Catalog {
    path: PathBuf,
    game: Option<GameName>,
    entries: BTreeMap<String, Entry>,
    participants: Participants,
    /// It changes whenever the events do.
    pub revision: u64,
}

struct Entry {
    folder: PathBuf,
    /// The journal's size and time when the folder was last scanned.
    stamp: Option<(u64, SystemTime)>,
    is_stale: bool,
    summary: Option<Result<EventSummary, FileError>>,
}

/// An event that has been read.
#[derive(Clone, Copy)]
pub struct CatalogEvent<'a> {
    /// Names the event in an address. It depends only on the name of its folder.
    pub key: &'a str,
    /// Its folder.
    pub folder: &'a Path,
    /// What its journal holds.
    pub summary: &'a EventSummary,
}

impl CatalogEvent<'_> {
    /// Reads the journal as far as the summary covers it, since a run may have added to it. There
    /// is no index if the journal has changed in another way, which the next scan notices.
    pub fn index(&self) -> Option<JournalIndex> {
        let cached = cached_index(self.folder).filter(|it| it.read_to.offset == self.summary.bytes);
        let index = cached.or_else(|| {
            let mut index = JournalIndex::new(self.folder.join(JOURNAL));
            read_up_to(&mut index, self.summary.bytes).ok().map(|()| index)
        });
        index.filter(|index| self.summary.is_of(index))
    }
}

impl Catalog {
    /// Finds the events in the folder `path`, and reads none yet. If `game` is given, the events of
    /// other games are left out.
    pub fn open(path: &Path, game: Option<GameName>) -> Result<Self, FileError> {
        let (entries, participants) = Default::default();
        let mut catalog = Self { path: path.into(), game, entries, participants, revision: 0 };
        catalog.scan().map(|()| catalog)
    }

    /// Looks for events that have come, gone or changed.
    pub fn scan(&mut self) -> Result<(), FileError> {
        let mut found = BTreeMap::new();
        for folder in event_folders(&self.path)? {
            let key = slug(&folder.file_name().unwrap_or_default().to_string_lossy());
            // An import of several games keeps each further one in a folder inside the first one's.
            for game in
                GameName::ALL.iter().filter(|it| has_nonempty_journal(&folder.join(it.as_str())))
            {
                found.insert(format!("{key}~{game}"), folder.join(game.as_str()));
            }
            found.insert(key, folder);
        }
        let known = self.entries.len();
        self.entries.retain(|key, _| found.contains_key(key));
        self.revision += (known - self.entries.len()) as u64;
        for (key, folder) in found {
            let journal = fs::metadata(folder.join(JOURNAL)).ok();
            let stamp = journal.and_then(|file| Some((file.len(), file.modified().ok()?)));
            let new = Entry { folder, stamp, is_stale: true, summary: None };
            let entry = self.entries.entry(key).or_insert(new);
            (entry.is_stale, entry.stamp) = (entry.is_stale || entry.stamp != stamp, stamp);
        }
        Ok(())
    }

    /// Reads the new and the changed events, the latest first, until `deadline`. The journals in
    /// `open` are not read again, so they must have caught up since the scan.
    pub fn read(&mut self, deadline: Option<Instant>, open: &[&JournalIndex]) {
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        loop {
            let with_imports = self.games_with_imports();
            let summarise = |entry: &mut Entry| {
                let of = |index: &JournalIndex| {
                    EventSummary::of(index, with_imports.contains(&index.event().game))
                };
                entry.summary = Some(match open.iter().find(|it| it.folder() == entry.folder) {
                    Some(index) => Ok(of(index)),
                    None => read_with_cache(&entry.folder).map(|index| of(&index)),
                });
                entry.is_stale = false;
            };
            let mut stale = Vec::from_iter(self.entries.values_mut().filter(|it| it.is_stale));
            if stale.is_empty() {
                return;
            }
            stale.sort_by_key(|entry| std::cmp::Reverse(entry.stamp.map(|(_, time)| time)));
            let mut is_late = false;
            for batch in stale.chunks_mut(threads * EVENTS_A_BATCH) {
                thread::scope(|scope| {
                    for part in batch.chunks_mut(EVENTS_A_BATCH) {
                        scope.spawn(|| part.iter_mut().for_each(|entry| summarise(entry)));
                    }
                });
                let summaries = batch.iter_mut().flat_map(|entry| &mut entry.summary).flatten();
                summaries.for_each(|summary| summary.roster.share(&mut self.participants));
                self.revision += 1;
                is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
                if is_late {
                    break;
                }
            }
            // An import changes how all the games of its board game are compared.
            let with_imports = self.games_with_imports();
            for entry in self.entries.values_mut() {
                entry.is_stale |= entry.summary.iter().flatten().any(|summary| {
                    summary.identities.is_unnumbered != with_imports.contains(&summary.game)
                });
            }
            if is_late {
                return;
            }
        }
    }

    fn games_with_imports(&self) -> BTreeSet<GameName> {
        let summaries = self.entries.values().flat_map(|entry| &entry.summary).flatten();
        summaries.filter(|it| it.progress.stage == Stage::Collection).map(|it| it.game).collect()
    }

    /// The number of events that are still to read.
    pub fn unread(&self) -> usize {
        self.entries.values().filter(|entry| entry.is_stale).count()
    }

    /// The events, ordered by the start of their first game and then by name.
    pub fn events(&self) -> Vec<CatalogEvent<'_>> {
        let mut events = Vec::from_iter(self.entries.iter().filter_map(|(key, entry)| {
            let summary = entry.summary.as_ref()?.as_ref().ok()?;
            let is_wanted = self.game.is_none_or(|game| game == summary.game);
            is_wanted.then_some(CatalogEvent { key, folder: &entry.folder, summary })
        }));
        events.sort_by_key(|event| (event.summary.started, &event.summary.name));
        events
    }

    /// The key of the event that played first, or an empty text if there is no event. An event that
    /// is still to read is older than those that have been.
    pub fn oldest_key(&self) -> &str {
        let unread = self.entries.iter().filter(|(_, entry)| entry.summary.is_none());
        let unread = unread.min_by_key(|(_, entry)| entry.stamp.map(|(_, time)| time));
        let read = || self.events().into_iter().min_by_key(|it| it.summary.games() == 0);
        unread.map(|(key, _)| key.as_str()).or_else(|| Some(read()?.key)).unwrap_or_default()
    }

    /// Why each event that could not be read could not.
    pub fn errors(&self) -> impl Iterator<Item = &FileError> {
        self.entries.values().filter_map(|entry| entry.summary.as_ref()?.as_ref().err())
    }

    /// The key and the folder of each event, read or not, unless it is known to be of another game.
    pub fn folders(&self) -> impl Iterator<Item = (&str, &Path)> {
        let is_wanted = |entry: &Entry| {
            let mut summary = entry.summary.iter().flatten();
            summary.all(|summary| self.game.is_none_or(|game| game == summary.game))
        };
        let wanted = self.entries.iter().filter(move |(_, entry)| is_wanted(entry));
        wanted.map(|(key, entry)| (key.as_str(), entry.folder.as_path()))
    }
}
