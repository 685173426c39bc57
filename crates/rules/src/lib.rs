#![doc = include_str!("../README.md")]

pub mod amazons;
mod bitboard;
mod color;
mod error;
mod excerpt;
mod game;
mod game_name;
pub mod neutron;
mod piece;
mod position;
mod position_text;
mod score;
mod sliding;
mod square;

pub use bitboard::{Bitboard, Direction, Squares};
pub use color::Color;
pub use error::{IllegalMove, ParseMoveError, ParsePositionError};
pub use game::{Cause, Ending, Game};
pub use game_name::{Family, GameName, ParseGameNameError};
pub use piece::Piece;
pub use position::{Move, Position};
pub use score::{Count, Score};
pub use square::{ParseSquareError, Square};
