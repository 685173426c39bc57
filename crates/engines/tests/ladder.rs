//! Tests the rungs of the ladder, and the random moves that make the weak ones.

use std::iter::successors;

use agon_engines::{
    Builtin,
    ladder::{Rung, rungs},
    with_random_moves,
};
use agon_model::rng::derive_seed;
use agon_protocol::{Player, Protocol, SearchLimits, run_engine};
use agon_rules::{Game, GameName, Move, Position};

const MEASURE_AGAIN: &str = "the ladder's ratings no longer hold; measure them again with \
                             `cargo run --release -p agon-engines --example ladder -- GAME`";

fn ladders() -> impl Iterator<Item = (GameName, &'static [Rung])> {
    GameName::ALL.iter().filter_map(|&game| Some((game, rungs(game)?)))
}

fn choose(player: &mut dyn Player, position: &Position) -> Option<Move> {
    player.choose(position, &SearchLimits::default(), &mut |_| {})
}

/// The positions of a game of random moves, up to its end or 200 turns.
fn random_game(game: GameName, seed: u64) -> impl Iterator<Item = Position> {
    let mut player = Builtin::Random.player(seed);
    successors(Some(game.start()), move |at| Some(at.after(choose(&mut *player, at)?))).take(200)
}

/// The first 12 moves of a game that `rung` plays against itself.
fn first_moves(game: GameName, rung: &Rung, seed: u64) -> Vec<Move> {
    let (mut player, mut position) = (rung.player(seed), game.start());
    let next = || {
        let mv = player.choose(&position, &rung.limits(), &mut |_| {})?;
        position.try_play(mv).unwrap();
        Some(mv)
    };
    std::iter::from_fn(next).take(12).collect()
}

#[test]
fn the_ratings_were_measured_with_these_versions_of_play() {
    let versions: Vec<_> = Builtin::ALL.iter().map(|it| (it.as_str(), it.version())).collect();
    assert_eq!(versions, [("random", 1), ("greedy", 1), ("search", 1)], "{MEASURE_AGAIN}");
}

#[test]
fn every_rung_plays_as_it_did_when_it_was_measured() {
    let digests = ladders().map(|(game, rungs)| {
        let moves = rungs.iter().flat_map(|rung| first_moves(game, rung, 1));
        moves.fold(0, |digest, mv| derive_seed(digest, mv.to_string().as_bytes()))
    });
    assert_eq!(
        digests.collect::<Vec<_>>(),
        [3273379471579923257, 6432154048375689106, 15054112833760329443, 11883583785772824536],
        "{MEASURE_AGAIN}"
    );
}

#[test]
fn four_games_have_a_ladder() {
    let games: Vec<_> = ladders().map(|(game, _)| game.to_string()).collect();
    assert_eq!(games, ["amazons", "amazons-8", "amazons-6", "neutron"]);
}

#[test]
fn each_ladder_rises_from_random_by_at_most_300_elo_a_rung() {
    for (game, rungs) in ladders() {
        assert_eq!(rungs[0].name, "random", "{game}");
        for [lower, upper] in rungs.array_windows() {
            let gap = upper.elo - lower.elo;
            assert!(gap > 0.0 && gap <= 300.0, "{game}: {} is {gap} above", upper.name);
        }
    }
}

#[test]
fn search_3k_is_2000_in_every_game() {
    for (game, rungs) in ladders() {
        assert!(rungs.iter().any(|rung| (rung.name, rung.elo) == ("search-3k", 2000.0)), "{game}");
    }
}

#[test]
fn a_name_says_how_its_rung_plays_and_is_used_once() {
    for (game, rungs) in ladders() {
        for rung in rungs {
            let nodes = match rung.nodes {
                None => String::new(),
                Some(nodes) if nodes % 1_000_000 == 0 => format!("-{}m", nodes / 1_000_000),
                Some(nodes) if nodes % 1000 == 0 => format!("-{}k", nodes / 1000),
                Some(nodes) => format!("-{nodes}"),
            };
            let random = match rung.random_moves {
                0 => String::new(),
                percent => format!("-r{percent}"),
            };
            assert_eq!(rung.name, format!("{}{nodes}{random}", rung.builtin), "{game}");
            assert_eq!(rung.nodes.is_some(), rung.builtin == Builtin::Search, "{game}");
            assert_eq!(rungs.iter().filter(|other| other.name == rung.name).count(), 1, "{game}");
        }
    }
}

