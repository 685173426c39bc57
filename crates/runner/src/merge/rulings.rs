//! A ruling acts on the games that its own journal held, and on their copies in any other.

use agon_record::{Entry, Error, GameId, Games, Journal, Ledger, Line, Ruling};
use rustc_hash::FxHashSet;

/// The rulings of some folders.
pub struct Rulings<'a> {
    parts: &'a [Ledger],
    /// Each once, oldest first.
    all: Vec<&'a Ruling>,
    /// The identities of the games that are to be played again.
    set_aside: FxHashSet<u64>,
}

impl<'a> Rulings<'a> {
    pub fn of(parts: &'a [Ledger]) -> Self {
        let mut all = Vec::from_iter(parts.iter().flat_map(Ledger::rulings));
        all.sort_by_cached_key(|ruling| (ruling.at, ruling.to_string()));
        all.dedup();
        let mut set_aside = FxHashSet::default();
        for part in parts.iter().filter(|part| !part.set_aside().is_empty()) {
            // A merge stores a game again where a ruling that it brought was meant for another.
            let kept = identities(part, part.entries());
            set_aside.extend(identities(part, part.set_aside()).difference(&kept));
        }
        Self { parts, all, set_aside }
    }

    /// Whether a ruling in any folder has this game of `part` played again.
    pub fn set_aside(&self, part: &Ledger, game: &Entry) -> bool {
        self.set_aside.contains(&part.identity(game))
    }

    /// Whether `ruling` is some folder's last word on a game that stays.
    fn stands(&self, ruling: &Ruling) -> bool {
        let Some(game) = ruling.amended() else { return false };
        self.parts.iter().any(|part| {
            last_word(part, game) == Some(ruling)
                && held(part, game).is_some_and(|entry| !self.set_aside(part, entry))
        })
    }

    /// Appends what must not touch the games to come: the games that were set aside, so that
    /// later merges know them, and every ruling that is only history.
    pub fn add_before_games(&self, journal: &mut Journal) -> Result<(), Error> {
        let ledger = journal.ledger();
        let mut new = self.all.clone();
        new.retain(|ruling| !ledger.rulings().contains(ruling) && !self.stands(ruling));
        new.retain(|ruling| ruling.amended().is_none_or(|game| held(ledger, game).is_none()));
        let replays = Vec::from_iter(new.iter().filter(|ruling| ruling.amended().is_none()));
        let mut known =
            &identities(ledger, ledger.entries()) | &identities(ledger, ledger.set_aside());

        for part in self.parts {
            let mut games = Games::of(part)?;
            for entry in part.set_aside().iter().filter(|entry| self.set_aside(part, entry)) {
                let id = part.id(entry.key);
                let is_meant = replays.iter().any(|ruling| ruling.concerns(&id));
                if is_meant
                    && journal.ledger().key(&id).is_some()
                    && known.insert(part.identity(entry))
                {
                    journal.append(Line::Game(&games.as_played(entry)?))?;
                }
            }
        }
        new.into_iter().try_for_each(|ruling| journal.append(Line::Ruling(ruling)))
    }

    /// Appends the latest ruling on each game that is void or overruled, unless it is in force.
    pub fn add_after_games(&self, journal: &mut Journal) -> Result<(), Error> {
        let standing =
            Vec::from_iter(self.all.iter().copied().filter(|ruling| self.stands(ruling)));
        for (index, &ruling) in standing.iter().enumerate() {
            let game = ruling.amended();
            let is_latest = standing[index + 1..].iter().all(|later| later.amended() != game);
            if is_latest && game.and_then(|game| last_word(journal.ledger(), game)) != Some(ruling)
            {
                journal.append(Line::Ruling(ruling))?;
            }
        }
        Ok(())
    }
}

fn identities(ledger: &Ledger, games: &[Entry]) -> FxHashSet<u64> {
    games.iter().map(|game| ledger.identity(game)).collect()
}

fn held<'a>(ledger: &'a Ledger, game: &GameId) -> Option<&'a Entry> {
    let key = ledger.key(game)?;
    ledger.entries().iter().find(|entry| entry.key == key)
}

fn last_word<'a>(ledger: &'a Ledger, game: &GameId) -> Option<&'a Ruling> {
    ledger.rulings().iter().rfind(|ruling| ruling.concerns(game))
}
