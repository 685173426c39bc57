//! The games that a run is playing at this moment.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use agon_rating::Outcome;
use agon_record::{Eval, GameId, GameRecord, Reason};
use agon_rules::{Move, Position};
use serde::{Deserialize, Serialize};
use thread_local::ThreadLocal;

/// A running game, just before a move.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    /// Which game it is.
    pub id: &'a GameId,
    /// The position that `moves` start from.
    pub opening: &'a Position,
    /// Every turn so far.
    pub moves: &'a [Move],
    /// The time and evaluation of each turn after the opening's.
    pub turns: &'a [(Duration, Option<Eval>)],
    /// The time that White and Black have for their next move, if they have a clock.
    pub clocks: [Option<Duration>; 2],
}

/// Keeps the latest [`Sight`] of each thread. All the work of showing it falls to whoever asks.
///
/// It takes notes even while nobody watches, or one who came during a long think would see nothing.
pub struct Feed {
    notes: ThreadLocal<Mutex<Option<Note>>>,
    tells_evals: bool,
}

#[derive(Clone)]
struct Note {
    id: GameId,
    opening: Position,
    moves: Vec<Move>,
    turns: Vec<(Duration, Option<Eval>)>,
    clocks: [Option<Duration>; 2],
    at: Instant,
}

/// A running game, as a feed tells of it.
#[derive(Serialize, Deserialize)]
pub(super) struct Running {
    /// The game so far. Its result and reason mean nothing.
    pub game: GameRecord,
    /// In milliseconds, as is `thinking`.
    pub clocks: [Option<u64>; 2],
    pub thinking: u64,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Feed {
    /// An empty feed. Without `tells_evals`, no engine can learn from it what its opponent thinks.
    pub fn new(tells_evals: bool) -> Self {
        Self { notes: ThreadLocal::new(), tells_evals }
    }

    /// Notes the game that this thread plays. It copies only what is new since the last call.
    pub fn note(&self, sight: Sight) {
        let Sight { id, opening, moves, turns, clocks } = sight;
        let at = Instant::now();
        match &mut *lock(self.notes.get_or_default()) {
            Some(note) if note.id == *id && note.turns.len() < turns.len() => {
                note.moves.extend(moves.iter().skip(note.moves.len()));
                note.turns.extend(&turns[note.turns.len()..]);
                (note.clocks, note.at) = (clocks, at);
            }
            slot => {
                let (id, moves, turns) = (id.clone(), moves.into(), turns.into());
                *slot = Some(Note { id, opening: *opening, moves, turns, clocks, at });
            }
        }
    }

    /// Each thread's latest game, which may have ended since.
    pub(super) fn games(&self) -> Vec<Running> {
        // A lock is held for the copy alone.
        let notes = self.notes.iter().filter_map(|note| lock(note).clone());
        notes.map(|note| self.running(note)).collect()
    }

    fn running(&self, Note { id, opening, moves, turns, clocks, at }: Note) -> Running {
        let game = GameRecord {
            opening_turns: moves.len().saturating_sub(turns.len()) as u32,
            micros: turns.iter().map(|(time, _)| time.as_micros() as u64).collect(),
            evals: turns.iter().map(|(_, eval)| eval.filter(|_| self.tells_evals)).collect(),
            ..GameRecord::new(id, &opening, &moves, Outcome::Draw, Reason::Reported)
        };
        let millis = |time: Duration| time.as_millis() as u64;
        Running {
            game,
            clocks: clocks.map(|left| left.map(millis)),
            thinking: millis(at.elapsed()),
        }
    }
}

#[cfg(test)]
mod tests {
    use agon_rules::{Game, GameName};

    use super::*;

    /// What `feed` tells after each of two games has been shown to it turn by turn.
    fn told(feed: &Feed) -> Vec<Running> {
        let opening = GameName::NEUTRON.start();
        let moves = ["a1-a4", "c3-a3,e5-e2"].map(|text| opening.parse_move(text).unwrap());
        let turns = [(Duration::from_millis(3), Some(Eval::Centi(40)))];
        for (pair, played) in [(1, 0), (1, 1), (2, 0), (2, 1)] {
            let id = &GameId { white: "a".into(), black: "b".into(), round: 0, pair };
            let (moves, turns) = (&moves[..=played], &turns[..played]);
            feed.note(Sight { id, opening: &opening, moves, turns, clocks: [None; 2] });
        }
        feed.games()
    }

    #[test]
    fn a_thread_has_one_game() {
        let [Running { game, .. }] = &told(&Feed::new(true))[..] else { panic!("not one game") };
        assert_eq!((game.id.pair, &*game.moves, game.opening_turns), (2, "a1-a4 c3-a3,e5-e2", 1));
        assert_eq!(
            (&game.micros[..], &game.evals[..]),
            (&[3000][..], &[Some(Eval::Centi(40))][..])
        );
    }

    #[test]
    fn evaluations_can_be_kept_back() {
        assert_eq!(told(&Feed::new(false))[0].game.evals, [None]);
    }
}
