//! Ratings for blocks that won or lost every game against the rest, where the likeliest rating
//! would be infinite.

use super::Bound;
use super::blocks::Blocks;
use super::field::Field;
use super::fit::Fit;
use crate::scale::{expected, sweep_lead};

/// Where a block stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// What to add to the fitted strengths of its members, in log-odds.
    pub shift: f64,
    pub bound: Option<Bound>,
}

/// The games of a pairing between two blocks, as one of the two sees them.
struct Border {
    other: usize,
    games: f64,
    /// The winner's lead before either block is shifted.
    lead: f64,
}

/// Places every block, given the shift of each group's core. Sweeps go up from what is placed to
/// those that beat it, and down to those that it beat, in turn until none is left.
pub(super) fn place(
    field: &Field,
    blocks: &Blocks,
    fit: &Fit,
    cores: &[(usize, f64)],
) -> Vec<Place> {
    let count = blocks.members.len();
    let mut map = Map {
        wins: (0..count).map(|_| Vec::new()).collect(),
        losses: (0..count).map(|_| Vec::new()).collect(),
        places: vec![None; count],
        reached: vec![false; count],
    };
    for pairing in field.pairings.iter().filter(|pairing| !blocks.contain(pairing)) {
        let (white, black) = (blocks.of[pairing.white], blocks.of[pairing.black]);
        let lead = fit.white_lead(pairing);
        let (winner, loser, lead) =
            if pairing.points > 0.0 { (white, black, lead) } else { (black, white, -lead) };
        map.wins[winner].push(Border { other: loser, games: pairing.games, lead });
        map.losses[loser].push(Border { other: winner, games: pairing.games, lead });
    }
    for &(core, shift) in cores {
        map.places[core] = Some(Place { shift, bound: None });
        map.reached[core] = true;
    }

    let mut frontier: Vec<usize> = cores.iter().map(|&(core, _)| core).collect();
    while !frontier.is_empty() {
        let above = map.sweep(&frontier, Bound::Floor);
        frontier.extend(above);
        frontier = map.sweep(&frontier, Bound::Ceiling);
    }
    map.places.into_iter().map(Option::unwrap_or_default).collect()
}

struct Map {
    wins: Vec<Vec<Border>>,
    losses: Vec<Vec<Border>>,
    places: Vec<Option<Place>>,
    reached: Vec<bool>,
}

impl Map {
    /// Places the unplaced blocks above `from` (as floors) or below it, and returns them.
    fn sweep(&mut self, from: &[usize], bound: Bound) -> Vec<usize> {
        let (outward, inward, sign) = match bound {
            Bound::Floor => (&self.losses, &self.wins, 1.0),
            Bound::Ceiling => (&self.wins, &self.losses, -1.0),
        };
        let mut found = Vec::new();
        let mut stack = from.to_vec();
        while let Some(block) = stack.pop() {
            for border in &outward[block] {
                if !std::mem::replace(&mut self.reached[border.other], true) {
                    found.push(border.other);
                    stack.push(border.other);
                }
            }
        }
        // Winners have the higher numbers, so this puts each block after those it leans on.
        found.sort_unstable();
        if bound == Bound::Ceiling {
            found.reverse();
        }
        for &block in &found {
            let leads: Vec<(f64, f64)> = (inward[block].iter())
                .filter_map(|b| Some((b.games, b.lead - sign * self.places[b.other]?.shift)))
                .collect();
            self.places[block] = Some(Place { shift: sign * widening(&leads), bound: Some(bound) });
        }
        found
    }
}

/// Given the games and the winner's lead of some pairings, what to add to every lead so that the
/// losers expect the share of the points that one more game, drawn, would have given them.
fn widening(leads: &[(f64, f64)]) -> f64 {
    let total: f64 = leads.iter().map(|&(games, _)| games).sum();
    let target = total * expected(-sweep_lead(total));
    let alone = leads.iter().map(|&(_, lead)| sweep_lead(total) - lead);
    let mut low = alone.clone().fold(f64::INFINITY, f64::min);
    let mut high = alone.fold(f64::NEG_INFINITY, f64::max);
    while high - low > 1e-12 * (1.0 + high.abs()) {
        let middle = low.midpoint(high);
        let losers: f64 = leads.iter().map(|&(games, lead)| games * expected(-lead - middle)).sum();
        if losers > target {
            low = middle;
        } else {
            high = middle;
        }
    }
    low.midpoint(high)
}
