//! The rungs of each game. `examples/ladder` measures their ratings.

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
    random(-400.0),
    greedy("greedy-r85", 85, -200.0),
    greedy("greedy-r70", 70, 0.0),
    greedy("greedy-r55", 55, 200.0),
    greedy("greedy-r40", 40, 400.0),
    greedy("greedy-r20", 20, 600.0),
    greedy("greedy", 0, 800.0),
    search("search-100-r10", 100, 10, 1000.0),
    search("search-100", 100, 0, 1200.0),
    search("search-300", 300, 0, 1400.0),
    search("search-500", 500, 0, 1600.0),
    search("search-1k", 1_000, 0, 1800.0),
    search("search-3k", 3_000, 0, 2000.0),
    search("search-10k", 10_000, 0, 2200.0),
    search("search-30k", 30_000, 0, 2400.0),
    search("search-100k", 100_000, 0, 2600.0),
];

const AMAZONS_8: &[Rung] = &[
    random(-200.0),
    greedy("greedy-r80", 80, 0.0),
    greedy("greedy-r60", 60, 200.0),
    greedy("greedy-r40", 40, 400.0),
    greedy("greedy-r20", 20, 600.0),
    greedy("greedy", 0, 800.0),
    search("search-100-r10", 100, 10, 1000.0),
    search("search-100", 100, 0, 1200.0),
    search("search-300", 300, 0, 1400.0),
    search("search-500", 500, 0, 1600.0),
    search("search-1k", 1_000, 0, 1800.0),
    search("search-3k", 3_000, 0, 2000.0),
    search("search-10k", 10_000, 0, 2200.0),
    search("search-30k", 30_000, 0, 2400.0),
    search("search-100k", 100_000, 0, 2600.0),
];

const AMAZONS_6: &[Rung] = &[
    random(400.0),
    greedy("greedy-r70", 70, 600.0),
    greedy("greedy-r40", 40, 800.0),
    greedy("greedy-r20", 20, 1000.0),
    greedy("greedy", 0, 1200.0),
    search("search-100", 100, 0, 1400.0),
    search("search-300", 300, 0, 1600.0),
    search("search-1k", 1_000, 0, 1800.0),
    search("search-3k", 3_000, 0, 2000.0),
    search("search-10k", 10_000, 0, 2200.0),
    search("search-30k", 30_000, 0, 2400.0),
    search("search-100k", 100_000, 0, 2600.0),
];

const NEUTRON: &[Rung] = &[
    random(1000.0),
    greedy("greedy-r50", 50, 1200.0),
    greedy("greedy", 0, 1400.0),
    search("search-100", 100, 0, 1600.0),
    search("search-1k", 1_000, 0, 1800.0),
    search("search-3k", 3_000, 0, 2000.0),
    search("search-10k", 10_000, 0, 2200.0),
    search("search-30k", 30_000, 0, 2400.0),
    search("search-100k", 100_000, 0, 2600.0),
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
