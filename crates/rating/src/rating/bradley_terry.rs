//! Bradley-Terry, the default rating system.

use super::blocks::Blocks;
use super::estimate::Estimate;
use super::fit::Fit;
use super::game_totals::{EngineTotals, GameTotals};
use super::{Bound, RatingError, one_sided};
use crate::scale::{ELO_PER_LOGIT, error95};

/// Fits each block, centres the reference block of each group on 0, and then places the other
/// blocks above or below it.
pub(super) fn rate(
    totals: &GameTotals,
    groups: &[Vec<usize>],
    anchor: Option<usize>,
    first_move: bool,
) -> Result<(Vec<Estimate>, Fit), RatingError> {
    let blocks = Blocks::new(totals);
    let fit = Fit::new(totals, &blocks, first_move)?;

    let centred_reference = |group: &Vec<usize>| {
        let reference = match anchor.filter(|anchor| group.contains(anchor)) {
            Some(anchor) => blocks.of[anchor],
            None => blocks.reference_block(group, totals),
        };
        let members = &blocks.members[reference];
        let total: f64 = members.iter().map(|&engine| fit.strength(engine)).sum();
        (reference, -total / members.len() as f64)
    };
    let references: Vec<_> = groups.iter().map(centred_reference).collect();
    let offsets = one_sided::place(totals, &blocks, &fit, &references);

    let estimate = |(engine, variance): (usize, Option<f64>)| {
        let offset = offsets[blocks.of[engine]];
        let elo = (fit.strength(engine) + offset.shift) * ELO_PER_LOGIT;
        if anchor == Some(engine) {
            return Estimate { elo, error95: Some(0.0), bound: None };
        }
        let bound = offset.bound.or_else(|| perfect_score_bound(&totals.engines[engine]));
        Estimate { elo, error95: variance.map(error95), bound }
    };
    let estimates = fit.variances(anchor).into_iter().enumerate().map(estimate).collect();
    Ok((estimates, fit))
}

/// The bound of an engine that won or lost every game. It is needed when such an engine is a
/// reference block by itself.
fn perfect_score_bound(engine: &EngineTotals) -> Option<Bound> {
    if engine.points == f64::from(engine.games) {
        Some(Bound::Floor)
    } else {
        (engine.points == 0.0).then_some(Bound::Ceiling)
    }
}
