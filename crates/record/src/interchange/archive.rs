//! A folder of imported games.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use agon_rating::Outcome;
use agon_rules::GameName;

use super::{Sheet, Unrated};
use crate::{Entrant, Error, Event, Format, GameId, Games, JOURNAL, Journal, Ledger, Line, Reason};

/// The journal of a folder of imported games, and what it holds already.
#[derive(Debug)]
pub struct Archive {
    journal: Journal,
    event: Event,
    last_number: u32,
    hasher: RandomState,
    /// For each identity, the playings of that game.
    stored: HashMap<u64, Vec<Playing>>,
}

#[derive(Debug)]
struct Playing {
    number: u32,
    /// Its result, unless it has none or a ruling gave it.
    result: Option<Outcome>,
}

/// What became of the games of one file.
#[derive(Debug, Default)]
pub struct Added {
    /// How many are new, and count.
    pub rated: usize,
    /// How many are new, and have no result.
    pub unfinished: usize,
    /// How many are new, and have one player on both sides.
    pub alone: usize,
    /// How many were there already.
    pub known: usize,
    /// Those among them that have another result now, with that result.
    pub changed: Vec<(GameId, Outcome)>,
}

impl Archive {
    /// Where the games of `game` go, in an import of `all` into `out`. One table never holds two
    /// games, so each of several has a folder inside `out`.
    pub fn folder(out: &Path, game: GameName, all: &BTreeSet<GameName>) -> Result<PathBuf, Error> {
        let inner = |game: &GameName| out.join(game.as_str());
        let is_out = match game_in(out)? {
            Some(own) => own == game,
            None => {
                all.len() == 1 && !GameName::ALL.iter().any(|g| inner(g).join(JOURNAL).exists())
            }
        };
        Ok(if is_out { out.into() } else { inner(&game) })
    }

    /// Opens or makes the folder.
    pub fn open(folder: &Path, game: GameName) -> Result<Self, Error> {
        let journal = Journal::open(folder)?;
        let ledger = journal.ledger();
        let event = match game_of(ledger)? {
            Some(own) if own == game => ledger.event().clone(),
            Some(own) => {
                return Err(Error::in_file(
                    folder,
                    format!("holds {own}; give {game} another --out"),
                ));
            }
            None => {
                let whole = folder.canonicalize().map_err(Error::reading(folder))?;
                let name = whole.file_name().unwrap_or_default().to_string_lossy();
                Event { format: Format::Imported, ..Event::new(name.into(), game) }
            }
        };
        let (hasher, mut games) = (RandomState::new(), Games::of(ledger)?);
        let (mut stored, mut last_number) = (HashMap::<u64, Vec<Playing>>::new(), 0);
        let mut note = |number: u32, sheet: Result<Sheet, String>| {
            let sheet = sheet.map_err(|cause| Error::in_file(ledger.path(), cause))?;
            let verdict = sheet.verdict.as_ref().filter(|verdict| verdict.reason != Reason::Ruling);
            let playing = Playing { number, result: verdict.map(|verdict| verdict.result) };
            stored.entry(identity(&hasher, &sheet)).or_default().push(playing);
            last_number = last_number.max(number);
            Ok::<(), Error>(())
        };
        for entry in ledger.entries() {
            note(entry.key.pair, Sheet::of(&games.get(entry)?, game))?;
        }
        for place in &ledger.unrated {
            note(place.number, games.unrated(place)?.sheet(game))?;
        }
        Ok(Self { journal, event, last_number, hasher, stored })
    }

    /// Stores those of one file's games that are new. A game that the file has twice is two games.
    pub fn add(&mut self, sheets: &[&Sheet]) -> Result<Added, Error> {
        self.enter_players(sheets)?;
        let (mut added, mut seen) = (Added::default(), HashMap::<u64, usize>::new());
        for &sheet in sheets {
            let identity = identity(&self.hasher, sheet);
            let result = sheet.verdict.as_ref().map(|verdict| verdict.result);
            let id = |pair: u32| {
                let [white, black] = sheet.names.clone();
                GameId { white, black, round: 0, pair }
            };
            let (playings, earlier) =
                (self.stored.entry(identity).or_default(), seen.entry(identity).or_default());
            *earlier += 1;
            if let Some(known) = playings.get(*earlier - 1) {
                added.known += 1;
                let changed = result.filter(|&new| known.result.is_some_and(|old| old != new));
                added.changed.extend(changed.map(|result| (id(known.number), result)));
                continue;
            }
            self.last_number = self.last_number.saturating_add(1);
            playings.push(Playing { number: self.last_number, result });
            let id = id(self.last_number);
            if let Some(record) = sheet.record(id.clone()).filter(|_| id.white != id.black) {
                self.journal.append(Line::Game(&record))?;
                added.rated += 1;
            } else {
                self.journal.append(Line::Unrated(&Unrated::new(id, sheet)))?;
                *(if result.is_some() { &mut added.alone } else { &mut added.unfinished }) += 1;
            }
        }
        Ok(added)
    }

    fn enter_players(&mut self, sheets: &[&Sheet]) -> Result<(), Error> {
        let ledger = self.journal.ledger();
        let counts = |sheet: &&&Sheet| sheet.verdict.is_some() && sheet.names[0] != sheet.names[1];
        let names = sheets.iter().filter(counts).flat_map(|sheet| &sheet.names);
        let new: BTreeSet<&String> = names.filter(|name| ledger.seat(name).is_none()).collect();
        if self.event.engines.len() + new.len() > Event::MOST_ENGINES {
            let limit = Event::MOST_ENGINES;
            let message = format!("would pass the limit of {limit} players; use several folders");
            return Err(Error::in_file(ledger.folder(), message));
        }
        let entrant = |name: &String| Entrant { name: name.clone(), ..Entrant::default() };
        self.event.engines.extend(new.into_iter().map(entrant));
        if *ledger.event() != self.event {
            self.journal.append(Line::Event(&self.event))?;
        }
        Ok(())
    }

    /// Puts the games on the disk. The folder stays locked while the result lives.
    pub fn finish(mut self) -> Result<Journal, Error> {
        self.journal.sync()?;
        Ok(self.journal)
    }
}

/// What makes two sheets one game. The result is not part of it, so that a corrected file cannot
/// make a game count twice; but a game that had none counts once it has one.
fn identity(hasher: &RandomState, sheet: &Sheet) -> u64 {
    let Sheet { names, event, started, date, opening, moves, verdict, .. } = sheet;
    hasher.hash_one((names, event, started, date, opening, moves, verdict.is_some()))
}

fn game_in(folder: &Path) -> Result<Option<GameName>, Error> {
    match folder.join(JOURNAL).exists() {
        true => game_of(&Ledger::read_even_if_empty(folder)?),
        false if folder.is_file() => Err(Error::in_file(folder, "is a file; give --out a folder")),
        false => Ok(None),
    }
}

/// The game of an import; nothing for a new journal. A run's journal is refused.
fn game_of(ledger: &Ledger) -> Result<Option<GameName>, Error> {
    match ledger.event() {
        event if event.format == Format::Imported => Ok(Some(event.game)),
        event if event.engines.is_empty() => Ok(None),
        _ => {
            let message = "holds an event that agon ran; import into another folder, and give \
                           both to `agon ratings` to rate them together";
            Err(Error::in_file(ledger.folder(), message))
        }
    }
}
