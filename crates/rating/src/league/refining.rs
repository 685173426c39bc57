//! Chooses the pair within a block that is expected to shrink the widest error bars most.

use super::forecast::Forecast;
use super::pair_weight::pair_weight;
use super::roster::{CanMeet, Roster};
use crate::scale::{error95, round_to_hundredths};

/// The most error bars that one choice weighs.
const MAX_TARGETS: usize = 16;

/// About how many pairs one choice compares.
const MAX_CANDIDATES: usize = 10_000;

/// Between unsettled versions, all leads up to this one, about 225 Elo, count as equally good.
/// Always pairing the nearest ratings would pair versions that have had the same luck, which
/// stretches the scale and makes the error bars too narrow.
const CLOSE_LEAD: f64 = 1.3;

/// From this many versions on, a fit is slow enough to be worth a few games to avoid.
const LARGE_LEAGUE: usize = 500;

/// In a large league, an error bar that was too wide is played down to this share of the precision.
/// The fit that follows then seldom asks for more games, and so for another fit.
const LARGE_LEAGUE_SHARE: f64 = 0.98;

/// Marks the error bars that will be too wide once the pending games have ended.
pub(super) fn mark_too_wide(forecast: &mut Forecast, roster: &Roster) {
    let share = if roster.versions.len() < LARGE_LEAGUE { 1.0 } else { LARGE_LEAGUE_SHARE };
    for version in roster.to_rate() {
        let prediction = &mut forecast.predictions[version];
        let goal = roster.precision * if prediction.too_wide { share } else { 1.0 };
        let is_within = |variance| round_to_hundredths(error95(variance)) <= goal;
        prediction.too_wide = !prediction.variance.is_none_or(is_within);
    }
}

pub(super) fn choose(
    forecast: &mut Forecast,
    roster: &Roster,
    can_meet: CanMeet,
) -> Option<[usize; 2]> {
    let targets = targets(forecast, roster, can_meet);
    let &(widest, widest_variance) = targets.first()?;
    let block = forecast.blocks.around(widest);

    // The weakest link between a target and the rest may be between two settled versions.
    let mut owns: Vec<usize> = targets.iter().map(|&(target, _)| target).collect();
    let is_other = |v: &usize| roster.can_start(*v) && targets.iter().all(|(t, _)| t != v);
    owns.extend(block.iter().copied().filter(is_other));
    owns.truncate((MAX_CANDIDATES / block.len()).max(2));
    for &version in targets.iter().map(|(target, _)| target).chain(&owns) {
        forecast.covariance.prepare(version);
    }

    // For each version, its covariance with each target's distance from the origin. A pair shrinks
    // a target's variance in proportion to the square of the difference between its two entries.
    // They are scaled so that wider error bars count more, since the widest decides when to stop.
    let covariance = &forecast.covariance;
    let origin = &forecast.origins.get(&forecast.blocks.block_of[widest])?.values;
    let mut effects = vec![[0.0; MAX_TARGETS]; origin.len()];
    for (slot, &(target, variance)) in targets.iter().enumerate() {
        let (column, scale) = (covariance.column(target), variance / widest_variance);
        block.iter().for_each(|&v| effects[v][slot] = scale * (column[v] - origin[v]));
    }

    let mut best = (f64::NEG_INFINITY, None);
    // A pair is compared once, so it is played on the account of the wider error bar.
    let mut opponents = block.to_vec();
    for own in owns {
        let column = covariance.column(own);
        opponents.retain(|&opponent| opponent != own);
        for &opponent in &opponents {
            let effect = squared_distance(&effects[own], &effects[opponent]);
            // No pair has a weight above 1/2.
            if effect / 2.0 <= best.0 {
                continue;
            }
            let variance = column[own] + covariance.diagonal[opponent] - 2.0 * column[opponent];
            let least = if forecast.predictions[opponent].too_wide { CLOSE_LEAD } else { 0.0 };
            let lead = forecast.lead(own, opponent).abs().max(least);
            let weight = pair_weight(lead, variance.max(0.0));
            let gain = effect * weight / (1.0 + weight * variance.max(0.0));
            if gain > best.0 && roster.can_pair(own, opponent, can_meet) {
                best = (gain, Some([own, opponent]));
            }
        }
    }
    best.1
}

/// It keeps four sums, so that the compiler can use vector instructions.
fn squared_distance(a: &[f64; MAX_TARGETS], b: &[f64; MAX_TARGETS]) -> f64 {
    let mut sums = [0.0; 4];
    for slot in 0..MAX_TARGETS {
        sums[slot % 4] += (a[slot] - b[slot]) * (a[slot] - b[slot]);
    }
    sums.iter().sum()
}

/// The versions with the widest error bars that can play now, each with its variance. The widest
/// comes first, and the others are in its block.
fn targets(forecast: &Forecast, roster: &Roster, can_meet: CanMeet) -> Vec<(usize, f64)> {
    let mut wide: Vec<(usize, f64)> = (roster.to_rate())
        .filter(|&version| forecast.predictions[version].too_wide && roster.can_start(version))
        .filter_map(|version| Some((version, forecast.predictions[version].variance?)))
        .collect();
    wide.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut chosen_block = None;
    let is_target = |&(version, _): &(usize, f64)| {
        let block = forecast.blocks.block_of[version];
        let mut opponents = forecast.blocks.members[block].iter();
        opponents.any(|&opponent| roster.can_pair(version, opponent, can_meet))
            && *chosen_block.get_or_insert(block) == block
    };
    wide.into_iter().filter(is_target).take(MAX_TARGETS).collect()
}
