//! Keeps one event or one file of results up to date, with the games that a run is playing.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
    time::Instant,
};

use agon_model::FileError;
use agon_process::FileStamp;
use agon_report::page::{Replay, ReplayBuilder, ReplayState, RunState};
use agon_rules::GameName;
use agon_store::{GameReader, JOURNAL, Source, has_journal, read_with_cache};
use agon_tournament::{GameSummary, JournalIndex};

use crate::{
    feed::{Feed, LiveGame},
    feed_socket::fetch_running_games,
};

pub struct WatchedSource {
    /// The journal, or the file of results.
    file: PathBuf,
    game: Option<GameName>,
    stamp: Option<FileStamp>,
    pub source: Source,
    /// The run's feed, if the run is in this process. With no feed, the running games are fetched
    /// through the socket in the event's folder.
    pub feed: Option<Arc<Feed>>,
    /// The running games, if a run is playing the event.
    running: Option<Vec<LiveGame>>,
    /// When the files and the running games were last read.
    pub read_at: Instant,
}

impl WatchedSource {
    pub fn open(path: &Path, game: Option<GameName>) -> Result<Self, FileError> {
        // The stamp is taken before the file is read, so that the next `catch_up` notices a write
        // that happens in between.
        let file_of = |path: &Path| if path.is_dir() { path.join(JOURNAL) } else { path.into() };
        let mut stamp = FileStamp::of(&file_of(path)).ok();
        let source = match game {
            None if has_journal(path) => Source::Events(vec![read_with_cache(path)?]),
            _ => Source::open(path, game)?,
        };
        let file = source.indexes().first().map_or(path, JournalIndex::path).to_owned();
        stamp.take_if(|_| file != file_of(path));
        Ok(Self { file, game, stamp, source, feed: None, running: None, read_at: Instant::now() })
    }

    pub fn index(&self) -> Option<&JournalIndex> {
        self.source.indexes().first()
    }

    /// Reads any changes to the file, and asks for the running games. After an error, the file is
    /// not read again until it next changes.
    pub fn catch_up(&mut self) -> Result<(), FileError> {
        // The run is asked first. If it has ended, the journal then has all its games.
        let local_games = self.feed.as_ref().map(|feed| feed.games());
        let games = local_games.or_else(|| fetch_running_games(self.index()?.folder()));
        let read = self.read_changes();
        self.running = games.zip(self.index()).map(|(games, index)| unfinished(games, index));
        self.read_at = Instant::now();
        read
    }

    fn read_changes(&mut self) -> Result<(), FileError> {
        let (before, now) = (self.stamp, FileStamp::of(&self.file).ok());
        if now == before {
            return Ok(());
        }
        self.stamp = now;
        let has_grown = now.zip(before).is_some_and(|(now, before)| now.has_grown_from(&before));
        if let (true, Source::Events(indexes)) = (has_grown, &mut self.source)
            && indexes.iter_mut().all(|index| agon_store::catch_up(index).is_ok())
        {
            return Ok(());
        }
        Source::open(&self.file, self.game).map(|source| self.source = source)
    }

    pub fn run_state(&self) -> RunState {
        if self.running.is_some() { RunState::Playing } else { RunState::Stopped }
    }

    pub fn stamp(&self) -> Option<FileStamp> {
        self.stamp
    }

    pub fn running(&self) -> &[LiveGame] {
        self.running.as_deref().unwrap_or_default()
    }

    /// The replay of a running `game`, whose id gets `prefix`.
    pub fn replay_running(
        &self,
        game: &LiveGame,
        prefix: &str,
        only_last_position: bool,
        replays: &mut ReplayBuilder,
    ) -> Option<Replay> {
        let thinking = game.thinking.saturating_add(self.read_at.elapsed().as_millis() as u64);
        let state = ReplayState::Running { clocks: game.clocks, thinking };
        replays
            .build(game.moves(), self.index()?.event().game, prefix, state, only_last_position)
            .ok()
    }

    /// The replay of the running or finished game that has this `id`, which gets `prefix`.
    pub fn replay(&self, id: &str, prefix: &str, replays: &mut ReplayBuilder) -> Option<Replay> {
        if let Some(game) = self.running().iter().find(|game| game.id.to_string() == id) {
            return self.replay_running(game, prefix, false, replays);
        }
        let (index, pair) = (self.index()?, id.rsplit('~').next()?.parse::<u32>().ok()?);
        let has_this_id = |summary: &&GameSummary| {
            summary.key.pair == pair && index.id(summary.key).to_string() == id
        };
        let game = GameReader::of(index).ok()?.get(index.games().iter().find(has_this_id)?).ok()?;
        replays.of_record(&game, index.event().game, prefix).ok()
    }
}

/// Leaves out the games that are already in the journal. A feed still holds a finished game until
/// the same thread starts another.
fn unfinished(mut games: Vec<LiveGame>, index: &JournalIndex) -> Vec<LiveGame> {
    let mut keys: HashSet<_> = games.iter().filter_map(|it| index.key(&it.id)).collect();
    for summary in index.games() {
        keys.remove(&summary.key);
    }
    games.retain(|game| index.key(&game.id).is_some_and(|key| keys.contains(&key)));
    games
}
