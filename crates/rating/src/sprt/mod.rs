//! The sequential probability ratio test: is a candidate stronger than a baseline?
//!
//! The unit is a pair of games from one opening, one with each colour. After each pair the test
//! computes the log-likelihood ratio (LLR) of two hypotheses, and it ends when that leaves its bounds.
//!
//! ```
//! use agon_rating::sprt::{GameResult, Model, Settings, Sprt, Verdict};
//!
//! let mut test = Sprt::new(Settings::new(0.0, 100.0, 0.05, 0.05, Model::Logistic)?);
//! while test.verdict() == Verdict::Undecided {
//!     test.add_pair([GameResult::won(), GameResult::won()]);
//! }
//! assert_eq!((test.verdict(), test.pairs()), (Verdict::H1, 12));
//! # Ok::<(), agon_rating::sprt::SettingsError>(())
//! ```
//!
//! When games run in parallel, add the pairs through a [`Walk`], which puts them in order.

mod game_result;
mod margin;
mod pentanomial;
mod settings;
mod state;
mod walk;

pub use game_result::GameResult;
pub use settings::{Model, Settings, SettingsError};
pub use state::{Sprt, Verdict};
pub use walk::Walk;
