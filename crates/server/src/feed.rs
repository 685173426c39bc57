//! Holds the games that a run is playing at this moment, for the live page to show.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use agon_model::{Eval, GameId, SearchReport, spell_moves};
use agon_report::page::GameMoves;
use agon_rules::{Move, Position};
use serde::{Deserialize, Serialize};
use thread_local::ThreadLocal;

/// A running game, just before a move.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    /// Which game it is.
    pub id: &'a GameId,
    /// The position that `moves` start from.
    pub opening: &'a Position,
    /// Every move so far, including those of the opening.
    pub moves: &'a [Move],
    /// The time taken and the engine's evaluation, for each move after the opening.
    pub turns: &'a [(Duration, SearchReport)],
    /// The time that White and Black have for their next move, if they have a clock.
    pub clocks: [Option<Duration>; 2],
}

/// Keeps the latest [`Snapshot`] from each thread that plays games. Those threads only copy their
/// moves here. The thread that reads the feed does the slower work of formatting them.
///
/// The feed is updated even while nobody watches, so that a viewer who opens the page during a long
/// move sees the game at once.
pub struct Feed {
    latest: ThreadLocal<Mutex<Option<StoredSnapshot>>>,
    shows_evals: bool,
}

#[derive(Clone)]
struct StoredSnapshot {
    id: GameId,
    opening: Position,
    moves: Vec<Move>,
    turns: Vec<(Duration, SearchReport)>,
    clocks: [Option<Duration>; 2],
    updated: Instant,
}

/// A running game, in the form that is sent to the server.
#[derive(Serialize, Deserialize)]
pub(crate) struct LiveGame {
    pub id: GameId,
    opening: String,
    moves: String,
    opening_turns: u32,
    micros: Vec<u64>,
    evals: Vec<Option<Eval>>,
    /// The milliseconds that White and Black have for their next move.
    pub clocks: [Option<u64>; 2],
    /// The milliseconds that the mover has been thinking.
    pub thinking: u64,
}

impl LiveGame {
    pub fn moves(&self) -> GameMoves<'_> {
        let Self { id, opening, moves, opening_turns, micros, evals, .. } = self;
        GameMoves { id, opening, moves, opening_turns: *opening_turns, micros, evals }
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Feed {
    /// An empty feed. A run with a sandboxed engine passes false for `shows_evals`. The feed then
    /// leaves out evaluations, so that no engine can read its opponent's from the live page.
    pub fn new(shows_evals: bool) -> Self {
        Self { latest: ThreadLocal::new(), shows_evals }
    }

    /// Stores the state of the game that the calling thread is playing. If the game has advanced
    /// since the last call, only the new moves are copied.
    pub fn update(&self, snapshot: Snapshot) {
        let Snapshot { id, opening, moves, turns, clocks } = snapshot;
        let updated = Instant::now();
        match &mut *lock(self.latest.get_or_default()) {
            Some(stored) if stored.id == *id && stored.turns.len() < turns.len() => {
                stored.moves.extend(moves.iter().skip(stored.moves.len()));
                stored.turns.extend(&turns[stored.turns.len()..]);
                (stored.clocks, stored.updated) = (clocks, updated);
            }
            slot => {
                let (id, moves, turns) = (id.clone(), moves.into(), turns.into());
                *slot =
                    Some(StoredSnapshot { id, opening: *opening, moves, turns, clocks, updated });
            }
        }
    }

    /// Forgets every game. A run calls it when none is being played, since one that was given up is
    /// in no journal.
    pub fn clear(&self) {
        self.latest.iter().for_each(|stored| *lock(stored) = None);
    }

    /// Each thread's latest game, which may have ended since.
    pub(crate) fn games(&self) -> Vec<LiveGame> {
        // Each lock is held only while its game is copied.
        let latest = self.latest.iter().filter_map(|stored| lock(stored).clone());
        latest.map(|stored| self.live_game(stored)).collect()
    }

    fn live_game(
        &self,
        StoredSnapshot { id, opening, moves, turns, clocks, updated }: StoredSnapshot,
    ) -> LiveGame {
        let millis = |time: Duration| time.as_millis() as u64;
        LiveGame {
            id,
            opening: opening.to_string(),
            moves: spell_moves(&moves),
            opening_turns: moves.len().saturating_sub(turns.len()) as u32,
            micros: turns.iter().map(|(time, _)| time.as_micros() as u64).collect(),
            evals: turns.iter().map(|(_, it)| it.eval.filter(|_| self.shows_evals)).collect(),
            clocks: clocks.map(|left| left.map(millis)),
            thinking: millis(updated.elapsed()),
        }
    }
}

#[cfg(test)]
mod tests {
    use agon_rules::{Game, GameName};

    use super::*;

    /// Feeds two games turn by turn from one thread, and returns the games that `feed` then holds.
    fn games_after_updates(feed: &Feed) -> Vec<LiveGame> {
        let opening = GameName::NEUTRON.start();
        let moves = ["a1-a4", "c3-a3,e5-e2"].map(|text| opening.parse_move(text).unwrap());
        let report = SearchReport { eval: Some(Eval::Centi(40)), ..SearchReport::default() };
        let turns = [(Duration::from_millis(3), report)];
        for (pair, played) in [(1, 0), (1, 1), (2, 0), (2, 1)] {
            let id = &GameId { white: "a".into(), black: "b".into(), round: 0, pair };
            let (moves, turns) = (&moves[..=played], &turns[..played]);
            feed.update(Snapshot { id, opening: &opening, moves, turns, clocks: [None; 2] });
        }
        feed.games()
    }

    #[test]
    fn a_thread_has_one_game() {
        let [game] = &games_after_updates(&Feed::new(true))[..] else { panic!("not one game") };
        assert_eq!((game.id.pair, &*game.moves, game.opening_turns), (2, "a1-a4 c3-a3,e5-e2", 1));
        assert_eq!(
            (&game.micros[..], &game.evals[..]),
            (&[3000][..], &[Some(Eval::Centi(40))][..])
        );
    }

    #[test]
    fn evaluations_can_be_kept_back() {
        assert_eq!(games_after_updates(&Feed::new(false))[0].evals, [None]);
    }
}
