//! The built-in player `greedy`, which looks one turn ahead.

use std::cmp::Reverse;

use agon_model::rng::Rng;
use agon_protocol::{Player, SearchInfo, SearchLimits};
use agon_rules::{Color, Game, Move, Position, amazons};

use crate::tactics::wins_at_once;

/// The node limit for each count of the moves left in a separated position.
const COUNT_NODES: u64 = 20_000;

/// In a separated position, only this many of the highest-scoring moves are checked for wasted
/// territory.
const MAX_MOVES_CHECKED: usize = 32;

pub(crate) struct Greedy {
    pub(crate) seed: u64,
}

impl Player for Greedy {
    fn choose(
        &mut self,
        position: &Position,
        _: &SearchLimits,
        report: &mut dyn FnMut(SearchInfo),
    ) -> Option<Move> {
        let mut rng = Rng::for_position(self.seed, position);
        let mut rated = Vec::with_capacity(position.count_moves());
        position
            .for_each_move(|mv| rated.push((evaluate(&position.after(mv)), rng.next_u64(), mv)));
        let (score, mv) = move_without_waste(position, &mut rated).or_else(|| {
            let best = rated.iter().max_by_key(|&&(score, tiebreak, _)| (score, tiebreak));
            best.map(|&(score, _, mv)| (score, mv))
        })?;
        report(SearchInfo { depth: 1, score, nodes: rated.len() as u64 });
        Some(mv)
    }
}

/// The score of a position for the player who has just moved.
fn evaluate(position: &Position) -> i32 {
    let mover = !position.side_to_move();
    match (position.ending(), position) {
        (Some(ending), _) if ending.winner() == mover => SearchInfo::WIN,
        (Some(_), _) => -SearchInfo::WIN,
        (None, Position::Amazons(position)) => 100 * territory_lead(position, mover),
        // Letting the opponent win scores a little higher than losing at once, because the opponent
        // may overlook the win.
        (None, _) if wins_at_once(position) => 1 - SearchInfo::WIN,
        (None, _) => 0,
    }
}

/// The number of squares that `color` reaches first, minus the number that the opponent reaches
/// first.
pub(crate) fn territory_lead(position: &amazons::Position, color: Color) -> i32 {
    let nearest = position.nearest();
    nearest.of(color).len() as i32 - nearest.of(!color).len() as i32
}

/// In a separated position, finds a move after which the game's final score is still the same, and
/// returns that score and the move. [`territory_lead`] is not enough for this, because it counts
/// squares, and a move can make some squares impossible to fill.
fn move_without_waste(position: &Position, rated: &mut [(i32, u64, Move)]) -> Option<(i32, Move)> {
    let score = position.count_within(COUNT_NODES)?.score();
    rated.sort_by_key(|&(score, tiebreak, _)| Reverse((score, tiebreak)));
    let keeps_score = |&mv: &Move| {
        position.after(mv).count_within(COUNT_NODES).is_some_and(|count| count.score() == score)
    };
    let mv = rated.iter().take(MAX_MOVES_CHECKED).map(|&(_, _, mv)| mv).find(keeps_score)?;
    Some((score.halves() * [50, -50][position.side_to_move().index()], mv))
}
