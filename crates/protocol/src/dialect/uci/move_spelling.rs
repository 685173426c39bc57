//! The ways in which UCI engines spell an Amazons move.

use std::fmt::Write;

use agon_rules::Move;

use crate::dialect::search_lines::plain_move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveSpelling {
    /// Three squares with punctuation. The three strings are written after the first, second and
    /// third square, so `["-", "/", ""]` gives `d1-d7/g7`.
    Plain([&'static str; 3]),
    /// The queen's move and the arrow's as two moves, as in `d1d7,d7g7`. Fairy-Stockfish uses this.
    TwoMoves,
    /// `d1d7pg7`, or `d1d7p` if the arrow is shot back to d1. Fairy-Stockfish 14 uses this, since
    /// it treats arrows as pieces that are dropped from a pocket.
    Pocket,
}

pub const AGON_SPELLING: MoveSpelling = MoveSpelling::Plain(["-", "/", ""]);

impl MoveSpelling {
    pub const ALL: [Self; 8] = [
        AGON_SPELLING,
        Self::TwoMoves,
        Self::Pocket,
        Self::Plain(["-", "(", ")"]),
        Self::Plain(["-", "-", ""]),
        Self::Plain(["-", "x", ""]),
        Self::Plain(["", "", ""]),
        Self::Plain(["", "(", ")"]),
    ];

    pub fn spell(self, played: Move, line: &mut String) {
        let &[from, to, arrow] = played.squares() else { return plain_move(played, line) };
        let _ = match self {
            Self::Plain([first, second, end]) => {
                write!(line, "{from}{first}{to}{second}{arrow}{end}")
            }
            Self::TwoMoves => write!(line, "{from}{to},{to}{arrow}"),
            Self::Pocket if arrow == from => write!(line, "{from}{to}p"),
            Self::Pocket => write!(line, "{from}{to}p{arrow}"),
        };
    }
}
