//! The order of an event's games, which both the runner and the tables follow.
//!
//! Games are ordered by round, then by pair number, then by the pairing's place in a round robin
//! that is laid out by the circle method. So whenever a run stops, the engines have played nearly
//! equally often.

use crate::{
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
    journal_index::JournalIndex,
};

/// The order of one event's games.
#[derive(Clone, Debug)]
pub struct Schedule {
    field: Vec<PlayerId>,
    /// Each player's index in `field`.
    places: Vec<Option<u32>>,
    has_odd_games: bool,
}

/// The round `turn`, from 0, of Berger's table for `players` players: White's and Black's place on
/// each board. With an odd number of players, the place `players` is the bye.
pub fn berger_round(players: usize, turn: usize) -> impl Iterator<Item = [usize; 2]> {
    let circle = (players.max(1) - 1) | 1;
    // This place meets the one that stays off the circle, and the others pair off around it.
    let pivot = turn * circle.div_ceil(2) % circle;
    let first = if turn.is_multiple_of(2) { [pivot, circle] } else { [circle, pivot] };
    let others =
        (1..=circle / 2).map(move |it| [(pivot + it) % circle, (pivot + circle - it) % circle]);
    [first].into_iter().chain(others)
}

impl Schedule {
    /// The schedule of the engines that are in the event now.
    pub fn of(index: &JournalIndex) -> Self {
        let field = index.seeded(|entrant| !entrant.withdrawn);
        let mut places = vec![None; index.player_count()];
        for (place, player) in field.iter().enumerate() {
            places[player.index()] = Some(place as u32);
        }
        Self { field, places, has_odd_games: index.event().has_odd_games }
    }

    /// The number of places on the circle in the circle method. This number is always odd. With an
    /// even number of engines, the last engine stays off the circle, and meets whichever engine
    /// would otherwise sit out.
    fn circle_size(&self) -> u32 {
        (self.field.len().max(1) as u32 - 1) | 1
    }

    /// Every pairing once, in the order of play. Within a pairing, the better seed comes first,
    /// unless meetings have an odd number of games. The colours are then those of Berger's tables.
    pub fn pairings(&self) -> impl Iterator<Item = [PlayerId; 2]> + use<> {
        let (field, circle) = (self.field.clone(), self.circle_size());
        let has_odd_games = self.has_odd_games;
        let in_colours = move |(a, b): (u32, u32)| {
            let is_first_white = if b == circle { 2 * a < circle } else { (a + b) % 2 == 1 };
            if is_first_white || !has_odd_games { (a, b) } else { (b, a) }
        };
        let opponent = move |turn: u32, place: u32| match (turn + circle - place) % circle {
            itself if itself == place => circle,
            other => other,
        };
        (0..circle)
            .flat_map(move |turn| (0..circle).map(move |place| (place, opponent(turn, place))))
            .filter(|(place, other)| place < other)
            .map(in_colours)
            .filter_map(move |(a, b)| Some([*field.get(a as usize)?, *field.get(b as usize)?]))
    }

    /// A value that sorts games into the order of the schedule. Returns `None` for a game of a
    /// withdrawn or removed engine.
    pub fn sort_key(&self, key: GameKey) -> Option<impl Ord + use<>> {
        let [white, black] = key.players.map(|player| self.places[player.index()]);
        let (white, black, circle) = (white?, black?, self.circle_size());
        let (first, second) = (white.min(black), white.max(black));
        let turn = (first + if second == circle { first } else { second }) % circle;
        Some((key.round, key.pair, turn, first, second, white))
    }
}

/// The stored games between engines that have not withdrawn, in the order of the schedule. Void
/// games are included.
pub fn scheduled_games(index: &JournalIndex) -> Vec<&GameSummary> {
    let schedule = Schedule::of(index);
    let mut games: Vec<&GameSummary> = Vec::with_capacity(index.games().len());
    games.extend(index.games().iter().filter(|game| schedule.sort_key(game.key).is_some()));
    // If two journal lines hold the same game, the earlier line counts.
    games.sort_unstable_by_key(|game| (schedule.sort_key(game.key), std::ptr::from_ref(*game)));
    games.dedup_by_key(|game| game.key);
    games
}

/// The first game of each pair of a round: pair 1 of every pairing, then pair 2, and so on.
pub fn pairs_of(
    round: u16,
    pairings: Vec<[PlayerId; 2]>,
    pairs: u32,
) -> impl Iterator<Item = GameKey> {
    let width = pairings.len() as u64;
    (0..u64::from(pairs) * width).map(move |index| GameKey {
        round,
        pair: (index / width) as u32 + 1,
        players: pairings[(index % width) as usize],
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rounds_for_six_are_bergers() {
        let round = |turn| {
            let boards = berger_round(6, turn).map(|[a, b]| format!("{}-{}", a + 1, b + 1));
            Vec::from_iter(boards).join(" ")
        };
        let table = ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"];
        assert_eq!([0, 1, 2, 3, 4].map(round), table);
    }
}
