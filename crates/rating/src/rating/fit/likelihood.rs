//! The log-likelihood of the games inside blocks, and its derivatives.
//!
//! A *point* holds a strength for each player, in log-odds, and White's advantage last.

use crate::rating::blocks::Blocks;
use crate::rating::field::{Field, Pairing};
use crate::scale::expected;

/// The least information that a pairing is taken to carry. Players whose only links are
/// astronomical upsets would otherwise make the information singular in floating point.
const MIN_WEIGHT: f64 = 1e-8;

pub(super) struct Likelihood<'a> {
    /// The blocks of two or more. The first member of each is held at 0.
    pub blocks: Vec<&'a [usize]>,
    /// Each player's block among those, and its position there.
    pub seats: Vec<Option<(usize, usize)>>,
    pub pairings: Vec<Pairing>,
    pub first_move: bool,
}

/// The first and second derivatives at a point.
pub(super) struct Slope {
    /// Zero at whatever is held fixed.
    pub gradient: Vec<f64>,
    /// The information in each pairing.
    pub weights: Vec<f64>,
    /// The information in the imagined draw that keeps White's advantage finite.
    pub prior: f64,
}

impl<'a> Likelihood<'a> {
    pub fn new(field: &Field, all: &'a Blocks, first_move: bool) -> Self {
        let blocks: Vec<_> =
            all.members.iter().map(Vec::as_slice).filter(|b| b.len() > 1).collect();
        let mut seats = vec![None; field.players.len()];
        for (block, members) in blocks.iter().enumerate() {
            for (position, &player) in members.iter().enumerate() {
                seats[player] = Some((block, position));
            }
        }
        let pairings = field.pairings.iter().filter(|p| all.contain(p)).copied().collect();
        Self { blocks, seats, pairings, first_move }
    }

    /// The index of White's advantage in a point.
    pub fn advantage(&self) -> usize {
        self.seats.len()
    }

    pub fn value(&self, point: &[f64]) -> f64 {
        let games = self.pairings.iter().map(|p| log_chance(lead(point, p), p.games, p.points));
        games.sum::<f64>() + log_chance(point[self.advantage()], 1.0, 0.5)
    }

    pub fn slope(&self, point: &[f64]) -> Slope {
        let mut gradient = vec![0.0; point.len()];
        let mut weights = Vec::with_capacity(self.pairings.len());
        for pairing in &self.pairings {
            let (surplus, weight) = derive(lead(point, pairing), pairing.games, pairing.points);
            spread(&mut gradient, pairing, surplus);
            weights.push(weight);
        }
        let (surplus, prior) = derive(point[self.advantage()], 1.0, 0.5);
        gradient[self.advantage()] += surplus;
        self.hold_fixed(&mut gradient);
        Slope { gradient, weights, prior }
    }

    /// Zeroes the entries that the fit may not move.
    pub fn hold_fixed(&self, vector: &mut [f64]) {
        self.blocks.iter().for_each(|members| vector[members[0]] = 0.0);
        if !self.first_move {
            vector[self.advantage()] = 0.0;
        }
    }
}

/// White's lead in a pairing, its advantage included.
pub(super) fn lead(point: &[f64], pairing: &Pairing) -> f64 {
    point[pairing.white] - point[pairing.black] + point[point.len() - 1]
}

/// The transpose of [`lead`]: adds `amount` to each entry, with the sign it has in the lead.
pub(super) fn spread(vector: &mut [f64], pairing: &Pairing, amount: f64) {
    vector[pairing.white] += amount;
    vector[pairing.black] -= amount;
    vector[vector.len() - 1] += amount;
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The log of the chance of White's `points`, in a form that cannot overflow.
fn log_chance(lead: f64, games: f64, points: f64) -> f64 {
    let underdog_points = if lead > 0.0 { games - points } else { points };
    -games * (-lead.abs()).exp().ln_1p() - underdog_points * lead.abs()
}

/// White's points beyond those expected, and the information. Both come from the underdog's
/// chance, which keeps its precision when it is tiny.
fn derive(lead: f64, games: f64, points: f64) -> (f64, f64) {
    let upset = expected(-lead.abs());
    let surplus = if lead > 0.0 { points - games + games * upset } else { points - games * upset };
    (surplus, (games * upset * (1.0 - upset)).max(MIN_WEIGHT))
}
