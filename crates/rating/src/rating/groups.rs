//! Divides the engines into groups. Two engines are in one group if a chain of games connects them.

use std::cmp::Reverse;

use petgraph::unionfind::UnionFind;

use super::game_totals::GameTotals;

/// The engines of each group. The group with the most engines comes first. A tie goes to the group
/// with the most games, and then to the group with the engine whose name sorts first.
pub(super) fn connected_groups(totals: &GameTotals) -> Vec<Vec<usize>> {
    let mut sets = UnionFind::new(totals.engines.len());
    for pairing in &totals.pairings {
        sets.union(pairing.white, pairing.black);
    }
    for (a, b) in totals.fixed_neighbours() {
        sets.union(a, b);
    }
    let mut groups = vec![Vec::new(); totals.engines.len()];
    for (engine, label) in sets.into_labeling().into_iter().enumerate() {
        groups[label].push(engine);
    }
    groups.retain(|group| !group.is_empty());
    // The engines of a starting list are on its scale, so they come first.
    let is_started =
        |group: &[usize]| totals.priors.first().is_some_and(|it| group.contains(&it.engine));
    groups.sort_by_cached_key(|group| {
        let games: u64 = group.iter().map(|&e| u64::from(totals.engines[e].games)).sum();
        (!is_started(group), Reverse(group.len()), Reverse(games), group[0])
    });
    groups
}
