//! Counts the games that repeat an earlier game move for move, so that agon can warn of them.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::{
    event_state::EventState, format::properties_of, game_key::PlayerId, game_summary::GameSummary,
};

/// How many games of `states` repeat an earlier one: the same engines, colours, opening and moves.
/// `engine` identifies each player of each event. Forfeits are left out, and so are games that agon
/// did not schedule, games of a person, and games of an engine against itself.
pub fn count_repeats<T: Hash>(
    states: &[EventState],
    engine: impl Fn(usize, PlayerId) -> T,
) -> usize {
    let mut all = Vec::with_capacity(states.iter().map(|state| state.games.len()).sum());
    for (at, EventState { index, games, .. }) in states.iter().enumerate() {
        if properties_of(index.event()).is_collection {
            continue;
        }
        let mut engines = vec![0; index.player_count()];
        for player in index.field() {
            engines[player.index()] = FxBuildHasher.hash_one(engine(at, player));
        }
        let people = index.people();
        let has_person = |game: &GameSummary| game.key.players.iter().any(|it| people.contains(it));
        for game in games.iter().filter(|game| !game.reason.is_forfeit() && !has_person(game)) {
            let [white, black] = game.key.players.map(|player| engines[player.index()]);
            if white != black {
                all.push(FxBuildHasher.hash_one((white, black, game.moves_hash)));
            }
        }
    }
    all.sort_unstable();
    all.windows(2).filter(|two| two[0] == two[1]).count()
}

impl EventState<'_> {
    /// How many games of this event repeat an earlier one.
    pub fn repeats(&self) -> usize {
        count_repeats(std::slice::from_ref(self), |_, player| player)
    }
}
