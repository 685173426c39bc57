//! Pairs off players at the least total cost.

use std::convert::Infallible;

use rustworkx_core::{max_weight_matching::max_weight_matching, petgraph::graph::UnGraph};

/// Every cost must be below this.
const COST_LIMIT: i128 = 1 << 119;

/// Chooses as many of the possible `pairings` as fit together, at the least total cost. In each
/// chosen pairing, and among them, lower numbers come first.
pub fn cheapest_matching(pairings: impl Iterator<Item = ([usize; 2], i128)>) -> Vec<[usize; 2]> {
    let edges = pairings.map(|([a, b], cost)| (a as u32, b as u32, COST_LIMIT - cost));
    let graph = UnGraph::<(), i128>::from_edges(edges);
    let Ok(matching) =
        max_weight_matching(&graph, true, |edge| Ok::<_, Infallible>(*edge.weight()), false);
    let mut chosen = Vec::from_iter(matching.into_iter().map(|(a, b)| [a.min(b), a.max(b)]));
    chosen.sort_unstable();
    chosen
}
