//! One version, and the name that its events give it.

use agon_model::TimeControl;
use jiff::Timestamp;

use super::appearances::Appearance;

/// One player with one build.
#[derive(Clone, Debug)]
pub struct Version {
    /// Its name in a rating list, such as `ann`, `ann@1.4` or `ann@2`.
    pub name: String,
    /// The player's name.
    pub player: String,
    /// The player's name with the latest `version` that an event gave this build. It differs from
    /// `name` if other builds have the same one.
    pub given_name: String,
    /// The other values of `version` that events gave this build.
    pub other_labels: Vec<String>,
    /// Whether it has only played in roles, so that no event names its player.
    pub is_unnamed: bool,
    /// The time control of its build. A person has no build.
    pub time: Option<TimeControl>,
    /// The name of the event in which it first played.
    pub first_event: String,
    /// When it first played, if that is known.
    pub first_game: Option<Timestamp>,
}

impl Version {
    /// Whether it is a program, and not a person.
    pub fn has_build(&self) -> bool {
        self.time.is_some()
    }

    /// Who it is in the standings of several events. All the versions of a player share a row, but
    /// a role is no player.
    pub fn name_in_standings(&self) -> &str {
        if self.is_unnamed { &self.name } else { &self.player }
    }

    /// The version that made `appearances`, of which there is at least one. `is_alone` says whether
    /// its player has no other version.
    pub(super) fn of(appearances: &[&Appearance], is_alone: bool) -> Self {
        let Appearance { player, entry, event_name, .. } = *appearances[0];
        let first = &entry.who;
        let named = appearances.iter().filter(|one| !one.is_role);
        let is_unnamed = named.clone().next().is_none();
        let mut labels = Vec::from_iter(named.filter_map(|one| one.entry.who.version.as_deref()));
        // A role's `version` is a digest of its build, which a built-in engine seldom needs.
        let digest =
            first.version.as_deref().filter(|_| is_unnamed && !(first.is_builtin && is_alone));
        let label = labels.pop().or(digest);
        labels.retain(|&other| Some(other) != label);
        labels.sort_unstable();
        labels.dedup();
        let given_name = label.map_or(player.into(), |label| format!("{player}@{label}"));
        Self {
            name: given_name.clone(),
            player: player.into(),
            given_name,
            other_labels: labels.into_iter().map(String::from).collect(),
            is_unnamed,
            time: first.program.as_ref().map(|&(_, time)| time),
            first_event: event_name.into(),
            first_game: entry.first_game,
        }
    }
}
