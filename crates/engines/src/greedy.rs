//! The player that takes what looks best at once.

use std::cmp::Reverse;

use agon_rules::{Color, Game, Move, Position, amazons};

use crate::{Limits, Player, Report, Rng, tactics::wins_at_once};

/// The budget of each count by which a separated position is filled.
const COUNT_NODES: u64 = 20_000;

/// How many of the best-looking moves are counted in search of one that wastes nothing.
const COUNTED_MOVES: usize = 32;

pub(crate) struct Greedy {
    pub(crate) seed: u64,
}

impl Player for Greedy {
    fn choose(
        &mut self,
        position: &Position,
        _: &Limits,
        report: &mut dyn FnMut(Report),
    ) -> Option<Move> {
        let mut rng = Rng::for_position(self.seed, position);
        let mut rated = Vec::with_capacity(position.count_moves());
        position
            .for_each_move(|mv| rated.push((evaluate(&position.after(mv)), rng.next_u64(), mv)));
        let (score, mv) = thrifty_move(position, &mut rated).or_else(|| {
            let best = rated.iter().max_by_key(|&&(score, lot, _)| (score, lot));
            best.map(|&(score, _, mv)| (score, mv))
        })?;
        report(Report { depth: 1, score, nodes: rated.len() as u64 });
        Some(mv)
    }
}

/// The worth of a position to the player who has just moved.
fn evaluate(position: &Position) -> i32 {
    let mover = !position.side_to_move();
    match (position.ending(), position) {
        (Some(ending), _) if ending.winner() == mover => Report::WIN,
        (Some(_), _) => -Report::WIN,
        (None, Position::Amazons(position)) => 100 * territory_lead(position, mover),
        // Better than losing by one's own move: the other player may overlook it.
        (None, _) if wins_at_once(position) => 1 - Report::WIN,
        (None, _) => 0,
    }
}

/// The squares that `color` reaches first, less those that the other player does.
pub(crate) fn territory_lead(position: &amazons::Position, color: Color) -> i32 {
    let nearest = position.nearest();
    nearest.of(color).len() as i32 - nearest.of(!color).len() as i32
}

/// In a separated position, a move that keeps the count, with that count as its score. Squares alone do
/// not show when a move makes a territory defective.
fn thrifty_move(position: &Position, rated: &mut [(i32, u64, Move)]) -> Option<(i32, Move)> {
    let score = position.count_within(COUNT_NODES)?.score();
    rated.sort_by_key(|&(score, lot, _)| Reverse((score, lot)));
    let keeps_score = |&mv: &Move| {
        position.after(mv).count_within(COUNT_NODES).is_some_and(|count| count.score() == score)
    };
    let mv = rated.iter().take(COUNTED_MOVES).map(|&(_, _, mv)| mv).find(keeps_score)?;
    Some((score.halves() * [50, -50][position.side_to_move().index()], mv))
}
