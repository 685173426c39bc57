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
        // The flood fill starts from the empty squares next to White's amazons, or next to amazons
        // that touch them. A group of amazons with no empty square is not a territory, so it must
        // not count as contact between the players.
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
