//! The kinds of mistake that the analysis finds, and how each is described.

use std::fmt;

use agon_model::units::counted;
use agon_rules::{Color, Move};

/// Something that went wrong for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The number of the turn, from 1. Both players' turns are counted, including those of the
    /// opening.
    pub turn: usize,
    /// The player for whom it went wrong.
    pub color: Color,
    /// What went wrong.
    pub kind: FindingKind,
    /// The move that was played, if the finding is about a move.
    pub played: Option<Move>,
    /// A better move, if one was found.
    pub better: Option<Move>,
    /// Whether the game was lost here.
    pub is_decisive: bool,
}

/// The kind of a finding. It is displayed as a phrase that follows the player's name. Every number
/// of turns here counts both players' turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the phrases explain the fields")]
pub enum FindingKind {
    /// A won position became a lost one.
    ThrownWin { turns: Option<u32> },
    /// The player could force a win in `turns` turns, but after the move has only a slower win, or
    /// none.
    MissedWin { turns: u32 },
    /// The move wasted part of the player's territory. `moves` is the number of moves lost.
    Waste { moves: u32 },
    /// The move is proved to lose. The position before it was proved safe only for `safe_turns`
    /// turns, so it may have been lost already.
    AllowedLoss { turns: u32, safe_turns: u32 },
    /// The player's estimated lead fell from `before` to `after`. `None` stands for a forced win in
    /// `before`, and for a forced loss in `after`.
    Slip { before: Option<i32>, after: Option<i32> },
    /// The game was lost before the player had a choice.
    LostOpening { is_proved: bool },
    /// The game ended by a forfeit. Or it ended by a resignation or a ruling, although the loser's
    /// position was not lost.
    OffBoard,
}

impl FindingKind {
    /// The name of this kind in a CSV file.
    pub const fn as_str(self) -> &'static str {
        match self {
            FindingKind::ThrownWin { .. } => "thrown-win",
            FindingKind::MissedWin { .. } => "missed-win",
            FindingKind::Waste { .. } => "waste",
            FindingKind::AllowedLoss { .. } => "allowed-loss",
            FindingKind::Slip { .. } => "slip",
            FindingKind::LostOpening { .. } => "lost-opening",
            FindingKind::OffBoard => "off-board",
        }
    }

    /// Whether the finding is proved, and not only estimated.
    pub const fn is_proved(self) -> bool {
        match self {
            FindingKind::ThrownWin { .. }
            | FindingKind::MissedWin { .. }
            | FindingKind::Waste { .. }
            | FindingKind::OffBoard => true,
            FindingKind::AllowedLoss { .. } | FindingKind::Slip { .. } => false,
            FindingKind::LostOpening { is_proved } => is_proved,
        }
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = |turns| counted(turns, "turn");
        let lead = |lead: Option<i32>, proved: &str| match lead {
            Some(lead) => format!("{:+.1}", f64::from(lead) / 100.0),
            None => proved.to_owned(),
        };
        match *self {
            FindingKind::ThrownWin { turns: Some(n) } => {
                write!(f, "turns a win in {} into a loss", turns(n))
            }
            FindingKind::ThrownWin { turns: None } => f.write_str("turns a forced win into a loss"),
            FindingKind::MissedWin { turns: n } => write!(f, "misses a win in {}", turns(n)),
            FindingKind::Waste { moves } => {
                write!(f, "wastes {} of its territory", counted(moves, "move"))
            }
            FindingKind::AllowedLoss { turns: n, safe_turns } => {
                write!(
                    f,
                    "is lost {} later by force; it was safe for {}",
                    turns(n),
                    turns(safe_turns)
                )
            }
            FindingKind::Slip { before, after } => {
                write!(
                    f,
                    "goes from {} to {}",
                    lead(before, "a forced win"),
                    lead(after, "a forced loss")
                )
            }
            FindingKind::LostOpening { .. } => f.write_str("is lost before its first move"),
            FindingKind::OffBoard => f.write_str("loses off the board"),
        }
    }
}
