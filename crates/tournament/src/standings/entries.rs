//! What the standings say of each entry, beyond its results.

use std::fmt;

use agon_model::NoStart;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{event_state::EventState, game_key::PlayerId};

/// Whether an entry takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It plays.
    #[default]
    Ok,
    /// Its hand-in could not be built.
    NoBuild,
    /// It would not start, and has finished no game since.
    NoStart,
    /// It has withdrawn. An engine's games then count in no table, and a person's still do.
    Withdrawn,
}

impl Status {
    /// The status of an entry that has not withdrawn, and was left out for this `failure`, if any.
    pub fn after(failure: Option<&NoStart>) -> Self {
        match failure {
            None => Self::Ok,
            Some(failure) if failure.cause.is_unbuilt() => Self::NoBuild,
            Some(_) => Self::NoStart,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Ok => "ok",
            Self::NoBuild => "no-build",
            Self::NoStart => "no-start",
            Self::Withdrawn => "withdrawn",
        })
    }
}

/// One entry's part in one or more events.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// How many of its scheduled games have not been played.
    pub unplayed: u64,
    /// Its status in the latest event in which it had not withdrawn.
    pub status: Status,
}

/// The entries of the events in `states`, by the names that `name` gives to each event's players.
pub(super) fn entries_of<'n>(
    states: &[EventState],
    name: &dyn Fn(usize, PlayerId) -> &'n str,
) -> FxHashMap<String, Entry> {
    let mut entries = FxHashMap::<String, Entry>::default();
    let mut copies = FxHashMap::<&str, Vec<usize>>::default();
    for (at, EventState { index, .. }) in states.iter().enumerate().filter(|(_, it)| !it.is_copy) {
        copies.entry(&index.event().name).or_default().push(at);
        for entrant in &index.event().engines {
            let Some(player) = index.player(&entrant.name) else { continue };
            let absent = Entry { unplayed: 0, status: Status::Withdrawn };
            let entry = entries.entry(name(at, player).into()).or_insert(absent);
            if !entrant.withdrawn {
                let status = Status::after(index.no_start(player));
                entry.status = if entrant.has_left() { Status::Withdrawn } else { status };
            }
        }
        for (player, failure) in index.failed_entries() {
            entries
                .entry(player.clone())
                .or_insert(Entry { unplayed: 0, status: Status::after(Some(failure)) });
        }
    }
    for copies in copies.values() {
        for (at, player, unplayed) in unplayed_in_every_copy(states, copies) {
            entries.entry(name(at, player).into()).or_default().unplayed += unplayed;
        }
    }
    entries
}

/// Counts the unplayed games of each player in the last of `copies`, which are folders of one
/// event, such as its shards. A game that another of them holds has been played.
fn unplayed_in_every_copy(
    states: &[EventState],
    copies: &[usize],
) -> impl Iterator<Item = (usize, PlayerId, u64)> + use<> {
    let (last, others) = (copies[copies.len() - 1], &copies[..copies.len() - 1]);
    let index = states[last].index;
    let mut held = FxHashSet::default();
    for other in others.iter().map(|&at| states[at].index) {
        held.extend(other.games().iter().filter_map(|game| index.key(&other.id(game.key))));
    }
    let mut counts = vec![0; index.player_count()];
    for key in states[last].unplayed().filter(|key| !held.contains(key)) {
        key.players.iter().for_each(|player| counts[player.index()] += 1);
    }
    index.field().into_iter().map(move |player| (last, player, counts[player.index()]))
}
