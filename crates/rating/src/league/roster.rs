//! The versions of a league, their roles, and the limits on their pairs.

use super::meetings::Meetings;
use crate::EngineId;

/// The pairs that a version with no games may have pending. More would be chosen before its level
/// is known, and would tell little.
const FIRST_PENDING: u32 = 8;

/// The caller's test of whether two versions may play each other.
pub(super) type CanMeet<'a> = &'a dyn Fn(EngineId, EngineId) -> bool;

pub(super) fn id(version: usize) -> EngineId {
    EngineId(version as u32)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Version {
    pub current: bool,
    pub replaced: Option<usize>,
    /// Its fixed rating, in Elo.
    pub fixed: Option<f64>,
    pub games: u32,
    /// The pairs on its own account, including the pending ones.
    pub pairs: u32,
    /// The pending pairs on its own account.
    pub pending: u32,
}

/// What a league knows without a fit. A version is known by the index of its id.
#[derive(Clone, Debug)]
pub(super) struct Roster {
    pub versions: Vec<Version>,
    pub meetings: Meetings,
    pub precision: f64,
    pub own_limit: u32,
    pub meeting_limit: Option<u32>,
}

impl Roster {
    /// The versions that have to reach the precision: the current ones that are not fixed.
    pub fn to_rate(&self) -> impl Iterator<Item = usize> {
        (0..self.versions.len()).filter(|&version| self.is_to_rate(version))
    }

    pub fn is_to_rate(&self, version: usize) -> bool {
        self.versions[version].current && !self.is_fixed(version)
    }

    pub fn is_fixed(&self, version: usize) -> bool {
        self.versions[version].fixed.is_some()
    }

    pub fn fixed(&self) -> impl Iterator<Item = (usize, f64)> {
        self.versions.iter().enumerate().filter_map(|(index, v)| Some((index, v.fixed?)))
    }

    /// For each version, whether it is current or a current version replaced it.
    pub fn reference(&self) -> Vec<bool> {
        let mut members = vec![false; self.versions.len()];
        for (index, version) in self.versions.iter().enumerate().filter(|(_, v)| v.current) {
            members[index] = true;
            members[version.replaced.unwrap_or(index)] = true;
        }
        members
    }

    pub fn has_pending(&self) -> bool {
        self.versions.iter().any(|version| version.pending > 0)
    }

    pub fn pairs_left(&self, version: usize) -> u32 {
        self.own_limit.saturating_sub(self.versions[version].pairs)
    }

    /// Whether another pair may begin now on this version's account.
    pub fn can_start(&self, own: usize) -> bool {
        let Version { pending, games, .. } = self.versions[own];
        self.is_to_rate(own) && self.pairs_left(own) > 0 && pending < FIRST_PENDING + games / 2
    }

    pub fn has_openings(&self, own: usize, opponent: usize) -> bool {
        let pairs = || self.meetings.find(own, opponent).map_or(0, |meeting| meeting.pairs);
        self.meeting_limit.is_none_or(|limit| pairs() < limit)
    }

    pub fn can_pair(&self, own: usize, opponent: usize, can_meet: CanMeet) -> bool {
        own != opponent && self.has_openings(own, opponent) && can_meet(id(own), id(opponent))
    }
}
