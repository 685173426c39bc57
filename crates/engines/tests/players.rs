//! Tests how the built-in players play.

use agon_engines::Builtin;
use agon_model::rng::derive_seed;
use agon_protocol::SearchLimits;
use agon_rules::{Color, Game, GameName, Move, Position};

fn choose(builtin: Builtin, seed: u64, position: &Position) -> Option<Move> {
    builtin.player(seed).choose(
        position,
        &SearchLimits { nodes: Some(500), ..SearchLimits::default() },
        &mut |_| {},
    )
}

/// The positions of a game, up to its end or 200 turns.
fn play(game: GameName, players: [Builtin; 2], seed: u64) -> Vec<Position> {
    let next = |&position: &Position| {
        let mv = choose(players[position.side_to_move().index()], seed, &position)?;
        let mut next = position;
        next.try_play(mv).unwrap();
        Some(next)
    };
    std::iter::successors(Some(game.start()), next).take(200).collect()
}

#[test]
fn greedy_beats_random_at_every_game() {
    for &game in GameName::ALL {
        let won = |&seed: &u64| {
            let end = play(game, [Builtin::Random, Builtin::Greedy], seed).last().unwrap().ending();
            end.is_some_and(|ending| ending.winner() == Color::Black)
        };
        assert!((0..20).filter(won).count() >= 17, "{game}");
    }
}

#[test]
fn greedy_wastes_nothing_once_the_position_is_separated() {
    for seed in 0..20 {
        let game = play(GameName::AMAZONS_8, [Builtin::Greedy; 2], seed);
        let mut scores: Vec<_> = game.iter().filter_map(|at| Some(at.count()?.score())).collect();
        scores.dedup();
        assert_eq!(scores.len(), 1, "seed {seed}");
    }
}

#[test]
fn greedy_wins_neutron_at_once_and_does_not_lose_at_once() {
    let winner = |position: Position| position.ending().map(|ending| ending.winner());
    let can_win = |position: Position| {
        let wins = |next| winner(next) == Some(position.side_to_move());
        wins(position) || position.legal_moves().into_iter().any(|mv| wins(position.after(mv)))
    };
    for position in (0..50).flat_map(|seed| play(GameName::NEUTRON, [Builtin::Random; 2], seed)) {
        let Some(mv) = choose(Builtin::Greedy, 1, &position) else { continue };
        if can_win(position) {
            assert_eq!(winner(position.after(mv)), Some(position.side_to_move()));
        } else if can_win(position.after(mv)) {
            assert!(position.legal_moves().into_iter().all(|mv| can_win(position.after(mv))));
        }
    }
}

#[test]
fn a_change_of_play_needs_a_new_version() {
    let digests = [Builtin::Random, Builtin::Greedy].into_iter().map(|builtin| {
        let games = GameName::ALL[..5].iter().flat_map(|&game| play(game, [builtin; 2], 1));
        let digest = games.fold(0, |digest, at| derive_seed(digest, at.to_string().as_bytes()));
        (builtin.version(), digest)
    });
    assert_eq!(digests.collect::<Vec<_>>(), [(1, 12770631170513722951), (1, 629502366721703446)]);
}

#[test]
fn the_seed_changes_the_game() {
    for &builtin in Builtin::ALL {
        let [one, two] = [1, 2].map(|seed| play(GameName::AMAZONS_6, [builtin; 2], seed));
        assert_ne!(one, two);
    }
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    assert_eq!("Greedy".parse(), Ok(Builtin::Greedy));
    for command in ["search_", "_greedy", "search -"] {
        assert!(command.parse::<Builtin>().is_err(), "{command}");
    }
    assert!("best".parse::<Builtin>().unwrap_err().to_string().ends_with("random, greedy, search"));
}
