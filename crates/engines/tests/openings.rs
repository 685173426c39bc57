//! Tests random openings and books of balanced openings.

use std::collections::HashSet;

use agon_engines::{OpeningsError, RandomOpenings, balanced_openings, openings::max_turns};
use agon_model::rng::derive_seed;
use agon_rules::{Game, GameName, Move, Position};

fn reach(game: GameName, line: &[Move]) -> Position {
    let mut position = game.start();
    line.iter().for_each(|&mv| position.try_play(mv).unwrap());
    position
}

fn is_undecided(position: &Position) -> bool {
    let wins =
        |mv| position.after(mv).ending().is_some_and(|end| end.winner() == position.side_to_move());
    position.ending().is_none()
        && !position.is_separated()
        && !(position.can_repeat() && position.legal_moves().into_iter().any(wins))
}

fn all_positions(game: GameName, turns: u32) -> HashSet<Position> {
    (0..turns).fold(HashSet::from([game.start()]), |parents, _| {
        let children = |at: Position| at.legal_moves().into_iter().map(move |mv| at.after(mv));
        parents.into_iter().flat_map(children).collect()
    })
}

#[test]
fn short_openings_use_every_undecided_position_once() {
    let cases = [(GameName::AMAZONS, 0), (GameName::AMAZONS_8, 1), (GameName::NEUTRON, 3)];
    for (game, turns) in cases {
        let mut unused = all_positions(game, turns);
        unused.retain(is_undecided);
        let mut openings = RandomOpenings::new(game, turns, 1).unwrap();
        let distinct = openings.distinct().unwrap();
        assert!((0..distinct).all(|index| unused.remove(&reach(game, &openings.get(index)))));
        assert!(unused.is_empty());
        assert_eq!(openings.get(distinct), openings.get(0));
    }
}

#[test]
fn two_turn_amazons_openings_leave_out_transpositions() {
    let game = GameName::AMAZONS_6;
    let mut unused = all_positions(game, 2);
    unused.retain(is_undecided);
    let mut openings = RandomOpenings::new(game, 2, 1).unwrap();
    assert_eq!(openings.distinct(), Some(unused.len() as u64));
    assert!((0..30_000).all(|index| unused.remove(&reach(game, &openings.get(index)))));
}

#[test]
fn drawn_openings_do_not_repeat_and_do_not_depend_on_the_order_of_asking() {
    let game = GameName::NEUTRON;
    let [mut forwards, mut backwards] =
        [1; 2].map(|seed| RandomOpenings::new(game, 4, seed).unwrap());
    let lines: Vec<_> = (0..5_000).map(|index| forwards.get(index)).collect();
    assert_eq!(lines.iter().map(|line| reach(game, line)).collect::<HashSet<_>>().len(), 5_000);
    assert!((0..5_000).rev().all(|index| backwards.get(index) == lines[index as usize]));
}

#[test]
fn openings_are_undecided_up_to_the_limit_and_never_change() {
    let mut digest = 0;
    for &game in GameName::ALL {
        for turns in [0, 1, 2, 3, 4, 9, max_turns(game)] {
            let mut openings = RandomOpenings::new(game, turns, 7).unwrap();
            for line in (0..20).chain([u64::MAX]).map(|index| openings.get(index)) {
                let position = reach(game, &line);
                assert!(line.len() == turns as usize && is_undecided(&position), "{position}");
                digest = derive_seed(digest, position.to_string().as_bytes());
            }
        }
    }
    assert_eq!(digest, 16070300694214249891, "stored events could no longer be resumed");
}

#[test]
fn too_many_turns_are_refused() {
    let error = RandomOpenings::new(GameName::AMAZONS, 47, 1).err().unwrap();
    assert!(error.to_string().starts_with("an opening of amazons has at most 46 turns"));
}

#[test]
fn a_book_is_undecided_and_distinct_up_to_symmetry() {
    for &game in GameName::ALL {
        let book = balanced_openings(game, None, None, 10, 1).unwrap();
        let positions: HashSet<_> = book.iter().map(|line| reach(game, line).canonical()).collect();
        assert_eq!(positions.len(), 10);
        assert!(positions.iter().all(is_undecided));
    }
}

#[test]
fn a_book_that_cannot_be_filled_says_how_many_there_are() {
    let error =
        |count| balanced_openings(GameName::NEUTRON, Some(1), Some(4), count, 1).unwrap_err();
    assert!(error(14).to_string().contains("there are at most 13"));
    assert!(error(13).to_string().contains("only 7 were found"));
    assert!(error(usize::MAX).to_string().contains("at most 1000000 openings"));
}

#[test]
fn a_book_far_beyond_the_supply_is_refused_from_a_sample() {
    let error = balanced_openings(GameName::NEUTRON, Some(4), Some(6), 100_000, 1).unwrap_err();
    assert!(error.to_string().contains("there are only about"), "{error}");
}

#[test]
fn the_estimated_supply_is_near_the_real_one() {
    let book = |count| balanced_openings(GameName::NEUTRON, Some(3), Some(4), count, 1);
    let Err(OpeningsError::TooRare { estimate, .. }) = book(10_000) else { panic!("not refused") };
    assert_eq!(book(estimate * 9 / 10).unwrap().len(), estimate * 9 / 10);
    assert!(book(estimate * 11 / 10).is_err());
}

#[test]
fn safe_turns_are_refused_for_amazons_and_beyond_the_solver() {
    let error = |game, safe_turns| {
        balanced_openings(game, None, Some(safe_turns), 1, 1).unwrap_err().to_string()
    };
    assert!(error(GameName::AMAZONS_6, 4).starts_with("safe turns are only for Neutron"));
    assert!(error(GameName::NEUTRON, 121).starts_with("the solver looks at most 120 turns ahead"));
    assert!(error(GameName::NEUTRON, u32::MAX).contains("is too many"));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "takes seconds even in a release build")]
fn a_proof_that_is_out_of_reach_is_given_up() {
    let error = balanced_openings("bobail-7".parse().unwrap(), None, Some(20), 1, 1).unwrap_err();
    assert!(matches!(error, OpeningsError::TooSlow { found: 0, .. }), "{error}");
}
