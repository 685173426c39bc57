//! Joins the games of some events of a catalog, as [`CombinedGames`](crate::CombinedGames) joins
//! those of whole journals.

use std::borrow::Cow;

use agon_model::Reason;
use agon_rating::{Game, Results};
use agon_tournament::{PlayerId, Versions};
use rustc_hash::FxHashMap;

use crate::{catalog::CatalogEvent, duplicate_games::find_copies, event_summary::GameResult};

/// The games of some events of one board game. Copies of one game count once.
pub struct CombinedSummaries<'a> {
    /// The events.
    pub events: Vec<CatalogEvent<'a>>,
    /// The versions that played in them.
    pub versions: Versions,
    copies: Vec<Vec<bool>>,
}

impl<'a> CombinedSummaries<'a> {
    /// The games of `events`, which are in the catalog's order.
    pub fn of(events: Vec<CatalogEvent<'a>>) -> Self {
        let copies = find_copies(&Vec::from_iter(events.iter().map(|it| &it.summary.identities)));
        let rosters = Vec::from_iter(events.iter().zip(&copies).map(|(event, copies)| {
            let players = originals(event, copies).map(|game| game.players);
            match copies.is_empty() {
                true => Cow::Borrowed(&event.summary.roster),
                false => Cow::Owned(event.summary.roster.clone().with_games(players)),
            }
        }));
        let versions =
            Versions::of(&Vec::from_iter(rosters.iter().map(|it| &**it)), [].into_iter());
        Self { events, versions, copies }
    }

    /// Whether the game at the place `game` among those that count in `event` is a copy.
    pub fn is_copy(&self, event: usize, game: usize) -> bool {
        self.copies[event].get(game) == Some(&true)
    }

    /// The games of the event at the place `event`, without its copies.
    pub fn results(&self, event: usize) -> impl Iterator<Item = &GameResult> {
        originals(&self.events[event], &self.copies[event])
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        let copies = self.copies.iter().flatten().filter(|is_copy| **is_copy).count();
        self.events.iter().map(|event| event.summary.games()).sum::<usize>() - copies
    }

    /// For an entrant of the event at the place `event`: the player that it is, and its name in a
    /// list of several events' games.
    pub fn names(&self, event: usize, entrant: PlayerId) -> [&str; 2] {
        match self.versions.get(event, entrant) {
            Some(version) => [&version.player, version.name_in_standings()],
            None => [self.events[event].summary.roster.player(entrant).unwrap_or_default(); 2],
        }
    }

    /// The games of the event at the place `event`, under the names of their versions.
    pub fn for_ratings(&self, event: usize) -> Results {
        let (mut results, mut ids) = (Results::new(), FxHashMap::default());
        for result in self.results(event) {
            let id = |player| {
                let add = || Some(results.engine(&self.versions.get(event, player)?.name));
                *ids.entry(player).or_insert_with(add)
            };
            if let [Some(white), Some(black)] = result.players.map(id) {
                let game = Game::new(white, black, result.outcome);
                results.push(if result.reason == Reason::Default {
                    game.by_default()
                } else {
                    game
                });
            }
        }
        results
    }
}

fn originals<'a>(
    event: &CatalogEvent<'a>,
    copies: &'a [bool],
) -> impl Iterator<Item = &'a GameResult> + use<'a> {
    let games = event.summary.results.iter().enumerate();
    games.filter(|(at, _)| copies.get(*at) != Some(&true)).map(|(_, game)| game)
}
