//! The default system: fit each block, centre each group's core, and place the other blocks.

use super::blocks::Blocks;
use super::estimate::Estimate;
use super::field::{Field, Player};
use super::fit::Fit;
use super::{Bound, RatingError, placement};
use crate::scale::{ELO_PER_LOGIT, error95};

pub(super) fn rate(
    field: &Field,
    groups: &[Vec<usize>],
    anchor: Option<usize>,
    first_move: bool,
) -> Result<(Vec<Estimate>, Fit), RatingError> {
    let blocks = Blocks::new(field);
    let fit = Fit::new(field, &blocks, first_move)?;

    let centred_core = |group: &Vec<usize>| {
        let core = match anchor.filter(|anchor| group.contains(anchor)) {
            Some(anchor) => blocks.of[anchor],
            None => blocks.core(group, field),
        };
        let members = &blocks.members[core];
        let total: f64 = members.iter().map(|&player| fit.strength(player)).sum();
        (core, -total / members.len() as f64)
    };
    let cores: Vec<_> = groups.iter().map(centred_core).collect();
    let places = placement::place(field, &blocks, &fit, &cores);

    let estimate = |(player, variance): (usize, Option<f64>)| {
        let place = places[blocks.of[player]];
        let elo = (fit.strength(player) + place.shift) * ELO_PER_LOGIT;
        if anchor == Some(player) {
            return Estimate { elo, error95: Some(0.0), bound: None };
        }
        let bound = place.bound.or_else(|| one_sided(&field.players[player]));
        Estimate { elo, error95: variance.map(error95), bound }
    };
    let estimates = fit.variances(anchor).into_iter().enumerate().map(estimate).collect();
    Ok((estimates, fit))
}

/// The bound of a core that is a single engine which won, or lost, every game.
fn one_sided(player: &Player) -> Option<Bound> {
    if player.points == f64::from(player.games) {
        Some(Bound::Floor)
    } else {
        (player.points == 0.0).then_some(Bound::Ceiling)
    }
}
