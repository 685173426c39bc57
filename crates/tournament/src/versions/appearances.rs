//! Finds out which player each entrant of each event is.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::roster::{Roster, RosterEntry};

/// One entrant of one event.
pub(super) struct Appearance<'a> {
    /// The event's place among the events.
    pub event: usize,
    pub event_name: &'a str,
    pub entry: &'a RosterEntry,
    /// The name of the player that the entrant is.
    pub player: &'a str,
    /// Whether the entrant's name is only its role in the event.
    pub is_role: bool,
}

impl<'a> Appearance<'a> {
    /// What two appearances of one version share.
    pub fn version_key(&self) -> (&'a str, &'a str) {
        (self.player, &self.entry.who.build)
    }
}

/// The entrants of `rosters`, in the order of their first games.
pub(super) fn appearances<'a>(rosters: &[&'a Roster]) -> Vec<Appearance<'a>> {
    let mut all = Vec::new();
    for (event, roster) in rosters.iter().enumerate() {
        all.extend(roster.entries.iter().map(|entry| Appearance {
            event,
            event_name: &roster.event_name,
            entry,
            player: &entry.who.player,
            // In the only event, a role tells its engine from the others as well as a name does.
            is_role: rosters.len() > 1 && roster.roles.contains(&&*entry.who.name),
        }));
    }
    all.sort_by_key(|one| (one.entry.first_game, one.event, one.entry.place));
    identify_roles(&mut all);
    all
}

/// Replaces each role with a player. That is the player who has the same build in another event, if
/// there is just one. Otherwise it is named after the command with which the build first played.
fn identify_roles(all: &mut [Appearance]) {
    let mut owners = FxHashMap::<&str, BTreeSet<&str>>::default();
    for one in all.iter().filter(|one| !one.is_role) {
        owners.entry(&one.entry.who.build).or_default().insert(one.player);
    }
    let mut commands = FxHashMap::<&str, &str>::default();
    for one in all.iter_mut().filter(|one| one.is_role) {
        let (build, Some((command, _))) = (&*one.entry.who.build, &one.entry.who.program) else {
            continue;
        };
        let command = *commands.entry(build).or_insert(command);
        let owner = owners.get(build).filter(|owners| owners.len() == 1);
        one.player = owner.and_then(BTreeSet::first).map_or(command, |&name| name);
    }
}
