//! The alpha-beta search below the root. It is selective, so its scores are estimates and never proofs.

use super::bits::Bits;
use super::board::{Board, Turn};
use super::candidates::{Candidate, Scout};
use super::memory::Memory;
use super::window::{INFINITY, Window};
use crate::budget::{Budget, Spent};

/// The turns that are evaluated on the last turn of a line, and on the others.
const LEAF_WIDTH: usize = 24;
const INNER_WIDTH: usize = 96;

/// The most of those that are searched.
const MOST_SEARCHED: usize = 40;

/// How far a turn of search is taken to move a score, at most.
const SWING: i32 = 150;

pub(super) struct Tree<B> {
    scout: Scout,
    memory: Memory<B>,
}

impl<B: Bits> Tree<B> {
    pub(super) fn new(scout: Scout) -> Tree<B> {
        Tree { scout, memory: Memory::new() }
    }

    /// The worth of the turn that leads to `next`, and is at `place` in the order of trying. A late one must
    /// first show at a lesser depth that it may beat the best so far.
    pub(super) fn try_turn(
        &mut self,
        next: Board<B>,
        place: usize,
        depth: u32,
        window: Window,
        budget: &mut Budget,
    ) -> Result<i32, Spent> {
        if place > 0 && depth > 1 {
            let narrow = Window { beta: window.alpha + 1, ..window }.for_reply();
            let reduction = ((2 * place).ilog2() * (depth + 4) / 12).min(depth - 2);
            for depth in (reduction > 0).then_some(depth - reduction).into_iter().chain([depth]) {
                let score = -self.search(next, depth - 1, narrow, budget)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
        }
        Ok(-self.search(next, depth - 1, window.for_reply(), budget)?)
    }

    fn search(
        &mut self,
        board: Board<B>,
        depth: u32,
        window: Window,
        budget: &mut Budget,
    ) -> Result<i32, Spent> {
        budget.spend(1)?;
        if depth == 0 || board.is_stuck() {
            return Ok(self.scout.evaluator.evaluate(board));
        }
        let entry = self.memory.get(board);
        if let Some(score) = entry.and_then(|entry| entry.score(depth, window)) {
            return Ok(score);
        }
        let favourite = entry.and_then(|entry| entry.best);
        if depth <= 2 && window.beta - window.alpha == 1 {
            let glance = self.scout.evaluator.evaluate(board);
            let is_hopeless = depth == 1 && glance + 2 * SWING <= window.alpha;
            if is_hopeless || glance - SWING * depth as i32 >= window.beta {
                return Ok(glance);
            }
        }
        let best = match depth {
            1 => self.best_at_a_glance(board, favourite, window, budget)?,
            _ => self.best_by_search(board, favourite, depth, window, budget)?,
        };
        let best = best.expect("the mover is not stuck");
        self.memory.record(board, depth, window, best);
        Ok(best.score)
    }

    fn best_at_a_glance(
        &mut self,
        board: Board<B>,
        favourite: Option<Turn>,
        window: Window,
        budget: &mut Budget,
    ) -> Result<Option<Candidate>, Spent> {
        let likely = favourite.into_iter().chain(self.memory.killers(board));
        let best = self.scout.best_of(board, likely, budget)?;
        if best.is_some_and(|best| best.score >= window.beta) {
            return Ok(best);
        }
        let found = self.scout.gather(board, LEAF_WIDTH, window.beta, budget)?.first().copied();
        Ok(found.into_iter().chain(best).max_by_key(|candidate| candidate.score))
    }

    fn best_by_search(
        &mut self,
        board: Board<B>,
        favourite: Option<Turn>,
        depth: u32,
        mut window: Window,
        budget: &mut Budget,
    ) -> Result<Option<Candidate>, Spent> {
        // One likely turn often ends the search, and spares the gathering.
        let first = favourite.or_else(|| self.memory.killers(board).next());
        let mut best = None;
        if let Some(turn) = first {
            let score = self.try_turn(board.after(turn), 0, depth, window, budget)?;
            (best, window.alpha) = (Some(Candidate { turn, score }), window.alpha.max(score));
            if score >= window.beta {
                return Ok(best);
            }
        }
        let candidates = self.take_candidates(board, budget)?;
        let others = candidates.iter().filter(|candidate| Some(candidate.turn) != first);
        let places = usize::from(first.is_some())..6 + 3 * depth as usize;
        for (place, &Candidate { turn, score: glance }) in places.zip(others) {
            if window.alpha >= window.beta
                || place > 0 && glance + SWING * depth as i32 <= window.alpha
            {
                break;
            }
            let score = self.try_turn(board.after(turn), place, depth, window, budget)?;
            best = best.filter(|best| best.score >= score).or(Some(Candidate { turn, score }));
            window.alpha = window.alpha.max(score);
        }
        if let Some(entry) = self.memory.entry(board) {
            entry.candidates = candidates;
        }
        Ok(best)
    }

    /// Takes the candidates out of the position's entry, or else gathers them.
    fn take_candidates(
        &mut self,
        board: Board<B>,
        budget: &mut Budget,
    ) -> Result<Vec<Candidate>, Spent> {
        let kept = self.memory.entry(board).map(|entry| std::mem::take(&mut entry.candidates));
        if let Some(kept) = kept.filter(|kept| !kept.is_empty()) {
            return Ok(kept);
        }
        let found = self.scout.gather(board, INNER_WIDTH, INFINITY, budget)?;
        Ok(found[..found.len().min(MOST_SEARCHED)].to_vec())
    }
}
