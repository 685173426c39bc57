//! Merges the rulings of several journals. A ruling applies to the games that its own journal held,
//! and to copies of those games in other journals.

use agon_model::{FileError, GameId, Ruling};
use agon_tournament::{GameSummary, JournalIndex};
use rustc_hash::FxHashSet;

use crate::{game_reader::GameReader, journal::Journal, journal_line::JournalLine};

/// The rulings of all the journals that are being merged.
pub struct MergedRulings<'a> {
    parts: &'a [JournalIndex],
    /// Every ruling once, oldest first.
    all: Vec<&'a Ruling>,
    /// The [`JournalIndex::identity`] of each game that a ruling set aside, to be played again.
    set_aside: FxHashSet<u64>,
    /// The identity of each game that the merged journal counts.
    chosen: FxHashSet<u64>,
}

impl<'a> MergedRulings<'a> {
    pub fn of(parts: &'a [JournalIndex]) -> Self {
        let mut all = Vec::from_iter(parts.iter().flat_map(JournalIndex::rulings));
        all.sort_by_cached_key(|ruling| (ruling.at, ruling.to_string()));
        all.dedup();
        let mut set_aside = FxHashSet::default();
        for part in parts.iter().filter(|part| !part.set_aside().is_empty()) {
            // A game that `part` still counts is not treated as set aside, even if `part` also has
            // a set-aside copy of it. An earlier merge can leave such a copy, by adding a replay
            // ruling that was meant for another game with the same id.
            let mut kept = identities(part, part.games());
            // Nor is a game that another folder has put back.
            let restored = part
                .games_before_rulings()
                .filter(|(ruling, before)| !ruling.holds_for(&part.id(before.key), &all));
            kept.extend(restored.map(|(_, before)| part.identity(before)));
            set_aside.extend(identities(part, part.set_aside()).difference(&kept));
        }
        Self { parts, all, set_aside, chosen: FxHashSet::default() }
    }

    /// Says which games the merged journal counts. A ruling on another playing of one of them has
    /// no force.
    pub fn confine_to<'g>(
        &mut self,
        chosen: impl Iterator<Item = (&'g JournalIndex, &'g GameSummary)>,
    ) {
        self.chosen = chosen.map(|(part, game)| part.identity(game)).collect();
    }

    /// Whether a ruling in any folder has set this game of `part` aside.
    pub fn is_set_aside(&self, part: &JournalIndex, game: &GameSummary) -> bool {
        self.set_aside.contains(&part.identity(game))
    }

    /// Whether `ruling` still voids or overrules a game. It does if, in some folder, it is the
    /// latest ruling on that game, and that folder's playing of the game was chosen.
    fn is_in_force(&self, ruling: &Ruling) -> bool {
        let Some(game) = ruling.amended() else { return false };
        self.parts.iter().any(|part| {
            self.latest_ruling(part, game) == Some(ruling)
                && stored_game(part, game)
                    .is_some_and(|game| self.chosen.contains(&part.identity(game)))
        })
    }

    /// The latest ruling in `index` on `game` that no folder has taken back.
    fn latest_ruling<'i>(&self, index: &'i JournalIndex, game: &GameId) -> Option<&'i Ruling> {
        index.rulings().iter().rfind(|ruling| ruling.holds_for(game, &self.all))
    }

    /// Appends the games that were set aside, so that later merges recognise copies of them. Then
    /// appends the replay rulings, and the other rulings that are no longer in force.
    ///
    /// Call this before adding the games that count. A ruling applies to the lines before it, so
    /// these rulings would otherwise apply to those games too.
    pub fn add_before_games(&self, journal: &mut Journal) -> Result<(), FileError> {
        let index = journal.index();
        let mut new = self.all.clone();
        new.retain(|ruling| !index.rulings().contains(ruling) && !self.is_in_force(ruling));
        new.retain(|ruling| ruling.amended().is_none_or(|game| stored_game(index, game).is_none()));
        let replays = Vec::from_iter(new.iter().filter(|ruling| ruling.sets_aside()));
        let mut known = &identities(index, index.games()) | &identities(index, index.set_aside());

        for part in self.parts {
            let mut games = GameReader::of(part)?;
            for summary in
                part.set_aside().iter().filter(|summary| self.is_set_aside(part, summary))
            {
                let id = part.id(summary.key);
                let is_replayed = replays.iter().any(|it| it.holds_for(&id, &self.all));
                if is_replayed
                    && journal.index().key(&id).is_some()
                    && known.insert(part.identity(summary))
                {
                    journal.append(JournalLine::Game(&games.as_played(summary)?))?;
                }
            }
        }
        new.into_iter().try_for_each(|ruling| journal.append(JournalLine::Ruling(ruling)))
    }

    /// Appends the latest ruling on each void or overruled game. A ruling is skipped if `journal`
    /// already has it as that game's latest.
    pub fn add_after_games(&self, journal: &mut Journal) -> Result<(), FileError> {
        let in_force =
            Vec::from_iter(self.all.iter().copied().filter(|ruling| self.is_in_force(ruling)));
        for (at, &ruling) in in_force.iter().enumerate() {
            let game = ruling.amended();
            let is_latest = in_force[at + 1..].iter().all(|later| later.amended() != game);
            if is_latest
                && game.and_then(|game| self.latest_ruling(journal.index(), game)) != Some(ruling)
            {
                journal.append(JournalLine::Ruling(ruling))?;
            }
        }
        Ok(())
    }
}

fn identities(index: &JournalIndex, games: &[GameSummary]) -> FxHashSet<u64> {
    games.iter().map(|game| index.identity(game)).collect()
}

fn stored_game<'a>(index: &'a JournalIndex, game: &GameId) -> Option<&'a GameSummary> {
    let key = index.key(game)?;
    index.games().iter().find(|summary| summary.key == key)
}
