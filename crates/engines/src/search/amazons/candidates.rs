//! The few turns, of up to thousands, that are worth a search.
//!
//! Each step is rated without a shot, and each arrow without a step. The sum of the two is a fair guess at
//! the whole turn, and only the best guesses are evaluated.

use super::bits::Bits;
use super::board::{Board, Turn};
use super::evaluation::Evaluator;
use super::lanes::BATCH;
use super::lines::Lines;
use super::window::INFINITY;
use crate::budget::{Budget, Spent};

/// A turn with its worth to the mover.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) turn: Turn,
    pub(super) score: i32,
}

impl Candidate {
    fn unrated(turn: Turn) -> Candidate {
        Candidate { turn, score: -INFINITY }
    }

    /// One number that sorts the best first, and that no two turns share, so that no sorting algorithm
    /// could change the play.
    fn rank(&self) -> i64 {
        let Turn { from, to, arrow } = self.turn;
        i64::from(-self.score) << 32 | i64::from(u32::from_le_bytes([arrow, to, from, 0]))
    }
}

/// Finds candidates, in lists that it keeps from one position to the next.
pub(super) struct Scout {
    pub(super) evaluator: Evaluator,
    steps: Vec<Candidate>,
    arrows: Vec<Candidate>,
    turns: Vec<Candidate>,
}

impl Scout {
    pub(super) fn new(evaluator: Evaluator) -> Scout {
        Scout { evaluator, steps: Vec::new(), arrows: Vec::new(), turns: Vec::new() }
    }

    /// The best of these turns, which must be legal.
    pub(super) fn best_of<B: Bits>(
        &mut self,
        board: Board<B>,
        turns: impl Iterator<Item = Turn>,
        budget: &mut Budget,
    ) -> Result<Option<Candidate>, Spent> {
        self.turns.clear();
        self.turns.extend(turns.map(Candidate::unrated));
        rate(&mut self.turns, |turn| board.after(turn), self.evaluator, INFINITY, budget)?;
        Ok(self.turns.iter().copied().min_by_key(Candidate::rank))
    }

    /// The `width` most promising turns, the best first. Once one is worth `enough`, the rest stay unrated.
    pub(super) fn gather<B: Bits>(
        &mut self,
        board: Board<B>,
        width: usize,
        enough: i32,
        budget: &mut Budget,
    ) -> Result<&[Candidate], Spent> {
        let lines = Lines::new(board.empty);
        self.steps.clear();
        for from in board.own.indices() {
            let step = |to| Candidate::unrated(Turn { from, to, arrow: from });
            self.steps.extend(lines.reach(B::at(from)).indices().map(step));
        }
        rate(
            &mut self.steps,
            |turn| board.after_step(turn.from, turn.to),
            self.evaluator,
            INFINITY,
            budget,
        )?;
        keep_best(&mut self.steps, width / 2);

        self.turns.clear();
        for &Candidate { turn, score } in &self.steps {
            self.turns
                .extend(board.shots(turn.from, turn.to).map(|turn| Candidate { turn, score }));
        }
        if self.turns.len() > width {
            self.add_arrows(board, budget)?;
            keep_best(&mut self.turns, width);
        }
        self.turns.iter_mut().for_each(|candidate| candidate.score = -INFINITY);
        rate(&mut self.turns, |turn| board.after(turn), self.evaluator, enough, budget)?;
        self.turns.sort_unstable_by_key(Candidate::rank);
        Ok(&self.turns)
    }

    /// Adds to each turn's score what its arrow would be worth alone.
    fn add_arrows<B: Bits>(&mut self, board: Board<B>, budget: &mut Budget) -> Result<(), Spent> {
        let targets = self.turns.iter().fold(B::from(0), |all, shot| all | B::at(shot.turn.arrow));
        let shot = |arrow| Candidate::unrated(Turn { from: arrow, to: arrow, arrow });
        self.arrows.clear();
        self.arrows.extend((targets & board.empty).indices().map(shot));
        rate(
            &mut self.arrows,
            |turn| board.after_shot(turn.arrow),
            self.evaluator,
            INFINITY,
            budget,
        )?;
        // A shot back at the square just left cannot be rated alone, so it gets the benefit of the doubt.
        let mut worth = [self.arrows.iter().map(|shot| shot.score).max().unwrap_or(0); 128];
        self.arrows.iter().for_each(|shot| worth[usize::from(shot.turn.arrow)] = shot.score);
        self.turns.iter_mut().for_each(|shot| shot.score += worth[usize::from(shot.turn.arrow)]);
        Ok(())
    }
}

fn keep_best(candidates: &mut Vec<Candidate>, count: usize) {
    if count < candidates.len() {
        candidates.select_nth_unstable_by_key(count, Candidate::rank);
        candidates.truncate(count);
    }
    candidates.sort_unstable_by_key(Candidate::rank);
}

/// Scores each turn by the board that it leads to, until one is worth `enough`.
fn rate<B: Bits>(
    candidates: &mut [Candidate],
    after: impl Fn(Turn) -> Board<B>,
    evaluator: Evaluator,
    enough: i32,
    budget: &mut Budget,
) -> Result<(), Spent> {
    for batch in candidates.chunks_mut(BATCH) {
        let scores = evaluator.evaluate_all(batch.iter().map(|candidate| after(candidate.turn)));
        batch.iter_mut().zip(scores).for_each(|(candidate, score)| candidate.score = -score);
        budget.spend(batch.len() as u64)?;
        if batch.iter().any(|candidate| candidate.score >= enough) {
            break;
        }
    }
    Ok(())
}
