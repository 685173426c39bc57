//! The ladder: built-in players of fixed strength, with measured ratings.
//!
//! ```
//! use agon_engines::ladder::rungs;
//! use agon_rules::GameName;
//!
//! let ladder = rungs(GameName::AMAZONS).unwrap();
//! assert_eq!(ladder[0].name, "random");
//! assert!(rungs(GameName::NEUTRON_7).is_none());
//! ```

mod ratings;
mod rung;

pub use ratings::rungs;
pub use rung::Rung;
