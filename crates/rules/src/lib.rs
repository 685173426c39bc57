#![doc = include_str!("../README.md")]

pub mod amazons;
mod bitboard;
mod color;
mod diagram;
mod error;
mod game;
mod name;
pub mod neutron;
mod piece;
mod position;
mod rays;
mod score;
mod square;

pub use bitboard::{Bitboard, Direction, Squares};
pub use color::Color;
pub use error::{IllegalMove, ParseMoveError, ParsePositionError};
pub use game::{Cause, Ending, Game};
pub use name::{Family, GameName, ParseGameNameError};
pub use piece::Piece;
pub use position::{Move, Position};
pub use score::{Count, Score};
pub use square::{ParseSquareError, Square};
