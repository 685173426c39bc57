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

/// What one side of a game is called.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    /// The player that it is, or is a version of.
    pub player: &'a str,
    /// Its name in a list of games.
    pub listed: &'a str,
    /// Its name in the list of its own player's games.
    pub version: &'a str,
}

impl<'a> Names<'a> {
    /// A `player` that has the name `listed` in every list.
    pub fn new(player: &'a str, listed: &'a str) -> Self {
        Self { player, listed, version: listed }
    }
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

    /// The names of an entrant of the event at the place `event`.
    pub fn names(&self, event: usize, entrant: PlayerId) -> Names<'_> {
        let Some(own) = self.versions.get(event, entrant) else {
            let player = self.events[event].summary.roster.player(entrant).unwrap_or_default();
            return Names::new(player, player);
        };
        Names { player: &own.player, listed: own.name_in_standings(), version: &own.name }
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
