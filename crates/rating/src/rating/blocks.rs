//! The sets of players whose differences in strength the games limit on both sides.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::field::{Field, Pairing};

/// The most engines that Bradley-Terry fits in one block: a set in which each has won or drawn
/// against each other, directly or through a chain.
///
/// Memory grows as the square of a block's size, to about 1 GB here. Several blocks therefore
/// count as one whose square is the sum of theirs.
pub const MAX_BLOCK: usize = 8_000;

/// The strongly connected components of "won or drew against". All games between two blocks went
/// the same way, and the winners' block has the higher number.
pub(super) struct Blocks {
    /// Each block's players, in order.
    pub members: Vec<Vec<usize>>,
    /// Each player's block.
    pub of: Vec<usize>,
}

impl Blocks {
    pub fn new(field: &Field) -> Self {
        let mut graph = DiGraph::<(), ()>::new();
        let nodes: Vec<NodeIndex> = field.players.iter().map(|_| graph.add_node(())).collect();
        for pairing in &field.pairings {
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
        for (block, players) in members.iter_mut().enumerate() {
            players.sort_unstable();
            players.iter().for_each(|&player| of[player] = block);
        }
        Self { members, of }
    }

    /// Whether both sides of the pairing are in one block.
    pub fn contain(&self, pairing: &Pairing) -> bool {
        self.of[pairing.white] == self.of[pairing.black]
    }

    /// The block that the rest of a group is measured from, when it has no anchor: the largest,
    /// then the nearest to an even score, then the first by name.
    pub fn core(&self, group: &[usize], field: &Field) -> usize {
        let leaders = group.iter().filter(|&&player| self.members[self.of[player]][0] == player);
        let leader = leaders.min_by_key(|&&leader| {
            let members = &self.members[self.of[leader]];
            let players = members.iter().map(|&member| &field.players[member]);
            let net_wins: f64 = players.map(|p| 2.0 * p.points - f64::from(p.games)).sum();
            (std::cmp::Reverse(members.len()), net_wins.abs() as u64, leader)
        });
        self.of[*leader.unwrap_or(&group[0])]
    }
}
