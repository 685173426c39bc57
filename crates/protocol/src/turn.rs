//! What an engine is asked at its turn, and what it answers.

use std::time::Duration;

use agon_model::Eval;
use agon_rules::{Game, Move, Position, Square, amazons};

/// A game so far, and how long the side to move may think.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    /// The position that `moves` start from.
    pub opening: Position,
    /// Every turn so far. Within a game, each request's list extends the last.
    pub moves: &'a [Move],
    /// The position that they lead to.
    pub position: Position,
    /// What the engine is told of its time.
    pub limit: MoveLimit,
}

impl Turn<'_> {
    /// A safe time for this move, for an engine that cannot be shown its clock.
    pub(crate) fn time_to_spend(&self) -> Option<Duration> {
        let time = match self.limit {
            MoveLimit::Clock { left, increment } => {
                let side = self.position.side_to_move().index();
                (left[side] / 20 + increment[side]).min(left[side] / 2)
            }
            MoveLimit::MoveTime(time) => time,
            MoveLimit::Nodes(_) | MoveLimit::Depth(_) => return None,
        };
        Some(time - time / 10)
    }
}

/// What an engine is told of its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveLimit {
    /// Both clocks, White's first.
    Clock {
        /// The time that is left.
        left: [Duration; 2],
        /// What a move adds.
        increment: [Duration; 2],
    },
    /// The time for this move.
    MoveTime(Duration),
    /// The nodes for this move.
    Nodes(u64),
    /// The depth for this move.
    Depth(u32),
}

/// What an engine said to a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Its move.
    pub answer: Answer,
    /// Its last evaluation of the position.
    pub eval: Option<Eval>,
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { answer, eval: None }
    }
}

/// An engine's move, or what it gave instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A well-formed move, which may yet be illegal.
    Move(Move),
    /// It gives up.
    Resign,
    /// Text that is not a move. Only its start is kept.
    Unreadable(String),
}

impl Answer {
    /// Reads `resign`, or a move in any of agon's spellings.
    pub(crate) fn read(text: &str, position: &Position) -> Self {
        match position.parse_move(text) {
            Ok(played) => Self::Move(played),
            Err(_) if text.eq_ignore_ascii_case("resign") => Self::Resign,
            Err(_) => Self::unreadable(text),
        }
    }

    pub(crate) fn unreadable(text: &str) -> Self {
        Self::Unreadable(text.chars().take(80).collect())
    }
}

/// The Amazons move through these squares, if there are three and each could be read.
pub(crate) fn amazons_move(mut squares: impl Iterator<Item = Option<Square>>) -> Option<Move> {
    let played = amazons::Move::new(squares.next()??, squares.next()??, squares.next()??);
    squares.next().is_none().then_some(Move::Amazons(played))
}

/// An engine's reply, with the time that it took.
#[derive(Clone, Debug)]
pub struct TimedReply {
    /// What the engine said.
    pub reply: Reply,
    /// The time that it is charged.
    pub time: Duration,
}
