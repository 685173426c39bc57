//! Finds whether arrows have separated the two players of an Amazons game.

use super::Position;
use crate::Color;

impl Position {
    /// Whether the players are separated, so that neither can affect the other's moves.
    ///
    /// That is so when no territory holds amazons of both players.
    pub fn is_separated(&self) -> bool {
        let [white, black] = Color::ALL.map(|color| self.amazons(color));
        let open = self.empty() | white | black;
        // The flood fill starts from empty squares, and not from White's amazons themselves.
        // Otherwise a white and a black amazon that are walled in together, with no empty square,
        // would count as contact. It takes the empty squares around White's amazons, and around any
        // amazons that touch those.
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