#[test]
fn the_reference_lists_every_rating() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/ladder.md");
    let page = std::fs::read_to_string(page).unwrap();
    for (game, rungs) in ladders() {
        let section = page.split("\n#").find(|it| it.starts_with(&format!("## `{game}`"))).unwrap();
        for Rung { name, elo, .. } in rungs {
            assert!(section.contains(&format!("| `{name}` | {elo} |")), "{game}: {name}");
        }
    }
}

#[test]
fn a_rung_plays_the_same_moves_over_ugi() {
    for (game, rungs) in ladders() {
        for rung in rungs.iter().filter(|rung| rung.nodes <= Some(3000)) {
            let moves: Vec<_> = first_moves(game, rung, 2).iter().map(Move::to_string).collect();
            let mut input = format!("setoption name Game value {game}\n");
            for turn in 0..moves.len() {
                let (played, nodes) = (moves[..turn].join(" "), rung.nodes.unwrap_or(1));
                input += &format!("position startpos moves {played}\ngo nodes {nodes}\n");
            }
            let mut output = Vec::new();
            run_engine(Protocol::Ugi, &mut *rung.player(2), "rung", input.as_bytes(), &mut output)
                .unwrap();
            let output = String::from_utf8(output).unwrap();
            let answers: Vec<_> =
                output.lines().filter_map(|line| line.strip_prefix("bestmove ")).collect();
            assert_eq!(answers, moves, "{game}: {}", rung.name);
        }
    }
}

#[test]
fn the_given_share_of_moves_is_random() {
    let games = (0..100).flat_map(|seed| random_game(GameName::AMAZONS_6, seed).skip(1).take(10));
    let positions: Vec<_> = games.filter(|position| position.ending().is_none()).collect();
    for (percent, expected) in [(0, 0..=0), (30, 26..=34), (100, 100..=100), (255, 100..=100)] {
        let mut player = with_random_moves(Builtin::Greedy.player(1), percent, 1);
        // `greedy` reports a score with every move that it chooses.
        let mut scores = 0;
        for position in &positions {
            player.choose(position, &SearchLimits::default(), &mut |_| scores += 1);
        }
        let share = 100 - 100 * scores / positions.len();
        assert!(expected.contains(&share), "{share}% for {percent}%");
    }
}

#[test]
fn a_random_move_is_legal_and_depends_only_on_the_seed_and_the_position() {
    let player = |seed| with_random_moves(Builtin::Greedy.player(1), 90, seed);
    let (mut used, mut differences) = (player(1), 0);
    for position in GameName::ALL.iter().flat_map(|&game| random_game(game, 1)) {
        let mv = choose(&mut *used, &position);
        assert_eq!(mv.is_none(), position.ending().is_some(), "{position}");
        assert!(mv.is_none_or(|mv| position.legal_moves().contains(&mv)), "{position}");
        assert_eq!(mv, choose(&mut *player(1), &position), "{position}");
        differences += usize::from(mv != choose(&mut *player(2), &position));
    }
    assert!(differences > 100, "{differences}");
}

#[test]
fn a_search_with_random_moves_can_be_stopped() {
    let mut player = with_random_moves(Builtin::Search.player(1), 1, 1);
    let limits = SearchLimits { nodes: Some(1_000_000), ..SearchLimits::default() };
    let mut nodes = 0;
    player.choose_until(&GameName::AMAZONS.start(), &limits, &mut |it| nodes = it.nodes, &|| true);
    assert!((1..50_000).contains(&nodes), "{nodes}");
}
