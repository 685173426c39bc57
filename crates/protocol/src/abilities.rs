//! What a dialect can tell an engine.

use agon_rules::GameName;

/// What a dialect can express. An event that needs more than an engine's dialect can express is
/// refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// The games that can be played in the dialect.
    pub games: &'static [GameName],
    /// Whether a game can begin with given moves.
    pub takes_opening_moves: bool,
    /// Whether a game can begin from a position that is not given as moves.
    pub takes_positions: bool,
    /// Whether an engine's options can be set.
    pub takes_options: bool,
    /// Whether a search can be limited in nodes or depth.
    pub takes_search_limits: bool,
    /// Whether an engine is told how much time it has. The time limit is enforced either way.
    pub tells_time: bool,
    /// Whether an engine with a fixed time per move gets twice that time for its first move of a
    /// game.
    pub doubles_first_move: bool,
}

impl Abilities {
    /// The abilities of a dialect that can express everything.
    pub(crate) const FULL: Self = Self {
        games: GameName::ALL,
        takes_opening_moves: true,
        takes_positions: true,
        takes_options: true,
        takes_search_limits: true,
        tells_time: true,
        doubles_first_move: false,
    };

    /// The abilities of a dialect that can tell an engine only the moves, in any of `games`.
    pub(crate) const fn moves_of(games: &'static [GameName]) -> Self {
        Self {
            games,
            takes_opening_moves: true,
            takes_positions: false,
            takes_options: false,
            takes_search_limits: false,
            tells_time: false,
            doubles_first_move: false,
        }
    }
}
