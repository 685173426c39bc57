//! What an engine is told before its games.

use std::collections::BTreeMap;

use agon_rules::GameName;

/// The game and the options, which a dialect must pass on to its engine.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The game.
    pub game: GameName,
    /// The options that the user gave.
    pub options: BTreeMap<String, String>,
    /// Whether any game of the event starts from a set position, instead of from a list of opening
    /// moves.
    pub has_set_positions: bool,
}

impl Setup {
    /// A game with no options, played from its start position.
    pub fn new(game: GameName) -> Self {
        Self { game, options: BTreeMap::new(), has_set_positions: false }
    }
}
