//! The errors for a malformed move, an illegal move and a malformed position.

use crate::{Color, Family, GameName, Square};

/// The text is not a well-formed move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", match .0 {
    Family::Amazons => "an Amazons move is written from-to/arrow, as in d1-d7/g7",
    Family::Neutron => "a Neutron move is the neutron's slide and then a soldier's, as in \
        c3-a3,a1-a2, or one slide where that is the whole turn",
})]
pub struct ParseMoveError(pub(crate) Family);

/// Why a well-formed move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The move is for Amazons and the position for Neutron, or the reverse.
    #[error("the move belongs to another game")]
    WrongGame,
    /// The move names a square that this board lacks.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// The player has no amazon on the square.
    #[error("there is no {0} amazon on {1}")]
    NoAmazon(Color, Square),
    /// The player has no soldier on the square.
    #[error("there is no {0} soldier on {1}")]
    NoSoldier(Color, Square),
    /// A piece or an arrow would end on the square where it starts.
    #[error("a piece or an arrow must leave its square, but this one stays on {0}")]
    NoDistance(Square),
    /// The squares share no rank, file or diagonal.
    #[error("{from} and {to} share no rank, file or diagonal")]
    NotStraight {
        /// Where the piece or the arrow starts.
        from: Square,
        /// The destination that the move names.
        to: Square,
    },
    /// A piece or an arrow blocks the path or occupies the destination.
    #[error("the way from {from} to {to} is blocked at {at}")]
    Blocked {
        /// Where the piece or the arrow starts.
        from: Square,
        /// The destination that the move names.
        to: Square,
        /// The first square on the way that is not empty.
        at: Square,
    },
    /// A piece in Neutron did not slide as far as it can.
    #[error("the piece from {from} stopped short on {to}: it must slide on to {stop}")]
    StoppedShort {
        /// Where the piece starts.
        from: Square,
        /// The square on which the move stops the piece.
        to: Square,
        /// The square on which the piece must stop.
        stop: Square,
    },
    /// The turn does not begin with the neutron, which stands on this square.
    #[error("the turn must begin with the neutron, which is on {0}")]
    NeutronFirst(Square),
    /// The first turn of Neutron must be one slide of a soldier. This move slides the neutron, or
    /// has two slides.
    #[error("the first turn is a soldier's move alone")]
    SoldierOnly,
    /// The move has no soldier's slide, although the neutron's slide does not end the game.
    #[error("a soldier must move after the neutron")]
    SoldierMissing,
    /// A soldier moved after the neutron had ended the game on this square.
    #[error("the neutron ends the game on {0}, so no soldier moves after it")]
    SoldierAfterEnd(Square),
    /// A soldier entered a home row that the variant forbids it to enter.
    #[error("{to} is on a home row that is a wall for the soldier on {from}")]
    ClosedRow {
        /// Where the soldier starts.
        from: Square,
        /// The destination that the move names.
        to: Square,
    },
    /// The neutron went further than the one square that Bobail allows.
    #[error("the neutron moves one square only, and {to} is not next to {from}")]
    NeutronTooFar {
        /// Where the neutron starts.
        from: Square,
        /// The destination that the move names.
        to: Square,
    },
}

/// The text is not a position. Its message says what is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParsePositionError(#[from] PositionErrorKind);

/// What is wrong with the text of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PositionErrorKind {
    #[error(
        "the position is empty; write the ranks from the top, with / between them, then w or b"
    )]
    Empty,
    #[error("the board has {}, but {game} is played on {size}x{size}", count_and_noun(*.ranks, "rank"), size = .game.size())]
    Ranks { ranks: usize, game: GameName },
    #[error("the board has {}, which fits no game with these pieces; write the ranks with / between them", count_and_noun(*.0, "rank"))]
    NoSuchGame(usize),
    #[error("rank {rank} has {}, but needs {size}", count_and_noun(*.squares, "square"))]
    Width { rank: u8, squares: usize, size: u8 },
    #[error(
        "rank {rank} has {symbol:?}, but {game} takes only {known} and counts of empty squares"
    )]
    Symbol { rank: u8, symbol: char, game: GameName, known: String },
    #[error("the board must be followed by a space and the side to move, w or b")]
    Side,
    #[error("{0} has no piece on the board")]
    NoPieces(Color),
    #[error("the board needs one neutron (N), but has {0}")]
    Neutrons(u32),
    #[error(
        "the side to move must be followed by `first` on the soldier-only turn, or else by `-`"
    )]
    Turn,
    #[error("the first turn is White's; write `w first` or `b -`")]
    BlackFirst,
    #[error("the position is followed by {0:?}, which is no part of it")]
    Trailing(String),
}

fn count_and_noun(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
