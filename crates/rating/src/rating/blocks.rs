//! Divides the engines into blocks, within which all rating differences are finite.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::game_totals::{GameTotals, Pairing};

/// The largest number of engines that Bradley-Terry fits in one block. A block is a set of engines
/// in which each has won or drawn against every other, directly or through a chain.
///
/// Memory grows as the square of a block's size, and is about 500 MB at this limit. With several
/// blocks, the limit applies to the square root of the sum of their squared sizes.
pub const MAX_BLOCK: usize = 8_000;

/// The strongly connected components of the graph "won or drew against".
///
/// Between two blocks, one block won every game. That block has the higher number.
pub(super) struct Blocks {
    /// The engines of each block, in ascending order.
    pub members: Vec<Vec<usize>>,
    /// The block of each engine.
    pub of: Vec<usize>,
}

impl Blocks {
    pub fn new(totals: &GameTotals) -> Self {
        let mut graph = DiGraph::<(), ()>::new();
        let nodes: Vec<NodeIndex> = totals.engines.iter().map(|_| graph.add_node(())).collect();
        for pairing in &totals.pairings {
            let (white, black) = (nodes[pairing.white], nodes[pairing.black]);
            if pairing.points > 0.0 {
                graph.add_edge(white, black, ());
            }
            if pairing.points < pairing.games {
                graph.add_edge(black, white, ());
            }
        }
        // Unlike petgraph's Tarjan, its Kosaraju does not recurse, so a long chain is safe.
        let mut members: Vec<Vec<usize>> = (kosaraju_scc(&graph).into_iter())
            .map(|nodes| nodes.into_iter().map(NodeIndex::index).collect())
            .collect();
        let mut of = vec![0; nodes.len()];
        for (block, engines) in members.iter_mut().enumerate() {
            engines.sort_unstable();
            engines.iter().for_each(|&engine| of[engine] = block);
        }
        Self { members, of }
    }

    /// Whether both sides of the pairing are in one block.
    pub fn contain(&self, pairing: &Pairing) -> bool {
        self.of[pairing.white] == self.of[pairing.black]
    }

    /// Chooses the block from which the rest of a group is measured when the group has no anchor.
    ///
    /// The largest block is chosen. Ties go to the block with the most even results, and then to
    /// the first by name.
    pub fn reference_block(&self, group: &[usize], totals: &GameTotals) -> usize {
        let first_members =
            group.iter().filter(|&&engine| self.members[self.of[engine]][0] == engine);
        let best = first_members.min_by_key(|&&first| {
            let members = &self.members[self.of[first]];
            let engines = members.iter().map(|&member| &totals.engines[member]);
            let net_wins: f64 = engines.map(|p| 2.0 * p.points - f64::from(p.games)).sum();
            (std::cmp::Reverse(members.len()), net_wins.abs() as u64, first)
        });
        self.of[*best.unwrap_or(&group[0])]
    }
}
