#![doc = include_str!("../README.md")]

mod crosstable;
mod engine_id;
mod game;
mod keyword;
pub mod league;
mod rating;
mod results;
mod scale;
pub mod sprt;
mod standings;
pub mod tune;

pub use crosstable::Crosstable;
pub use engine_id::EngineId;
pub use game::{Game, Outcome};
pub use keyword::ParseError;
pub use rating::{
    Advantage, Bound, Difference, MAX_BLOCK, Rating, RatingError, RatingOptions, Ratings,
    StartRating, System, Totals, ratings,
};
pub use results::Results;
pub use standings::{Standing, StandingsRules, Tiebreak, standings};
