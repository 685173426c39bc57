//! The built-in player `random`.

use agon_rules::{Game, Move, Position};

use crate::{Limits, Player, Report, Rng};

pub(crate) struct Random {
    pub(crate) seed: u64,
}

impl Player for Random {
    fn choose(
        &mut self,
        position: &Position,
        _: &Limits,
        _: &mut dyn FnMut(Report),
    ) -> Option<Move> {
        random_move(position, &mut Rng::for_position(self.seed, position))
    }
}

/// Chooses a legal move uniformly at random.
pub(crate) fn random_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    position.nth_move(rng.below(position.count_moves() as u64) as usize)
}
