//! Gives a rating to the engines with perfect scores.
//!
//! `blocks.rs` divides the engines into blocks, and chooses one block of each group as its core.
//! This file places the other blocks on the core's scale, one at a time. Each of them won every
//! game, or lost every game, against the blocks that were placed before it. Its likeliest rating
//! would be infinite, so it gets a floor or a ceiling.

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

/// A pairing between engines of two different blocks, as one of those blocks sees it.
struct BlockPairing {
    /// The index of the opponent's block.
    other: usize,
    games: f64,
    /// The winning engine's lead in log-odds, before either block is shifted.
    lead: f64,
}

/// Returns the offset of every block. `cores` holds the index and the shift of each group's core.
///
/// It works outwards from the cores. It first places the blocks that beat a block that is already
/// placed, and then the blocks that lost to one. It repeats these two steps until all blocks are
/// placed.
pub(super) fn place_blocks(
    totals: &GameTotals,
    blocks: &Blocks,
    fit: &Fit,
    cores: &[(usize, f64)],
) -> Vec<BlockOffset> {
    let count = blocks.members.len();
    let mut graph = BlockGraph {
        wins: (0..count).map(|_| Vec::new()).collect(),
        losses: (0..count).map(|_| Vec::new()).collect(),
        offsets: vec![None; count],
        reached: vec![false; count],
    };
    for pairing in totals.pairings.iter().filter(|pairing| !blocks.is_within_one_block(pairing)) {
        let (white, black) = (blocks.block_of[pairing.white], blocks.block_of[pairing.black]);
        let lead = fit.white_lead(pairing);
        let (winner, loser, lead) =
            if pairing.points > 0.0 { (white, black, lead) } else { (black, white, -lead) };
        graph.wins[winner].push(BlockPairing { other: loser, games: pairing.games, lead });
        graph.losses[loser].push(BlockPairing { other: winner, games: pairing.games, lead });
    }
    for &(core, shift) in cores {
        graph.offsets[core] = Some(BlockOffset { shift, bound: None });
        graph.reached[core] = true;
    }

    let mut frontier: Vec<usize> = cores.iter().map(|&(core, _)| core).collect();
    while !frontier.is_empty() {
        let above = graph.place_from(&frontier, Bound::Floor);
        frontier.extend(above);
        frontier = graph.place_from(&frontier, Bound::Ceiling);
    }
    graph.offsets.into_iter().map(Option::unwrap_or_default).collect()
}

/// The wins and losses between blocks, and the offsets that have been found so far.
struct BlockGraph {
    /// For each block, the pairings that it won against other blocks.
    wins: Vec<Vec<BlockPairing>>,
    /// For each block, the pairings that it lost against other blocks.
    losses: Vec<Vec<BlockPairing>>,
    offsets: Vec<Option<BlockOffset>>,
    /// For each block, whether it has been placed or is about to be.
    reached: Vec<bool>,
}

impl BlockGraph {
    /// For `Floor`, places the blocks that beat a block of `from`, directly or through a chain of
    /// other blocks. For `Ceiling`, places the blocks that lost to a block of `from` in the same
    /// way. Blocks that are already placed are skipped. Returns the newly placed blocks.
    fn place_from(&mut self, from: &[usize], bound: Bound) -> Vec<usize> {
        let (outward, inward, sign) = match bound {
            Bound::Floor => (&self.losses, &self.wins, 1.0),
            Bound::Ceiling => (&self.wins, &self.losses, -1.0),
        };
        let mut newly_reached = Vec::new();
        let mut stack = from.to_vec();
        while let Some(block) = stack.pop() {
            for pairing in &outward[block] {
                if !std::mem::replace(&mut self.reached[pairing.other], true) {
                    newly_reached.push(pairing.other);
                    stack.push(pairing.other);
                }
            }
        }
        // A block has a higher index than every block that it beat. So floors are placed in
        // ascending order of index and ceilings in descending order, which places each block after
        // the blocks that it is measured from.
        newly_reached.sort_unstable();
        if bound == Bound::Ceiling {
            newly_reached.reverse();
        }
        for &block in &newly_reached {
            let leads: Vec<(f64, f64)> = (inward[block].iter())
                .filter_map(|p| Some((p.games, p.lead - sign * self.offsets[p.other]?.shift)))
                .collect();
            self.offsets[block] =
                Some(BlockOffset { shift: sign * required_shift(&leads), bound: Some(bound) });
        }
        newly_reached
    }
}

/// Finds how far to shift a block that won, or lost, every game against some opponents. For each
/// pairing with those opponents, `leads` holds the number of games and the winner's current lead.
///
/// The shift is chosen so that, over `n` games in all, the losing side expects `0.5 / (n + 1)` of
/// the points. That would be its share if it had also drawn one game.
fn required_shift(leads: &[(f64, f64)]) -> f64 {
    let total_games: f64 = leads.iter().map(|&(games, _)| games).sum();
    let target_points = total_games * expected_points(-perfect_score_lead(total_games));
    // For each pairing, find the shift at which its loser expects `0.5 / (n + 1)` of the points.
    // The shift for all pairings together lies between the smallest and the largest of those, and
    // is found by bisection.
    let shifts_per_pairing = leads.iter().map(|&(_, lead)| perfect_score_lead(total_games) - lead);
    let mut low = shifts_per_pairing.clone().fold(f64::INFINITY, f64::min);
    let mut high = shifts_per_pairing.fold(f64::NEG_INFINITY, f64::max);
    while high - low > 1e-12 * (1.0 + high.abs()) {
        let middle = low.midpoint(high);
        let losers_expected_points: f64 =
            leads.iter().map(|&(games, lead)| games * expected_points(-lead - middle)).sum();
        if losers_expected_points > target_points {
            low = middle;
        } else {
            high = middle;
        }
    }
    low.midpoint(high)
}
