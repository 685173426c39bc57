//! Bradley-Terry, the default rating system.

use super::blocks::Blocks;
use super::estimate::Estimate;
use super::fit::Fit;
use super::game_totals::{EngineTotals, GameTotals};
use super::reference::origin;
use super::{Bound, RatingError, perfect_scores};
use crate::scale::{ELO_PER_LOGIT, error95};

/// Fits the ratings within each block. Then, in each group, it shifts one block, the *core*, to a
/// mean rating of 0, and places the other blocks above or below the core.
///
/// If the group has fixed ratings, the core is their block. Otherwise
/// [`Blocks::choose_core`] chooses the core.
pub(super) fn rate(
    totals: &GameTotals,
    groups: &[Vec<usize>],
    reference: &[bool],
    first_move: bool,
) -> Result<(Vec<Estimate>, Fit), RatingError> {
    let blocks = Blocks::new(totals);
    let fit = Fit::new(totals, &blocks, first_move)?;

    let core_and_shift = |group: &Vec<usize>| {
        let core = match totals.fixed.first().filter(|(anchor, _)| group.contains(anchor)) {
            Some(&(anchor, _)) => blocks.block_of[anchor],
            None => blocks.choose_core(group, totals, reference),
        };
        let members = &blocks.members[core];
        let total: f64 = members.iter().map(|&engine| fit.strength(engine)).sum();
        (core, -total / members.len() as f64)
    };
    let cores: Vec<_> = groups.iter().map(core_and_shift).collect();
    let offsets = perfect_scores::place_blocks(totals, &blocks, &fit, &cores);

    let estimate = |(engine, variance): (usize, Option<f64>)| {
        let offset = offsets[blocks.block_of[engine]];
        let elo = (fit.strength(engine) + offset.shift) * ELO_PER_LOGIT;
        if totals.is_fixed(engine) {
            return Estimate { elo, error95: Some(0.0), bound: None };
        }
        let own_bound = perfect_score_bound(&totals.engines[engine]);
        let bound = offset.bound.or(own_bound.filter(|_| !totals.has_prior(engine)));
        Estimate { elo, error95: variance.map(error95), bound }
    };
    let mut variances = vec![None; totals.engines.len()];
    for members in &blocks.members {
        let origin = origin(members, |engine| totals.is_fixed(engine), |engine| reference[engine]);
        for (&engine, variance) in members.iter().zip(fit.covariance.variances(members, &origin)) {
            variances[engine] = variance;
        }
    }
    let estimates = variances.into_iter().enumerate().map(estimate).collect();
    Ok((estimates, fit))
}

/// The bound of an engine that won or lost every game. `place_blocks` gives a core no bound, so
/// this function is needed when such an engine is the only member of a core.
fn perfect_score_bound(engine: &EngineTotals) -> Option<Bound> {
    if engine.points == f64::from(engine.games) {
        Some(Bound::Floor)
    } else {
        (engine.points == 0.0).then_some(Bound::Ceiling)
    }
}
