//! Helps to reject an opening whose position is already decided, or is a repeat.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use agon_rules::{Family, Game, Position};

use crate::tactics::wins_at_once;

pub(super) fn is_undecided(position: &Position) -> bool {
    position.ending().is_none()
        && !position.is_separated()
        && !(position.name().family() == Family::Neutron && wins_at_once(position))
}

/// A hash for detecting repeated positions. It takes an eighth of the memory of a position.
///
/// The hash may differ between versions of Rust. That is harmless, because it never leaves the
/// process.
pub(super) fn position_hash(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position)
}
