//! Rates the blocks that won or lost every game against the rest. Their likeliest ratings would be
//! infinite, so each gets a floor or a ceiling.

use super::Bound;
use super::blocks::Blocks;
use super::fit::Fit;
use super::game_totals::GameTotals;
use crate::scale::{expected_points, perfect_score_lead};

/// The position of a block on the rating scale.
#[derive(Clone, Copy, Default)]
pub(super) struct BlockOffset {
    /// The amount to add to the fitted strengths of the block's engines, in log-odds.
    pub shift: f64,
    pub bound: Option<Bound>,
}

/// A pairing between two blocks, from the side of one of them.
struct BlockPairing {
    /// The other block.
    other: usize,
    games: f64,
    /// The winner's lead before either block is shifted.
    lead: f64,
}

/// Places every block, given the reference block of each group and its shift.
///
/// It first places the blocks that beat an already placed block, and then those that lost to one.
/// It repeats this until all blocks are placed.
pub(super) fn place(
    totals: &GameTotals,
    blocks: &Blocks,
    fit: &Fit,
    references: &[(usize, f64)],
) -> Vec<BlockOffset> {
    let count = blocks.members.len();
    let mut graph = BlockGraph {
        wins: (0..count).map(|_| Vec::new()).collect(),
        losses: (0..count).map(|_| Vec::new()).collect(),
        offsets: vec![None; count],
        reached: vec![false; count],
    };
    for pairing in totals.pairings.iter().filter(|pairing| !blocks.contain(pairing)) {
        let (white, black) = (blocks.of[pairing.white], blocks.of[pairing.black]);
        let lead = fit.white_lead(pairing);
        let (winner, loser, lead) =
            if pairing.points > 0.0 { (white, black, lead) } else { (black, white, -lead) };
        graph.wins[winner].push(BlockPairing { other: loser, games: pairing.games, lead });
        graph.losses[loser].push(BlockPairing { other: winner, games: pairing.games, lead });
    }
    for &(reference, shift) in references {
        graph.offsets[reference] = Some(BlockOffset { shift, bound: None });
        graph.reached[reference] = true;
    }

    let mut frontier: Vec<usize> = references.iter().map(|&(reference, _)| reference).collect();
    while !frontier.is_empty() {
        let above = graph.place_from(&frontier, Bound::Floor);
        frontier.extend(above);
        frontier = graph.place_from(&frontier, Bound::Ceiling);
    }
    graph.offsets.into_iter().map(Option::unwrap_or_default).collect()
}

/// The wins and losses between blocks, and the offsets that have been found so far.
struct BlockGraph {
    wins: Vec<Vec<BlockPairing>>,
    losses: Vec<Vec<BlockPairing>>,
    offsets: Vec<Option<BlockOffset>>,
    reached: Vec<bool>,
}

impl BlockGraph {
    /// Places the blocks that a chain of results puts above `from` (for `Floor`) or below it (for
    /// `Ceiling`), unless they are already placed. Returns those blocks.
    fn place_from(&mut self, from: &[usize], bound: Bound) -> Vec<usize> {
        let (outward, inward, sign) = match bound {
            Bound::Floor => (&self.losses, &self.wins, 1.0),
            Bound::Ceiling => (&self.wins, &self.losses, -1.0),
        };
        let mut found = Vec::new();
        let mut stack = from.to_vec();
        while let Some(block) = stack.pop() {
            for pairing in &outward[block] {
                if !std::mem::replace(&mut self.reached[pairing.other], true) {
                    found.push(pairing.other);
                    stack.push(pairing.other);
                }
            }
        }
        // A winning block has a higher number than its loser, so this order places each block after
        // the blocks that it is measured from.
        found.sort_unstable();
        if bound == Bound::Ceiling {
            found.reverse();
        }
        for &block in &found {
            let leads: Vec<(f64, f64)> = (inward[block].iter())
                .filter_map(|b| Some((b.games, b.lead - sign * self.offsets[b.other]?.shift)))
                .collect();
            self.offsets[block] =
                Some(BlockOffset { shift: sign * required_shift(&leads), bound: Some(bound) });
        }
        found
    }
}

/// Finds by bisection the amount to add to the winner's lead in some pairings, each given as
/// `(games, lead)`.
///
/// With that amount, the losers expect the share of the points that they would have had after one
/// extra, drawn game.
fn required_shift(leads: &[(f64, f64)]) -> f64 {
    let total: f64 = leads.iter().map(|&(games, _)| games).sum();
    let target = total * expected_points(-perfect_score_lead(total));
    let alone = leads.iter().map(|&(_, lead)| perfect_score_lead(total) - lead);
    let mut low = alone.clone().fold(f64::INFINITY, f64::min);
    let mut high = alone.fold(f64::NEG_INFINITY, f64::max);
    while high - low > 1e-12 * (1.0 + high.abs()) {
        let middle = low.midpoint(high);
        let losers: f64 =
            leads.iter().map(|&(games, lead)| games * expected_points(-lead - middle)).sum();
        if losers > target {
            low = middle;
        } else {
            high = middle;
        }
    }
    low.midpoint(high)
}
