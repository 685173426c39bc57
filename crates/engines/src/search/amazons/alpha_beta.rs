//! The alpha-beta search below the root. It searches only the most promising moves, so its scores
//! are estimates and never proofs.

use super::bitboard::Bits;
use super::board::{Board, RawMove};
use super::candidates::{Candidate, CandidateFinder};
use super::transposition_table::TranspositionTable;
use super::window::{INFINITY, Window};
use crate::budget::{Budget, OutOfBudget};

/// The number of moves that are evaluated at a node of depth 1.
const LEAF_WIDTH: usize = 24;
/// The number of moves that are evaluated at a deeper node.
const INNER_WIDTH: usize = 96;

/// The most moves that are searched at one node.
const MAX_SEARCHED: usize = 40;

/// The most that one turn of search is assumed to change a score. It is used for futility pruning.
const FUTILITY_MARGIN: i32 = 150;

pub(super) struct AlphaBeta<B> {
    finder: CandidateFinder,
    table: TranspositionTable<B>,
}

impl<B: Bits> AlphaBeta<B> {
    pub(super) fn new(finder: CandidateFinder) -> AlphaBeta<B> {
        AlphaBeta { finder, table: TranspositionTable::new() }
    }

    /// Returns the score of the move that leads to `next`. `index` is the number of moves that come
    /// before it in the search order.
    ///
    /// If `index > 0` and `depth > 1`, the move is first tried with a null window. It is searched
    /// with the full window only if it beats alpha. A move late in the order must beat alpha with
    /// the null window twice: at a reduced depth, and then at `depth`.
    pub(super) fn search_move(
        &mut self,
        next: Board<B>,
        index: usize,
        depth: u32,
        window: Window,
        budget: &mut Budget,
    ) -> Result<i32, OutOfBudget> {
        if index > 0 && depth > 1 {
            let null_window = Window { beta: window.alpha + 1, ..window }.for_reply();
            let reduction = ((2 * index).ilog2() * (depth + 4) / 12).min(depth - 2);
            for depth in (reduction > 0).then_some(depth - reduction).into_iter().chain([depth]) {
                let score = -self.search(next, depth - 1, null_window, budget)?;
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
    ) -> Result<i32, OutOfBudget> {
        budget.spend(1)?;
        if depth == 0 || board.is_stuck() {
            return Ok(self.finder.evaluator.evaluate(board));
        }
        let entry = self.table.get(board);
        if let Some(score) = entry.and_then(|entry| entry.score(depth, window)) {
            return Ok(score);
        }
        let stored_best = entry.and_then(|entry| entry.best);
        if depth <= 2 && window.beta - window.alpha == 1 {
            let static_score = self.finder.evaluator.evaluate(board);
            let is_hopeless = depth == 1 && static_score + 2 * FUTILITY_MARGIN <= window.alpha;
            if is_hopeless || static_score - FUTILITY_MARGIN * depth as i32 >= window.beta {
                return Ok(static_score);
            }
        }
        let best = match depth {
            1 => self.best_by_evaluation(board, stored_best, window, budget)?,
            _ => self.best_by_search(board, stored_best, depth, window, budget)?,
        };
        let best = best.expect("the mover is not stuck");
        self.table.record(board, depth, window, best);
        Ok(best.score)
    }

    fn best_by_evaluation(
        &mut self,
        board: Board<B>,
        stored_best: Option<RawMove>,
        window: Window,
        budget: &mut Budget,
    ) -> Result<Option<Candidate>, OutOfBudget> {
        let likely = stored_best.into_iter().chain(self.table.killers(board));
        let best = self.finder.best_of(board, likely, budget)?;
        if best.is_some_and(|best| best.score >= window.beta) {
            return Ok(best);
        }
        let found = self.finder.find(board, LEAF_WIDTH, window.beta, budget)?.first().copied();
        Ok(found.into_iter().chain(best).max_by_key(|candidate| candidate.score))
    }

    fn best_by_search(
        &mut self,
        board: Board<B>,
        stored_best: Option<RawMove>,
        depth: u32,
        mut window: Window,
        budget: &mut Budget,
    ) -> Result<Option<Candidate>, OutOfBudget> {
        // The stored best move or a killer move often causes a cutoff, which saves finding the
        // candidates.
        let first = stored_best.or_else(|| self.table.killers(board).next());
        let mut best = None;
        if let Some(mv) = first {
            let score = self.search_move(board.after(mv), 0, depth, window, budget)?;
            (best, window.alpha) = (Some(Candidate { mv, score }), window.alpha.max(score));
            if score >= window.beta {
                return Ok(best);
            }
        }
        let candidates = self.take_candidates(board, budget)?;
        let others = candidates.iter().filter(|candidate| Some(candidate.mv) != first);
        let indices = usize::from(first.is_some())..6 + 3 * depth as usize;
        for (index, &Candidate { mv, score: static_score }) in indices.zip(others) {
            if window.alpha >= window.beta
                || index > 0 && static_score + FUTILITY_MARGIN * depth as i32 <= window.alpha
            {
                break;
            }
            let score = self.search_move(board.after(mv), index, depth, window, budget)?;
            best = best.filter(|best| best.score >= score).or(Some(Candidate { mv, score }));
            window.alpha = window.alpha.max(score);
        }
        if let Some(entry) = self.table.entry(board) {
            entry.candidates = candidates;
        }
        Ok(best)
    }

    /// Takes the candidates out of the position's entry, or finds them if the entry has none.
    fn take_candidates(
        &mut self,
        board: Board<B>,
        budget: &mut Budget,
    ) -> Result<Vec<Candidate>, OutOfBudget> {
        let kept = self.table.entry(board).map(|entry| std::mem::take(&mut entry.candidates));
        if let Some(kept) = kept.filter(|kept| !kept.is_empty()) {
            return Ok(kept);
        }
        let found = self.finder.find(board, INNER_WIDTH, INFINITY, budget)?;
        Ok(found[..found.len().min(MAX_SEARCHED)].to_vec())
    }
}
