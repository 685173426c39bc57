//! The rungs of each game. `examples/ladder` measures their ratings, with `search-3k` at 2000.

use agon_rules::GameName;

use super::rung::Rung;
use crate::Builtin;

/// The rungs of `game`, the weakest first, or `None` if it has no ladder.
pub fn rungs(game: GameName) -> Option<&'static [Rung]> {
    match game {
        GameName::AMAZONS => Some(AMAZONS),
        GameName::AMAZONS_8 => Some(AMAZONS_8),
        GameName::AMAZONS_6 => Some(AMAZONS_6),
        GameName::NEUTRON => Some(NEUTRON),
        _ => None,
    }
}

const AMAZONS: &[Rung] = &[
    random(-305.0),
    greedy("greedy-r85", 85, -100.0),
    greedy("greedy-r70", 70, 104.0),
    greedy("greedy-r55", 55, 270.0),
    greedy("greedy-r40", 40, 448.0),
    greedy("greedy-r20", 20, 672.0),
    greedy("greedy-r10", 10, 813.0),
    greedy("greedy", 0, 965.0),
    search("search-100-r10", 100, 10, 1109.0),
    search("search-100", 100, 0, 1343.0),
    search("search-300", 300, 0, 1426.0),
    search("search-500", 500, 0, 1592.0),
    search("search-1k", 1_000, 0, 1820.0),
    search("search-3k", 3_000, 0, 2000.0),
    search("search-10k", 10_000, 0, 2258.0),
    search("search-30k", 30_000, 0, 2457.0),
    search("search-100k", 100_000, 0, 2696.0),
];

const AMAZONS_8: &[Rung] = &[
    random(-55.0),
    greedy("greedy-r80", 80, 185.0),
    greedy("greedy-r60", 60, 382.0),
    greedy("greedy-r40", 40, 583.0),
    greedy("greedy-r20", 20, 798.0),
    greedy("greedy", 0, 1033.0),
    search("search-100-r10", 100, 10, 1195.0),
    search("search-100", 100, 0, 1387.0),
    search("search-300", 300, 0, 1521.0),
    search("search-500", 500, 0, 1689.0),
    search("search-1k", 1_000, 0, 1853.0),
    search("search-3k", 3_000, 0, 2000.0),
    search("search-10k", 10_000, 0, 2227.0),
    search("search-30k", 30_000, 0, 2414.0),
    search("search-100k", 100_000, 0, 2584.0),
];

const AMAZONS_6: &[Rung] = &[
    random(662.0),
    greedy("greedy-r70", 70, 877.0),
    greedy("greedy-r40", 40, 1119.0),
    greedy("greedy-r20", 20, 1282.0),
    greedy("greedy", 0, 1483.0),
    search("search-100", 100, 0, 1594.0),
    search("search-300", 300, 0, 1723.0),
    search("search-1k", 1_000, 0, 1888.0),
    search("search-3k", 3_000, 0, 2000.0),
    search("search-10k", 10_000, 0, 2129.0),
    search("search-30k", 30_000, 0, 2233.0),
    search("search-100k", 100_000, 0, 2388.0),
];

/// `greedy` is left out, because its rating in Neutron depends too much on the opponent.
const NEUTRON: &[Rung] = &[
    random(1006.0),
    search("search-100-r80", 100, 80, 1231.0),
    search("search-100-r60", 100, 60, 1355.0),
    search("search-100-r40", 100, 40, 1481.0),
    search("search-100-r20", 100, 20, 1599.0),
    search("search-100", 100, 0, 1775.0),
    search("search-1k", 1_000, 0, 1915.0),
    search("search-3k", 3_000, 0, 2000.0),
    search("search-10k", 10_000, 0, 2121.0),
    search("search-30k", 30_000, 0, 2226.0),
    search("search-100k", 100_000, 0, 2374.0),
    search("search-300k", 300_000, 0, 2516.0),
    search("search-1m", 1_000_000, 0, 2655.0),
];

const fn random(elo: f64) -> Rung {
    Rung { name: "random", builtin: Builtin::Random, nodes: None, random_moves: 0, elo }
}

const fn greedy(name: &'static str, random_moves: u8, elo: f64) -> Rung {
    Rung { name, builtin: Builtin::Greedy, nodes: None, random_moves, elo }
}

const fn search(name: &'static str, nodes: u64, random_moves: u8, elo: f64) -> Rung {
    Rung { name, builtin: Builtin::Search, nodes: Some(nodes), random_moves, elo }
}
