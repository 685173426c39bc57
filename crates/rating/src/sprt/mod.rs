//! The sequential probability ratio test: is a candidate stronger than a baseline?
//!
//! The test counts pairs of games. Both games of a pair start from the same opening, and the
//! candidate plays one with each colour. After each pair, the test computes the log-likelihood
//! ratio (LLR) of two hypotheses, H1 and H0. It ends when the LLR reaches an upper or a lower
//! bound.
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
//! When games run in parallel, add the pairs through a [`Walk`], which counts them in the order of
//! the schedule.

mod game_result;
mod margin;
mod order_and_duplicates;
mod pentanomial;
mod settings;
mod state;

pub use game_result::GameResult;
pub use order_and_duplicates::Walk;
pub use settings::{Model, Settings, SettingsError};
pub use state::{Sprt, Verdict};
