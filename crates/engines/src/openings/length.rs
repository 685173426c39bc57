//! The default and the maximum number of turns in an opening.

use agon_rules::{Family, GameName, Position};

/// The default number of turns of an opening in a book.
pub fn default_turns(game: GameName) -> u32 {
    match game.family() {
        // After 4 turns, only some thousands of positions of `neutron` are balanced.
        Family::Neutron => 6,
        _ if game.size() <= 6 => 2,
        _ => 4,
    }
}

/// The most turns that an opening may have: half the number of empty squares in Amazons, and 40 in
/// Neutron.
pub fn max_turns(game: GameName) -> u32 {
    match game.start() {
        Position::Amazons(start) => start.empty().len() / 2,
        _ => 40,
    }
}
