//! The built-in player `random`.

use agon_model::rng::Rng;
use agon_protocol::{Player, SearchInfo, SearchLimits};
use agon_rules::{Game, Move, Position};

pub(crate) struct Random {
    pub(crate) seed: u64,
}

impl Player for Random {
    fn choose(
        &mut self,
        position: &Position,
        _: &SearchLimits,
        _: &mut dyn FnMut(SearchInfo),
    ) -> Option<Move> {
        random_move(position, &mut Rng::for_position(self.seed, position))
    }
}

/// Chooses a legal move uniformly at random.
pub(crate) fn random_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    position.nth_move(rng.below(position.count_moves() as u64) as usize)
}
