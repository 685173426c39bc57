//! Tests how `search` plays under limits that do not depend on the machine.

use std::time::Duration;

use agon_engines::Builtin;
use agon_model::rng::derive_seed;
use agon_protocol::{PlayerClock, SearchInfo, SearchLimits};
use agon_rules::{Color, Game, GameName, Move, Position};

fn nodes(nodes: u64) -> SearchLimits {
    SearchLimits { nodes: Some(nodes), ..SearchLimits::default() }
}

fn think(position: &Position, limits: SearchLimits) -> (Move, Vec<SearchInfo>) {
    let mut reports = Vec::new();
    let mv =
        Builtin::Search.player(1).choose(position, &limits, &mut |report| reports.push(report));
    (mv.unwrap(), reports)
}

/// The positions of a game, up to its end or 100 turns.
fn play(start: Position, players: [(Builtin, u64); 2], seed: u64) -> Vec<Position> {
    let next = |&position: &Position| {
        let (builtin, limit) = players[position.side_to_move().index()];
        let mv = builtin.player(seed).choose(&position, &nodes(limit), &mut |_| {})?;
        let mut next = position;
        next.try_play(mv).unwrap();
        Some(next)
    };
    std::iter::successors(Some(start), next).take(100).collect()
}

fn winner(game: &[Position]) -> Option<Color> {
    game.last()?.ending().map(|ending| ending.winner())
}

#[test]
fn it_beats_greedy_at_every_game() {
    for &game in GameName::ALL {
        let players = [(Builtin::Greedy, 0), (Builtin::Search, 20_000)];
        let won = |&seed: &u64| winner(&play(game.start(), players, seed)) == Some(Color::Black);
        assert!((0..5).filter(won).count() >= 4, "{game}");
    }
}

#[test]
fn as_white_it_wins_neutron_within_eleven_turns() {
    for (seed, &opponent) in (0..).zip(Builtin::ALL) {
        let game = play(
            GameName::NEUTRON.start(),
            [(Builtin::Search, 5_000_000), (opponent, 5_000_000)],
            seed,
        );
        assert_eq!(winner(&game), Some(Color::White));
        assert!(game.len() <= 12 && (opponent != Builtin::Search || game.len() == 12));
    }
}

#[test]
fn it_wastes_nothing_once_the_position_is_separated() {
    let mut defective = 0;
    for seed in 0..60 {
        let quick = play(GameName::AMAZONS_8.start(), [(Builtin::Greedy, 0); 2], seed);
        let Some(&start) = quick.iter().find(|at| at.is_separated() && at.count().is_some()) else {
            continue;
        };
        let Position::Amazons(board) = start else { unreachable!() };
        defective +=
            board.territories().iter().filter(|territory| territory.is_defective()).count();
        let game = play(start, [(Builtin::Search, 100_000); 2], seed);
        assert_eq!(
            game.last().unwrap().count().unwrap().score(),
            start.count().unwrap().score(),
            "{start}"
        );
    }
    assert!(defective > 3, "{defective}");
}

#[test]
fn a_node_limit_plays_the_same_everywhere() {
    let games =
        GameName::ALL.iter().flat_map(|game| play(game.start(), [(Builtin::Search, 5_000); 2], 1));
    let digest = games.fold(0, |digest, at| derive_seed(digest, at.to_string().as_bytes()));
    assert_eq!(
        (Builtin::Search.version(), digest),
        (1, 9280468403438564250),
        "a change of play needs a new version"
    );
}

#[test]
fn it_reports_each_depth_and_keeps_to_its_limits() {
    for game in [GameName::AMAZONS, GameName::NEUTRON_7] {
        let (_, reports) =
            think(&game.start(), SearchLimits { depth: Some(3), ..SearchLimits::default() });
        assert_eq!(reports.iter().map(|report| report.depth).collect::<Vec<_>>(), [1, 2, 3]);
        assert!(reports.is_sorted_by_key(|report| report.nodes));
        let (_, reports) = think(&game.start(), nodes(30_000));
        assert!((10_000..30_200).contains(&reports.last().unwrap().nodes), "{reports:?}");
    }
}

#[test]
fn with_nothing_to_spend_it_still_has_a_legal_move() {
    let clock = Some(PlayerClock { remaining: Duration::ZERO, increment: Duration::ZERO });
    let none = SearchLimits::default();
    let limits =
        [nodes(0), SearchLimits { depth: Some(0), ..none }, SearchLimits { clock, ..none }];
    let odd = [
        "QQQQQQ/6/6/6/6/5q w",
        "Q5/6/6/6/6/qqqqqq w",
        "Q1****/******/******/******/******/*****q w",
    ];
    let starts =
        GameName::ALL.iter().map(|game| game.start()).chain(odd.map(|text| text.parse().unwrap()));
    for position in starts {
        for limits in limits {
            assert!(position.legal_moves().contains(&think(&position, limits).0), "{position}");
        }
    }
}
