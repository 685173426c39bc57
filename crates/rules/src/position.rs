//! A position and a move that can belong to any game, for code that is not generic.

use std::{fmt, str::FromStr};

use crate::error::PositionErrorKind;
use crate::{
    Color, Count, Ending, Family, Game, GameName, IllegalMove, ParseMoveError, ParsePositionError,
    Piece, Square, amazons, neutron,
};

/// A position of any game. Most of its methods are those of [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// A position of Amazons.
    Amazons(amazons::Position),
    /// A position of Neutron.
    Neutron(neutron::Position),
}

/// A whole turn of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A turn of Amazons.
    Amazons(amazons::Move),
    /// A turn of Neutron.
    Neutron(neutron::Move),
}

/// Evaluates the same expression for each variant of `Position` or `Move`.
macro_rules! any_game {
    ($value:expr, $inner:ident => $body:expr) => {
        match $value {
            Self::Amazons($inner) => $body,
            Self::Neutron($inner) => $body,
        }
    };
}

impl Position {
    /// Reads a position of `game`. To infer the game from the text, use [`str::parse`].
    ///
    /// # Errors
    /// If the text is not a position of that game.
    pub fn parse(game: GameName, text: &str) -> Result<Position, ParsePositionError> {
        Ok(match game.family() {
            Family::Amazons => Position::Amazons(amazons::Position::parse(game, text)?),
            Family::Neutron => Position::Neutron(neutron::Position::parse(game, text)?),
        })
    }

    /// Whether a position can occur twice in this game. If so, a referee needs extra rules to make
    /// sure that the game ends.
    pub const fn can_repeat(&self) -> bool {
        matches!(self, Position::Neutron(_))
    }

    /// The canonical form of this position. Positions that differ only by a symmetry of the game,
    /// such as a reflection, have the same canonical form.
    #[must_use]
    pub fn canonical(&self) -> Position {
        match self {
            Position::Amazons(position) => Position::Amazons(position.canonical()),
            Position::Neutron(position) => Position::Neutron(position.canonical()),
        }
    }

    /// Calls [`amazons::Position::is_separated`]. Returns false for other games.
    pub fn is_separated(&self) -> bool {
        matches!(self, Position::Amazons(position) if position.is_separated())
    }

    /// Calls [`amazons::Position::count`]. Returns `None` for other games.
    pub fn count(&self) -> Option<Count> {
        self.count_within(Count::DEFAULT_BUDGET)
    }

    /// Calls [`amazons::Position::count_within`]. Returns `None` for other games.
    pub fn count_within(&self, nodes: u64) -> Option<Count> {
        match self {
            Position::Amazons(position) => position.count_within(nodes),
            Position::Neutron(_) => None,
        }
    }
}

impl GameName {
    /// The position in which the game begins.
    pub fn start(self) -> Position {
        Position::parse(self, self.start_text()).expect("a start position is well formed")
    }
}

impl Game for Position {
    type Move = Move;

    fn name(&self) -> GameName {
        any_game!(self, position => position.name())
    }

    fn side_to_move(&self) -> Color {
        any_game!(self, position => position.side_to_move())
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        any_game!(self, position => position.piece_at(square))
    }

    fn ending(&self) -> Option<Ending> {
        any_game!(self, position => position.ending())
    }

    fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        any_game!(self, position => position.for_each_move(|mv| visit(mv.into())));
    }

    fn count_moves(&self) -> usize {
        any_game!(self, position => position.count_moves())
    }

    fn nth_move(&self, index: usize) -> Option<Move> {
        any_game!(self, position => position.nth_move(index).map(Move::from))
    }

    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        any_game!(self, position => position.parse_move(text).map(Move::from))
    }

    fn try_play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        match (self, mv) {
            (Position::Amazons(position), Move::Amazons(mv)) => position.try_play(mv),
            (Position::Neutron(position), Move::Neutron(mv)) => position.try_play(mv),
            _ => Err(IllegalMove::WrongGame),
        }
    }

    fn play_unchecked(&mut self, mv: Move) {
        match (self, mv) {
            (Position::Amazons(position), Move::Amazons(mv)) => position.play_unchecked(mv),
            (Position::Neutron(position), Move::Neutron(mv)) => position.play_unchecked(mv),
            _ => {}
        }
    }

    fn perft(&self, depth: u32) -> u64 {
        any_game!(self, position => position.perft(depth))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        any_game!(self, position => position.fmt(f))
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    /// Reads a position, and infers the game from its pieces and its board size. The text does not
    /// name a variant of Neutron, so standard Neutron is assumed. Use [`Position::parse`] for a
    /// variant.
    fn from_str(text: &str) -> Result<Position, ParsePositionError> {
        let board = text.split_whitespace().next().ok_or(PositionErrorKind::Empty)?;
        let ranks = board.split('/').count();
        let is_neutron = board.contains(['P', 'p', 'N']) && !board.contains(['Q', 'q']);
        let family = if is_neutron { Family::Neutron } else { Family::Amazons };
        let fits = |game: &&GameName| game.family() == family && usize::from(game.size()) == ranks;
        Position::parse(
            *GameName::ALL.iter().find(fits).ok_or(PositionErrorKind::NoSuchGame(ranks))?,
            text,
        )
    }
}

impl Move {
    /// The squares that the move names, in order: three for Amazons, two or four for Neutron.
    pub fn squares(&self) -> &[Square] {
        any_game!(self, mv => mv.squares())
    }
}

impl From<amazons::Move> for Move {
    fn from(mv: amazons::Move) -> Move {
        Move::Amazons(mv)
    }
}

impl From<neutron::Move> for Move {
    fn from(mv: neutron::Move) -> Move {
        Move::Neutron(mv)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        any_game!(self, mv => mv.fmt(f))
    }
}
