//! What ratings and their error bars are measured from.

use super::fit::Fit;
use super::game_totals::GameTotals;
use crate::EngineId;

/// What a league's ratings are measured from where it has no fixed ratings.
pub(crate) struct Reference {
    /// For each engine, by its id, whether error bars are measured from a mean that includes it.
    pub members: Vec<bool>,
    /// The engine that is rated 0, if the caller has chosen it.
    pub zero: Option<EngineId>,
}

impl Reference {
    /// The index of the engine that is rated 0. It is the chosen engine if that has played, or else
    /// the earliest engine with a finite rating.
    pub(super) fn find_zero(&self, totals: &GameTotals, fit: &Fit) -> Option<usize> {
        let chosen = totals.engines.iter().position(|engine| Some(engine.id) == self.zero);
        let finite = (0..totals.engines.len()).filter(|&e| fit.covariance.block(e).is_some());
        chosen.or_else(|| finite.min_by_key(|&engine| totals.engines[engine].id))
    }
}

/// The engines from whose mean the error bars of a block are measured. There are none if the block
/// has fixed ratings, which take that role.
pub(crate) fn origin(
    block: &[usize],
    is_fixed: impl Fn(usize) -> bool,
    in_reference: impl Fn(usize) -> bool,
) -> Vec<usize> {
    if block.iter().any(|&engine| is_fixed(engine)) {
        return Vec::new();
    }
    let reference: Vec<usize> = block.iter().copied().filter(|&e| in_reference(e)).collect();
    // An engine that was measured from itself alone would have no error.
    if reference.len() > 1 { reference } else { block.to_vec() }
}
