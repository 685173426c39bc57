//! Adds imported games to a folder, without adding one twice.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use agon_interchange::records::ScoreSheet;
use agon_model::{Event, FileError, GameId, Problem, Reason};
use agon_process::real_path;
use agon_rating::Outcome;
use agon_rules::GameName;
use agon_tournament::{JournalIndex, format::properties_of};

use crate::{
    collection::add_players, event_folder::has_journal, game_reader::GameReader, journal::Journal,
    journal_line::JournalLine, journal_reader::read_even_if_empty, unrated_game::UnratedGame,
};

/// An open folder of imported games. It knows which games are stored already.
#[derive(Debug)]
pub struct ImportFolder {
    journal: Journal,
    last_number: u32,
    hasher: RandomState,
    /// The stored copies of each game, by the game's [`identity`].
    stored: HashMap<u64, Vec<StoredCopy>>,
}

#[derive(Debug)]
struct StoredCopy {
    number: u32,
    /// The stored result. It is `None` if the game has no result, or if the result comes from a
    /// ruling.
    result: Option<Outcome>,
}

/// Counts of what happened to the games of one imported file.
#[derive(Debug, Default)]
pub struct ImportCounts {
    /// The number of new games that count in the tables.
    pub rated: usize,
    /// The number of new games that have no result.
    pub unfinished: usize,
    /// The number of new games that have the same player on both sides.
    pub against_itself: usize,
    /// The number of new byes, which are not games.
    pub byes: usize,
    /// The number of games that the folder held already.
    pub known: usize,
    /// The stored games for which the file gives a different result, each with the file's result.
    pub changed: Vec<(GameId, Outcome)>,
}

impl ImportFolder {
    /// Chooses the folder for imported games of the kind `game`. `all` holds every kind of game in
    /// this import, and `out` is the folder that the user gave.
    ///
    /// A table never mixes kinds of game, so each kind needs its own folder. A kind uses `out`
    /// itself if `out` already holds that kind, or if `out` is unused and the import has no other
    /// kind. Otherwise it uses a folder inside `out`.
    pub fn folder(
        out: &Path,
        game: GameName,
        all: &BTreeSet<GameName>,
    ) -> Result<PathBuf, FileError> {
        let inner = |game: &GameName| out.join(game.as_str());
        let is_out = match game_in(out)? {
            Some(own) => own == game,
            None => all.len() == 1 && !GameName::ALL.iter().any(|g| has_journal(&inner(g))),
        };
        Ok(if is_out { out.into() } else { inner(&game) })
    }

