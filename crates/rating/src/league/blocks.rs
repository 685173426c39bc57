//! Keeps track of the blocks as games arrive. Blocks can only merge.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::meetings::{Meeting, Meetings};

/// The sets of versions whose ratings are a finite distance apart.
#[derive(Clone, Debug, Default)]
pub(super) struct Blocks {
    /// For each version, the index of its block in `members`.
    pub block_of: Vec<usize>,
    /// The versions of each block. A block that has merged into another is empty.
    pub members: Vec<Vec<usize>>,
    /// The indices of the meetings between different blocks.
    pub crossing: Vec<usize>,
}

impl Blocks {
    /// Adds the next version to the block of the version `with`, or else to a block of its own.
    pub fn add_version(&mut self, with: Option<usize>) {
        let version = self.block_of.len();
        let block = with.map_or(version, |other| self.block_of[other]);
        self.block_of.push(block);
        self.members.push(Vec::new());
        self.members[block].push(version);
    }

    /// The versions in the block of `version`, including itself.
    pub fn around(&self, version: usize) -> &[usize] {
        &self.members[self.block_of[version]]
    }

    pub fn crosses(&self, meeting: &Meeting) -> bool {
        self.block_of[meeting.versions[0]] != self.block_of[meeting.versions[1]]
    }

    /// Takes in the `changed` meetings, and merges the blocks that have each scored against the
    /// other, directly or through a chain. Returns the meetings that no longer cross.
    pub fn merge(&mut self, changed: &[usize], meetings: &Meetings) -> Vec<usize> {
        let mut crossing: Vec<usize> =
            changed.iter().copied().filter(|&index| self.crosses(&meetings.all[index])).collect();
        if crossing.is_empty() {
            return crossing;
        }
        crossing.append(&mut self.crossing);
        crossing.sort_unstable();
        crossing.dedup();

        let mut graph = DiGraph::<(), ()>::new();
        let nodes: Vec<NodeIndex> = self.members.iter().map(|_| graph.add_node(())).collect();
        for meeting in crossing.iter().map(|&index| &meetings.all[index]) {
            for scorer in meeting.versions.into_iter().filter(|&v| meeting.points(v) > 0.0) {
                let [from, to] = [scorer, meeting.opponent(scorer)].map(|v| self.block_of[v]);
                graph.add_edge(nodes[from], nodes[to], ());
            }
        }
        for component in kosaraju_scc(&graph).into_iter().filter(|nodes| nodes.len() > 1) {
            let blocks = || component.iter().map(|node| node.index());
            let first = blocks().min().unwrap_or_default();
            for block in blocks().filter(|&block| block != first) {
                let moved = std::mem::take(&mut self.members[block]);
                moved.iter().for_each(|&version| self.block_of[version] = first);
                self.members[first].extend(moved);
            }
        }
        let (crossing, inside) = crossing.iter().partition(|&&i| self.crosses(&meetings.all[i]));
        self.crossing = crossing;
        inside
    }
}
