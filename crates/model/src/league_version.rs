//! What a league knows about each version of a player, as the journal stores it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{entrant::Entrant, no_start::NoStartCause};

/// The place of an [`Entrant`] among its player's versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeagueVersion {
    /// The player's name, which is the name of its entry in the event file.
    pub player: String,
    /// The digest under which the event's folder keeps this version's copy.
    pub key: String,
    /// When the version first arrived.
    pub added: Timestamp,
    /// Whether it is the version that the player's entry has now.
    pub status: VersionStatus,
    /// The version that was current before this one last became current.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced: Option<String>,
    /// Its rating, if it is a rung of the built-in ladder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed: Option<f64>,
}

/// Whether a version is its player's latest. A version of any status can be an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VersionStatus {
    /// It is the last build of its player's entry that started.
    Current,
    /// Another build has taken its place.
    Replaced,
    /// It was current when its player's entry was removed.
    Retired,
}

/// A change to one player of a league.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerChange {
    /// The player's name.
    pub player: String,
    /// The versions that are new or have changed.
    pub versions: Vec<Entrant>,
    /// Why the entry's present build is not a version, as a phrase that follows its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_start: Option<String>,
    /// The step at which that build failed.
    #[serde(default, skip_serializing_if = "NoStartCause::is_start")]
    pub cause: NoStartCause,
}
