//! Counts a game only once when several folders hold copies of it, such as a shard's folder and the
//! merged folder.

use std::{cmp::Reverse, hash::BuildHasher};

use agon_tournament::{EventState, GameSummary, JournalIndex, format::properties_of};
use jiff::Timestamp;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// About how many games are compared at once. More are compared in several passes, to save memory.
const GAMES_A_PASS: usize = 400_000;

/// What is needed to find the copies of one event's games in other events.
#[derive(Debug)]
pub(crate) struct GameIdentities {
    /// Lower for a journal that knows more. An import knows no builds, so it comes last.
    precedence: (bool, Reverse<(usize, Option<Timestamp>, usize)>),
    /// Whether they are made to be compared with those of an import.
    pub is_unnumbered: bool,
    /// A hash of each game that counts, in order, and then of the other stored games.
    hashes: Vec<u64>,
    counted: usize,
}

impl GameIdentities {
    pub fn of(state: &EventState, is_unnumbered: bool) -> Self {
        let index = state.index;
        let hashes = |games: &mut dyn Iterator<Item = &GameSummary>| {
            let mut occurrences = FxHashMap::default();
            Vec::from_iter(games.map(|game| match is_unnumbered {
                true => unnumbered_identity(index, game, &mut occurrences),
                false => index.identity(game),
            }))
        };
        let mut all = hashes(&mut state.games.iter().copied());
        if all.len() < index.games().len() + index.set_aside().len() {
            let counted = FxHashSet::from_iter(all.iter().copied());
            let stored = hashes(&mut index.games().iter().chain(index.set_aside()));
            all.extend(stored.into_iter().filter(|hash| !counted.contains(hash)));
            all.shrink_to_fit();
        }
        let knowledge = (index.rulings().len(), index.history().changed, index.games().len());
        let precedence = (properties_of(index.event()).is_collection, Reverse(knowledge));
        Self { precedence, is_unnumbered, hashes: all, counted: state.games.len() }
    }
}

/// For each of `events`, whether each game that counts is a copy of one in another event. The list
/// is empty for an event that has no copy.
///
/// The journal that knows most decides whether and how a game counts. So an older copy of a folder
/// does not bring back a game that was made void or set aside, or whose engine has withdrawn.
pub(crate) fn find_copies(events: &[&GameIdentities]) -> Vec<Vec<bool>> {
    let mut in_order = Vec::from_iter(events.iter().enumerate());
    in_order.sort_by_key(|(_, event)| event.precedence);
    let games: usize = events.iter().map(|event| event.hashes.len()).sum();
    let passes = games.div_ceil(GAMES_A_PASS).next_power_of_two() as u64;
    let (mut copies, mut seen) = (vec![Vec::new(); events.len()], FxHashSet::default());
    for pass in 0..passes {
        let is_in_pass = |hash: u64| (hash >> 32) & (passes - 1) == pass;
        for &(event, GameIdentities { hashes, counted, .. }) in &in_order {
            for (at, &hash) in hashes.iter().enumerate().filter(|(_, hash)| is_in_pass(**hash)) {
                if !seen.insert(hash) && at < *counted {
                    copies[event].resize(*counted, false);
                    copies[event][at] = true;
                }
            }
        }
        seen.clear();
    }
    copies
}

/// Takes out of `states` each game that is a copy of one in another journal.
pub(crate) fn remove_copies(states: &mut [EventState]) {
    if states.len() < 2 {
        return;
    }
    let has_imports = states.iter().any(|state| properties_of(state.index.event()).is_collection);
    let all = Vec::from_iter(states.iter().map(|state| GameIdentities::of(state, has_imports)));
    for (state, copies) in states.iter_mut().zip(find_copies(&Vec::from_iter(&all))) {
        state.is_copy = !copies.is_empty();
        let mut is_copy = copies.into_iter();
        state.games.retain(|_| is_copy.next() != Some(true));
    }
}

/// Like [`JournalIndex::identity`], but without the pair number, which importing changes.
///
/// If one journal holds the same moves twice, the game was played twice and counts twice. So the
/// hash also says whether this is the first such game in `occurrences`, the second, and so on.
fn unnumbered_identity(
    index: &JournalIndex,
    game: &GameSummary,
    occurrences: &mut FxHashMap<u64, u32>,
) -> u64 {
    let names = game.key.players.map(|player| index.name(player));
    let game = FxBuildHasher.hash_one((names, game.moves_hash, game.start_hash));
    let occurrence = occurrences.entry(game).or_default();
    *occurrence += 1;
    FxBuildHasher.hash_one((game, *occurrence))
}
