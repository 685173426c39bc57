//! Counts the games that repeat an earlier game move for move, so that agon can warn of them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::event_state::EventState;

impl EventState<'_> {
    /// How many games repeat an earlier one: the same engines, colours, opening and moves.
    /// Forfeited games are left out.
    pub fn repeats(&self) -> usize {
        let played_out = self.games.iter().filter(|game| !game.reason.is_forfeit());
        let mut all = Vec::with_capacity(self.games.len());
        all.extend(played_out.map(|g| FxBuildHasher.hash_one((g.key.players, g.moves_hash))));
        all.sort_unstable();
        all.windows(2).filter(|two| two[0] == two[1]).count()
    }
}
