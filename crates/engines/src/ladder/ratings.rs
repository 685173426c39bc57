//! The rungs of each game. `examples/ladder` measures their ratings.

use agon_rules::GameName;

use super::rung::Rung;
use crate::Builtin;

/// The rungs of `game`, the weakest first, or `None` if it has no ladder.
pub fn rungs(game: GameName) -> Option<&'static [Rung]> {
    match game {
        GameName::AMAZONS | GameName::AMAZONS_8 | GameName::AMAZONS_6 | GameName::NEUTRON => {
            Some(PROVISIONAL)
        }
        _ => None,
    }
}

const PROVISIONAL: &[Rung] = &[
    random(0.0),
    greedy("greedy-r60", 60, 280.0),
    greedy("greedy-r30", 30, 560.0),
    greedy("greedy", 0, 820.0),
    search("search-100-r10", 100, 10, 1100.0),
    search("search-100", 100, 0, 1400.0),
    search("search-1k", 1_000, 0, 1700.0),
    search("search-3k", 3_000, 0, 2000.0),
    search("search-10k", 10_000, 0, 2150.0),
    search("search-30k", 30_000, 0, 2400.0),
    search("search-100k", 100_000, 0, 2700.0),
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
