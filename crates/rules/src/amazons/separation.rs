//! Finds whether arrows have separated the two players of an Amazons game.

use super::Position;
use crate::Color;

impl Position {
    /// Whether the players are separated, so that neither can affect the other's moves.
    ///
    /// They are separated if no [territory](super::Territory) holds amazons of both players.
    pub fn is_separated(&self) -> bool {
        let [white, black] = Color::ALL.map(|color| self.amazons(color));
        let open = self.empty() | white | black;
        // Take White's amazons and all amazons that touch them, directly or through a chain. The
        // flood fill starts from the empty squares next to these amazons. Starting from the amazons
        // themselves would be wrong: a white and a black amazon that touch are still separated if
        // their area has no empty square.
        let mut reached = white.flood(white | black).grow() & self.empty();
        while !reached.intersects(black) {
            let grown = reached.grow() & open;
            if grown == reached {
                return true;
            }
            reached = grown;
        }
        false
    }
}
