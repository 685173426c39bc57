//! Tells apart the versions that played in some events, and names them for a rating list.
//!
//! A player is a name, and a version is a player with one build. Two builds never share a rating,
//! and one build of one player never has two.

mod appearances;
mod list;
mod roster;
mod version;

pub use list::Versions;
pub use roster::{Participants, Roster};
pub use version::Version;
