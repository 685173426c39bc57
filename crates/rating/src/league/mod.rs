//! Chooses the games of a league: those that shrink the current versions' error bars most.
//!
//! A league rates *versions*, and keeps the old ones as opponents. It does no I/O, and the same
//! calls always give the same answers.
//!
//! ```
//! use agon_rating::league::League;
//! use agon_rating::{Game, Outcome, Results};
//!
//! let mut league = League::new(Results::new(), 50.0);
//! let (old, new) = (league.add_version("ann@1"), league.add_version("ann@2"));
//! league.set_current(new, Some(old));
//!
//! while let Some([own, opponent]) = league.next_pairing(&|_, _| true) {
//!     league.add_game(Game::new(own, opponent, Outcome::WhiteWins));
//!     league.add_game(Game::new(opponent, own, Outcome::Draw));
//!     league.end_pairing([own, opponent]);
//! }
//!
//! let ratings = league.ratings()?;
//! assert!(league.shortfalls(&ratings).is_empty());
//! assert_eq!(ratings.difference("ann@2", "ann@1").map(|change| change.elo), Some(190.85));
//! # Ok::<(), agon_rating::RatingError>(())
//! ```

mod blocks;
mod choice;
mod covariance;
mod forecast;
mod linking;
mod meetings;
mod pair_weight;
mod progress;
mod refining;
mod roster;
mod shortfall;
mod state;

pub use progress::Progress;
pub use shortfall::Shortfall;
pub use state::League;
