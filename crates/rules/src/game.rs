//! The `Game` trait that every game's position implements, and the ways in which a game ends.

use std::{fmt, hash::Hash};

use crate::{Color, GameName, IllegalMove, ParseMoveError, Piece, Square};

/// A position of a game, with its rules.
pub trait Game: Copy + Eq + Hash + fmt::Display {
    /// A move, which is one player's whole turn. A value of this type is well formed, but may be
    /// illegal in a given position.
    type Move: Copy + Eq + Hash + fmt::Display + fmt::Debug;

    /// The game that is being played.
    fn name(&self) -> GameName;

    /// Whose turn it is.
    fn side_to_move(&self) -> Color;

    /// What stands on `square`; `None` if it is empty or off the board.
    fn piece_at(&self, square: Square) -> Option<Piece>;

    /// How the game has ended. Returns `None` if and only if there is a legal move.
    fn ending(&self) -> Option<Ending>;

    /// Calls `visit` with each legal move, without allocating. The order of the moves is the same
    /// in every version of this crate.
    fn for_each_move(&self, visit: impl FnMut(Self::Move));

    /// The number of legal moves, found without listing them.
    fn count_moves(&self) -> usize;

    /// The legal moves, in the order of [`for_each_move`](Game::for_each_move).
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::with_capacity(self.count_moves());
        self.for_each_move(|mv| moves.push(mv));
        moves
    }

    /// The legal move at `index` in the order of [`for_each_move`](Game::for_each_move).
    fn nth_move(&self, index: usize) -> Option<Self::Move> {
        self.legal_moves().get(index).copied()
    }

    /// Parses a move of this game, in any known spelling and letter case. It does not check that
    /// the move is legal.
    ///
    /// # Errors
    /// If the text is not a move.
    fn parse_move(&self, text: &str) -> Result<Self::Move, ParseMoveError>;

    /// Plays a move if it is legal.
    ///
    /// # Errors
    /// Returns the reason if the move is illegal. The position is then unchanged.
    fn try_play(&mut self, mv: Self::Move) -> Result<(), IllegalMove>;

    /// Plays a move that is known to be legal. Any other move leaves a meaningless position.
    fn play_unchecked(&mut self, mv: Self::Move);

    /// The position after a move that is known to be legal.
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = *self;
        next.play_unchecked(mv);
        next
    }

    /// Counts the move sequences of exactly `depth` turns. The count saturates at `u64::MAX`. The
    /// running time is exponential in `depth`.
    fn perft(&self, depth: u32) -> u64 {
        let mut sequences = 0_u64;
        // A game of Neutron can go on for ever, so recursion could overflow the call stack.
        let mut pending = vec![(*self, depth)];
        while let Some((position, depth)) = pending.pop() {
            let mut add = |more: usize| sequences = sequences.saturating_add(more as u64);
            match depth {
                0 => add(1),
                1 => add(position.count_moves()),
                2 => position.for_each_move(|mv| add(position.after(mv).count_moves())),
                _ => position.for_each_move(|mv| pending.push((position.after(mv), depth - 1))),
            }
        }
        sequences
    }
}

/// Who won a finished game, and why. The rules of these games have no draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    pub(crate) winner: Color,
    pub(crate) cause: Cause,
}

impl Ending {
    /// Who won.
    pub const fn winner(self) -> Color {
        self.winner
    }

    /// What ended the game.
    pub const fn cause(self) -> Cause {
        self.cause
    }
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The side to move cannot complete a turn.
    NoMoves,
    /// The neutron stands on a home row.
    HomeRow,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Cause::NoMoves => "no-moves",
            Cause::HomeRow => "home-row",
        })
    }
}
