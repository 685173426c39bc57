//! Tests the built-in book of fair openings, and the sequence that starts with it.

use std::collections::HashSet;

use agon_engines::{
    Budget, Solution, Solver, balanced_openings,
    openings::{FairOpenings, default_safe_turns},
};
use agon_model::{rng::derive_seed, spell_moves};
use agon_rules::{Family, Game, GameName, Move, Position};

const NEUTRON: GameName = GameName::NEUTRON;

const BOOK: &str = include_str!("../src/openings/fair_book.txt");

fn reach(game: GameName, line: &[Move]) -> Position {
    let mut position = game.start();
    line.iter().for_each(|&mv| position.try_play(mv).unwrap());
    position
}

/// Asks the public solver, which deepens one turn at a time, with a table of its own. It has no
/// limit on depth, so it gets more nodes until it has looked far enough.
fn is_safe(position: &Position, turns: u32) -> bool {
    let mut solver = Solver::new(position.name(), 16 << 20);
    loop {
        match solver.solve(position, &mut Budget::new(Some(100_000), None), |_, _| {}) {
            Solution::Won { turns: won_in, .. } => return won_in > turns,
            Solution::Unknown { safe_turns } if safe_turns >= turns => return true,
            Solution::Unknown { .. } => {}
        }
    }
}

fn neutron_games() -> impl Iterator<Item = GameName> {
    GameName::ALL.iter().copied().filter(|game| game.family() == Family::Neutron)
}

fn assert_book_is_safe(indexes: impl IntoIterator<Item = u64>) {
    let openings = FairOpenings::new(NEUTRON, 1).unwrap();
    for line in indexes.into_iter().map(|index| openings.get(index)) {
        assert!(is_safe(&reach(NEUTRON, &line), 12), "{}", spell_moves(&line));
    }
}

#[test]
fn the_book_never_changes() {
    let digest = BOOK.lines().fold(0, |digest, line| derive_seed(digest, line.as_bytes()));
    assert_eq!(digest, 405428833658986386, "stored events depend on the book");
}

#[test]
fn the_sequence_starts_with_the_whole_book_and_repeats_no_position() {
    let openings = FairOpenings::new(NEUTRON, 5).unwrap();
    assert_eq!((openings.ready(), openings.turns()), (4_000, 6));
    let lines: Vec<_> = (0..4_010).map(|index| openings.get(index)).collect();
    assert!(lines.iter().all(|line| line.len() == 6));
    let positions: HashSet<_> = lines.iter().map(|line| reach(NEUTRON, line).canonical()).collect();
    assert_eq!(positions.len(), lines.len());
    let spelled: HashSet<_> = lines[..4_000].iter().map(|line| spell_moves(line)).collect();
    assert_eq!(spelled, BOOK.lines().map(str::to_owned).collect());
}

#[test]
fn a_sample_of_the_book_has_no_forced_win_within_12_turns() {
    assert_book_is_safe(0..10);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "takes seconds even in a release build")]
fn a_tenth_of_the_book_has_no_forced_win_within_12_turns() {
    assert_book_is_safe(10..410);
}

#[test]
fn the_book_can_be_made_again() {
    let count = if cfg!(debug_assertions) { 10 } else { 200 };
    let book = balanced_openings(NEUTRON, None, None, count, 1).unwrap();
    assert!(book.iter().map(|line| spell_moves(line)).eq(BOOK.lines().take(count)));
}

#[test]
fn a_book_is_as_safe_as_was_asked_and_no_safer() {
    for safe_turns in [2, 5, 6] {
        let book = balanced_openings(NEUTRON, None, Some(safe_turns), 40, 3).unwrap();
        let all_safe = |turns| book.iter().all(|line| is_safe(&reach(NEUTRON, line), turns));
        assert!(all_safe(safe_turns) && !all_safe(safe_turns + 1), "{safe_turns}");
    }
}

#[test]
fn proved_openings_are_safe_and_never_change() {
    let mut digest = 0;
    for game in neutron_games() {
        let openings = FairOpenings::new(game, 7).unwrap();
        for line in [0, openings.ready() + 1, u64::MAX].map(|index| openings.get(index)) {
            assert_eq!(line.len(), openings.turns() as usize);
            assert!(is_safe(&reach(game, &line), default_safe_turns(game).unwrap()), "{game}");
            digest = derive_seed(digest, spell_moves(&line).as_bytes());
        }
    }
    assert_eq!(digest, 95783263634704452, "stored events could no longer be resumed");
}

#[test]
fn an_opening_depends_only_on_the_seed_and_the_index() {
    let indexes = [0, 3_999, 4_000, 1 << 40];
    let [forwards, backwards, other] =
        [1, 1, 2].map(|seed| FairOpenings::new(NEUTRON, seed).unwrap());
    let lines = indexes.map(|index| forwards.get(index));
    assert_eq!(
        [spell_moves(&lines[0]), spell_moves(&lines[2])],
        [
            "e1-e4 c3-e3,a5-e1 e3-d4,b1-a2 d4-d2,c5-a3 d2-b2,a1-b1 b2-b4,b5-a5",
            "a1-a4 c3-e3,d5-d2 e3-e4,c1-c4 e4-d4,a5-c3 d4-e3,c4-e2 e3-d3,c3-a1",
        ]
    );
    std::thread::scope(|scope| {
        for (&index, line) in indexes.iter().zip(&lines).rev() {
            let backwards = &backwards;
            scope.spawn(move || assert_eq!(&backwards.get(index), line));
            assert_eq!(&forwards.get(index), line);
            assert_ne!(&other.get(index), line);
        }
    });
}

#[test]
fn only_neutron_has_a_book_and_amazons_has_no_fair_openings() {
    for &game in GameName::ALL {
        let expected = match game.family() {
            Family::Neutron => Some(game == NEUTRON),
            _ => None,
        };
        assert_eq!(FairOpenings::new(game, 1).map(|openings| openings.ready() > 0), expected);
        assert_eq!(default_safe_turns(game).is_some(), expected.is_some());
    }
}

#[test]
fn proved_openings_do_not_repeat_until_every_bucket_is_used() {
    // Bobail has the cheapest proofs.
    let game = "bobail".parse().unwrap();
    let count = if cfg!(debug_assertions) { 200 } else { 4_096 };
    let openings = FairOpenings::new(game, 1).unwrap();
    let position = |index| reach(game, &openings.get(1_000 + index as u64)).canonical();
    assert_eq!((0..count).map(position).collect::<HashSet<_>>().len(), count);
}