    /// Opens and locks the folder, and creates it if it is missing. `coming` are all the games that
    /// will be added, whose new players join the event now.
    pub fn open<'a>(
        folder: &Path,
        game: GameName,
        coming: impl Iterator<Item = &'a ScoreSheet>,
    ) -> Result<Self, FileError> {
        let mut journal = Journal::open(folder)?;
        let index = journal.index();
        let event = match game_of(index)? {
            Some(own) if own == game => index.event().clone(),
            Some(own) => {
                return Err(FileError::in_file(
                    folder,
                    format!("holds {own}"),
                    format!("give {game} another --out"),
                ));
            }
            None => {
                let whole = real_path(folder).map_err(FileError::reading(folder))?;
                let name = whole.file_name().unwrap_or_default().to_string_lossy();
                Event::collection(name.into(), game)
            }
        };
        let (hasher, mut games) = (RandomState::new(), GameReader::of(index)?);
        let (mut stored, mut last_number) = (HashMap::<u64, Vec<StoredCopy>>::new(), 0);
        let mut remember = |number: u32, sheet: Result<ScoreSheet, Problem>| {
            let sheet = sheet.map_err(|cause| FileError::bad_file(index.path(), cause))?;
            let end = sheet.end.as_ref().filter(|end| end.reason != Reason::Ruling);
            let copy = StoredCopy { number, result: end.map(|end| end.result) };
            stored.entry(identity(&hasher, &sheet)).or_default().push(copy);
            last_number = last_number.max(number);
            Ok::<(), FileError>(())
        };
        for summary in index.games() {
            remember(summary.key.pair, ScoreSheet::of(&games.get(summary)?, game))?;
        }
        for place in &index.unrated {
            remember(place.number, games.unrated(place)?.sheet(game))?;
        }
        let names = coming.filter(|sheet| is_rated(sheet)).flat_map(|sheet| &sheet.names);
        add_players(&mut journal, event, names.map(String::as_str))?;
        Ok(Self { journal, last_number, hasher, stored })
    }

    /// Stores the games of one file, except those that the folder holds already. A game that
    /// appears twice in the file counts as two games.
    pub fn add(&mut self, sheets: &[&ScoreSheet]) -> Result<ImportCounts, FileError> {
        let (mut added, mut seen) = (ImportCounts::default(), HashMap::<u64, usize>::new());
        for &sheet in sheets {
            let identity = identity(&self.hasher, sheet);
            let result = sheet.end.as_ref().map(|end| end.result);
            let id = |pair: u32| {
                let [white, black] = sheet.names.clone();
                GameId { white, black, round: 0, pair }
            };
            let (copies, earlier) =
                (self.stored.entry(identity).or_default(), seen.entry(identity).or_default());
            *earlier += 1;
            if let Some(known) = copies.get(*earlier - 1) {
                added.known += 1;
                let changed = result.filter(|&new| known.result.is_some_and(|old| old != new));
                added.changed.extend(changed.map(|result| (id(known.number), result)));
                continue;
            }
            self.last_number = self.last_number.saturating_add(1);
            copies.push(StoredCopy { number: self.last_number, result });
            let id = id(self.last_number);
            if let Some(record) = sheet.record(id.clone()).filter(|_| is_rated(sheet)) {
                self.journal.append(JournalLine::Game(&record))?;
                added.rated += 1;
            } else {
                self.journal.append(JournalLine::Unrated(&UnratedGame::new(id, sheet)))?;
                match result {
                    _ if sheet.is_bye() => added.byes += 1,
                    Some(_) => added.against_itself += 1,
                    None => added.unfinished += 1,
                }
            }
        }
        Ok(added)
    }

    /// Syncs the games to the disk. The folder stays locked until the returned journal is dropped.
    pub fn finish(mut self) -> Result<Journal, FileError> {
        self.journal.sync()?;
        Ok(self.journal)
    }
}

fn is_rated(sheet: &ScoreSheet) -> bool {
    sheet.end.is_some() && sheet.names[0] != sheet.names[1] && !sheet.is_bye()
}

/// A hash that is equal for two score sheets of the same game.
///
/// It leaves out who won, so that a file with a corrected result adds no second game. It includes
/// whether there is a result, so that an unfinished game is added again once it has one.
fn identity(hasher: &RandomState, sheet: &ScoreSheet) -> u64 {
    let ScoreSheet { names, event, started, date, opening, moves, end, .. } = sheet;
    hasher.hash_one((names, event, started, date, opening, moves, end.is_some()))
}

/// Like [`game_of`], but reads the journal in `folder`. Returns `None` if there is no journal.
fn game_in(folder: &Path) -> Result<Option<GameName>, FileError> {
    match has_journal(folder) {
        true => game_of(&read_even_if_empty(folder)?),
        false if folder.is_file() => {
            Err(FileError::in_file(folder, "is a file", "give --out a folder"))
        }
        false => Ok(None),
    }
}

/// The kind of game that an import folder holds, or `None` if its journal is new. It is an error if
/// the journal holds an event that agon ran.
fn game_of(index: &JournalIndex) -> Result<Option<GameName>, FileError> {
    match index.event() {
        event if properties_of(event).is_collection => Ok(Some(event.game)),
        event if event.engines.is_empty() => Ok(None),
        _ => Err(FileError::in_file(
            index.folder(),
            "holds an event that agon ran",
            "import into another folder, and give both to `agon ratings` to rate them together",
        )),
    }
}
