//! The ways in which UCI engines spell an Amazons move.

use std::fmt::Write;

use agon_rules::Move;

use crate::dialect::search_lines::plain_move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveSpelling {
    /// Three squares, as in `d1-d7/g7`. The texts follow the first, the second and the third
    /// square.
    Plain([&'static str; 3]),
    /// `d1d7,d7g7`.
    TwoMoves,
    /// `d1d7pg7`, or `d1d7p` for an arrow back to d1: Fairy-Stockfish 14.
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
