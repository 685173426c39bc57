//! The log-likelihood of the games inside blocks, and its derivatives.

use std::collections::VecDeque;

use crate::rating::blocks::Blocks;
use crate::rating::game_totals::{GameTotals, Pairing};
use crate::scale::{ELO_PER_LOGIT, expected_points};

/// The smallest weight of a pairing in the information matrix. Without it, engines that are linked
/// only by extremely unlikely wins would make the matrix singular in floating point.
const MIN_WEIGHT: f64 = 1e-8;

/// The log-likelihood as a function of the parameters.
pub(super) struct Likelihood<'a> {
    /// The blocks of two or more engines. The first engine of each is fixed at 0.
    pub blocks: Vec<&'a [usize]>,
    /// For each engine, the index of its block in `blocks` and its index within that block.
    pub locations: Vec<Option<(usize, usize)>>,
    /// The pairings whose two engines are in the same block.
    pub pairings: Vec<Pairing>,
    /// The engines with fixed ratings, each with its strength. The first of them is at 0.
    pub fixed: Vec<(usize, f64)>,
    /// Each engine with a starting rating, that rating as a strength, and one over its variance.
    pub starts: Vec<(usize, f64, f64)>,
    /// Whether White's advantage is fitted. If not, it is fixed at 0.
    pub first_move: bool,
}

/// The first and second derivatives of the log-likelihood.
pub(super) struct Derivatives {
    /// The gradient. Its entry for a fixed parameter is zero.
    pub gradient: Vec<f64>,
    /// The weight of each pairing in the information matrix.
    pub weights: Vec<f64>,
    /// The weight of the prior on White's advantage. The prior is one imaginary draw, which keeps
    /// the advantage finite.
    pub prior: f64,
}

impl<'a> Likelihood<'a> {
    pub fn new(totals: &GameTotals, all: &'a Blocks, first_move: bool) -> Self {
        let blocks: Vec<_> =
            all.members.iter().map(Vec::as_slice).filter(|b| b.len() > 1).collect();
        let mut locations = vec![None; totals.engines.len()];
        for (block, members) in blocks.iter().enumerate() {
            for (position, &engine) in members.iter().enumerate() {
                locations[engine] = Some((block, position));
            }
        }
        let pairings =
            totals.pairings.iter().filter(|p| all.is_within_one_block(p)).copied().collect();
        let strength = |elo: f64| (elo - totals.fixed[0].1) / ELO_PER_LOGIT;
        let fixed = totals.fixed.iter().map(|&(engine, elo)| (engine, strength(elo))).collect();
        let starts = totals.priors.iter().map(|it| (it.engine, strength(it.elo), it.weight));
        Self { blocks, locations, pairings, fixed, starts: starts.collect(), first_move }
    }

    /// The parameters from which the search starts.
    ///
    /// Fixed ratings may be far apart, and Newton's method is slow where a lead is extreme. So each
    /// engine starts level with the known rating that the shortest chain of games connects it to.
    pub fn start(&self) -> Vec<f64> {
        let mut start = vec![None; self.advantage_index() + 1];
        if self.fixed.len() + self.starts.len() > 1 {
            let mut opponents = vec![Vec::new(); start.len()];
            for pairing in &self.pairings {
                opponents[pairing.white].push(pairing.black);
                opponents[pairing.black].push(pairing.white);
            }
            let started = self.starts.iter().map(|&(engine, strength, _)| (engine, strength));
            let known = self.fixed.iter().copied().chain(started);
            known.clone().for_each(|(engine, strength)| start[engine] = Some(strength));
            let mut queue: VecDeque<usize> = known.map(|(engine, _)| engine).collect();
            while let Some(engine) = queue.pop_front() {
                for &opponent in &opponents[engine] {
                    if start[opponent].is_none() {
                        start[opponent] = start[engine];
                        queue.push_back(opponent);
                    }
                }
            }
        }
        start.into_iter().map(Option::unwrap_or_default).collect()
    }

    /// The number of fixed parameters in a block. They come first in it.
    pub fn fixed_in(&self, members: &[usize]) -> usize {
        match self.fixed.first() {
            Some(&(first, _)) if first == members[0] => self.fixed.len(),
            _ => 1,
        }
    }

    /// The index of White's advantage among the parameters.
    pub fn advantage_index(&self) -> usize {
        self.locations.len()
    }

    pub fn value(&self, parameters: &[f64]) -> f64 {
        let games =
            self.pairings.iter().map(|p| log_probability(lead(parameters, p), p.games, p.points));
        let starts = self
            .starts
            .iter()
            .map(|&(at, start, weight)| weight * (parameters[at] - start).powi(2));
        games.sum::<f64>() + log_probability(parameters[self.advantage_index()], 1.0, 0.5)
            - starts.sum::<f64>() / 2.0
    }

    pub fn derivatives(&self, parameters: &[f64]) -> Derivatives {
        let mut gradient = vec![0.0; parameters.len()];
        let mut weights = Vec::with_capacity(self.pairings.len());
        for pairing in &self.pairings {
            let (residual, weight) =
                residual_and_weight(lead(parameters, pairing), pairing.games, pairing.points);
            add_lead_gradient(&mut gradient, pairing, residual);
            weights.push(weight);
        }
        for &(engine, start, weight) in &self.starts {
            gradient[engine] += weight * (start - parameters[engine]);
        }
        let (residual, prior) = residual_and_weight(parameters[self.advantage_index()], 1.0, 0.5);
        gradient[self.advantage_index()] += residual;
        self.zero_fixed(&mut gradient);
        Derivatives { gradient, weights, prior }
    }

    /// Sets the entries of the fixed parameters to zero. Those are the first engine of each block,
    /// the engines with fixed ratings, and White's advantage if it is not fitted.
    pub fn zero_fixed(&self, vector: &mut [f64]) {
        self.blocks.iter().for_each(|members| vector[members[0]] = 0.0);
        self.fixed.iter().for_each(|&(engine, _)| vector[engine] = 0.0);
        if !self.first_move {
            vector[self.advantage_index()] = 0.0;
        }
    }
}

/// White's lead over Black in a pairing, in log-odds, including the advantage of moving first.
pub(super) fn lead(parameters: &[f64], pairing: &Pairing) -> f64 {
    parameters[pairing.white] - parameters[pairing.black] + parameters[parameters.len() - 1]
}

/// Adds `amount` times the gradient of [`lead`] to `vector`.
pub(super) fn add_lead_gradient(vector: &mut [f64], pairing: &Pairing, amount: f64) {
    vector[pairing.white] += amount;
    vector[pairing.black] -= amount;
    vector[vector.len() - 1] += amount;
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The log-probability of White's `points`, computed in a way that cannot overflow.
fn log_probability(lead: f64, games: f64, points: f64) -> f64 {
    let underdog_points = if lead > 0.0 { games - points } else { points };
    -games * (-lead.abs()).exp().ln_1p() - underdog_points * lead.abs()
}

/// Returns White's points minus its expected points, and the pairing's weight in the information
/// matrix.
///
/// Both are computed from the weaker side's probability of winning. Floating point holds a
/// probability near 0 precisely, but would round the stronger side's probability to 1.
fn residual_and_weight(lead: f64, games: f64, points: f64) -> (f64, f64) {
    let upset = expected_points(-lead.abs());
    let residual = if lead > 0.0 { points - games + games * upset } else { points - games * upset };
    (residual, (games * upset * (1.0 - upset)).max(MIN_WEIGHT))
}
