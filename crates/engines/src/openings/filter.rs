//! The two tests of an opening's position: whether it is undecided, and whether it is a repeat.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use agon_rules::{Family, Game, Position};

use crate::tactics::wins_at_once;

pub(super) fn is_undecided(position: &Position) -> bool {
    position.ending().is_none()
        && !position.is_separated()
        && !(position.name().family() == Family::Neutron && wins_at_once(position))
}

/// Stands for a position in a set, in an eighth of its memory. Only equality matters, so the hash function
/// need not be stable.
pub(super) fn fingerprint(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position)
}
