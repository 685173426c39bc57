//! Helps to reject an opening whose position is already decided, or is a repeat.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use agon_rules::{Family, Game, Position};

use crate::tactics::wins_at_once;

pub(super) fn is_undecided(position: &Position) -> bool {
    position.ending().is_none()
        && !position.is_separated()
        && !(position.name().family() == Family::Neutron && wins_at_once(position))
}

/// A hash to store in place of a position when looking for repeats, which takes an eighth of the
/// memory. Hashes are only compared with each other within one process, so they may differ between
/// versions of Rust.
pub(super) fn position_hash(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position)
}
