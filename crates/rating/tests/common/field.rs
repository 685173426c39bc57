//! Plays a league between simulated engines of known strength.

use std::collections::VecDeque;

use agon_rating::league::League;
use agon_rating::{EngineId, Game, Results};

use super::random::Random;

/// A league, with the true rating of each version.
#[derive(Clone)]
pub struct Field {
    pub league: League,
    pub truth: Vec<f64>,
}

impl Field {
    /// A league with a current version for each rating.
    pub fn new(truth: &[f64], precision: f64) -> Self {
        let mut field = Self { league: League::new(Results::new(), precision), truth: Vec::new() };
        for &elo in truth {
            field.enter(elo, None);
        }
        field
    }

    /// Adds a current version, which is named after its index.
    pub fn enter(&mut self, elo: f64, replaced: Option<EngineId>) -> EngineId {
        let version = self.league.add_version(&self.truth.len().to_string());
        self.league.set_current(version, replaced);
        self.truth.push(elo);
        version
    }

    /// Plays until the league stops, and returns the number of games. Up to `in_flight` pairs are
    /// pending at once, and they end in the order in which they began.
    pub fn play(&mut self, in_flight: usize, random: &mut Random) -> usize {
        let before = self.league.results().len();
        let mut pending = VecDeque::new();
        loop {
            let free = in_flight - pending.len();
            pending.extend((0..free).map_while(|_| self.league.next_pairing(&|_, _| true)));
            match pending.pop_front() {
                Some(pairing) => self.finish(pairing, random),
                None => return self.league.results().len() - before,
            }
        }
    }

    /// Plays both games of a pending pair, and ends it.
    pub fn finish(&mut self, [own, opponent]: [EngineId; 2], random: &mut Random) {
        for (white, black) in [(own, opponent), (opponent, own)] {
            let lead = self.truth[white.index()] - self.truth[black.index()];
            self.league.add_game(Game::new(white, black, random.outcome(lead, 0.0)));
        }
        self.league.end_pairing([own, opponent]);
    }
}
