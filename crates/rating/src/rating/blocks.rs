//! Divides the engines into blocks. Within a block, all rating differences are finite.
//!
//! A *group* is a set of engines that are connected by games, whoever won. It consists of one or
//! more blocks, and this file also chooses one of them as the group's core.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::game_totals::{GameTotals, Pairing};

/// The largest number of engines that Bradley-Terry fits in one block. A block is a set of engines
/// in which each has won or drawn against every other, directly or through a chain.
///
/// Memory grows as the square of a block's size, and is about 500 MB at this limit. With several
/// blocks, the limit applies to the square root of the sum of their squared sizes.
pub const MAX_BLOCK: usize = 8_000;

/// The blocks: the strongly connected components of the graph that has an edge from each engine to
/// every opponent that it beat or drew with. All engines with fixed ratings are in one block.
///
/// If two blocks played each other, one of them won all of those games. The winning block has the
/// higher index in `members`.
pub(super) struct Blocks {
    /// The engines of each block, in ascending order, except that fixed engines come first.
    pub members: Vec<Vec<usize>>,
    /// For each engine, the index of its block in `members`.
    pub block_of: Vec<usize>,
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
        for (a, b) in totals.fixed_neighbours() {
            graph.extend_with_edges([(nodes[a], nodes[b]), (nodes[b], nodes[a])]);
        }
        // petgraph's `tarjan_scc` recurses, so a long chain of engines could overflow the stack.
        // `kosaraju_scc` does not recurse.
        let mut members: Vec<Vec<usize>> = (kosaraju_scc(&graph).into_iter())
            .map(|nodes| nodes.into_iter().map(NodeIndex::index).collect())
            .collect();
        let mut block_of = vec![0; nodes.len()];
        for (block, engines) in members.iter_mut().enumerate() {
            engines.sort_unstable_by_key(|&engine| (!totals.is_fixed(engine), engine));
            engines.iter().for_each(|&engine| block_of[engine] = block);
        }
        Self { members, block_of }
    }

    /// Whether both engines of the pairing are in the same block.
    pub fn is_within_one_block(&self, pairing: &Pairing) -> bool {
        self.block_of[pairing.white] == self.block_of[pairing.black]
    }

    /// Chooses the core of a group that has no anchor. The group's other blocks are rated relative
    /// to the core.
    ///
    /// Of the blocks with two or more engines, the one with the most `reference` engines is chosen,
    /// and then the largest. A tie goes to the block whose wins and losses are nearest to equal,
    /// and then to the block with the engine whose name sorts first.
    pub fn choose_core(&self, group: &[usize], totals: &GameTotals, reference: &[bool]) -> usize {
        let first_members =
            group.iter().filter(|&&engine| self.members[self.block_of[engine]][0] == engine);
        let best = first_members.min_by_key(|&&first| {
            let members = &self.members[self.block_of[first]];
            let engines = members.iter().map(|&member| &totals.engines[member]);
            let net_wins: f64 = engines.map(|e| 2.0 * e.points - f64::from(e.games)).sum();
            let in_reference = members.iter().filter(|&&member| reference[member]).count();
            let size = (members.len() > 1, in_reference, members.len());
            (std::cmp::Reverse(size), net_wins.abs() as u64, first)
        });
        self.block_of[*best.unwrap_or(&group[0])]
    }
}
