//! The public result of a search for the longest run.

use super::search::RunSearch;
use crate::{Bitboard, amazons::Move};

/// The longest sequence of turns that one player's amazons can make while the opponent never moves.
///
/// ```
/// # use agon_rules::{Color, Position, amazons::Run};
/// let Ok(Position::Amazons(position)) = "q*****/******/******/1*1***/*Q****/****** w".parse() else {
///     unreachable!()
/// };
/// let run = Run::longest(position.amazons(Color::White), position.empty(), 1000);
/// assert_eq!((run.moves(), run.is_exact()), (1, true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    moves: u32,
    exact: bool,
    first_move: Option<Move>,
    nodes: u64,
}

impl Run {
    /// Finds the longest run that `amazons` can make on the squares of `empty`. Every other square
    /// is blocked. The search stops after about `nodes` nodes.
    pub fn longest(amazons: Bitboard, empty: Bitboard, nodes: u64) -> Run {
        let mut search = RunSearch::new(nodes);
        let (bounds, first_move) = search.first_move(amazons, empty - amazons);
        Run { moves: bounds.lower, exact: bounds.is_exact(), first_move, nodes: search.nodes() }
    }

    /// The length of the longest run that was found.
    pub const fn moves(self) -> u32 {
        self.moves
    }

    /// Whether it is proved that no run is longer.
    pub const fn is_exact(self) -> bool {
        self.exact
    }

    /// The first move of the run; `None` if no amazon can move.
    pub const fn first_move(self) -> Option<Move> {
        self.first_move
    }

    /// The number of nodes that were searched.
    pub const fn nodes(self) -> u64 {
        self.nodes
    }
}
