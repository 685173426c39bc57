//! One player of the ladder.

use agon_protocol::{Player, SearchLimits};

use crate::{Builtin, with_random_moves};

/// A built-in player whose strength is the same on every machine, and its rating.
///
/// As a process it is `agon engine BUILTIN --random-moves PERCENT`, under a limit of `nodes`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rung {
    /// The name in tables, such as `search-3k` or `greedy-r30`.
    pub name: &'static str,
    /// The player that chooses the moves that are not random.
    pub builtin: Builtin,
    /// The node limit for each move. It is `None` for the players that ignore all limits.
    pub nodes: Option<u64>,
    /// The percentage of turns on which a random move is played.
    pub random_moves: u8,
    /// The measured rating.
    pub elo: f64,
}

impl Rung {
    /// Creates the player. Ask it for moves with [`Rung::limits`].
    pub fn player(&self, seed: u64) -> Box<dyn Player> {
        with_random_moves(self.builtin.player(seed), self.random_moves, seed)
    }

    /// The limits under which the rating was measured.
    pub fn limits(&self) -> SearchLimits {
        SearchLimits { nodes: self.nodes, ..SearchLimits::default() }
    }
}
