//! Checks the search for the longest run against an exhaustive search.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{Color, Count, Direction, Position, Square, amazons::Move};

/// Tries every run, with no bounds, no ordering and no splitting.
fn exhaustive(region: Region, known: &mut FxHashMap<Region, u32>) -> u32 {
    if let Some(&run) = known.get(&region) {
        return run;
    }
    let mut longest = 0;
    for from in region.amazons {
        for to in from.queen_reach(region.empty) {
            for arrow in to.queen_reach(region.empty | from) {
                longest =
                    longest.max(1 + exhaustive(region.after(Move::new(from, to, arrow)), known));
            }
        }
    }
    known.insert(region, longest);
    longest
}

/// Connected regions of up to 12 squares and 3 amazons. Most are narrow, so that many cannot be
/// filled completely.
fn regions() -> impl Strategy<Value = Region> {
    let choices = |length| prop::collection::vec(any::<usize>(), length);
    (choices(4..12), choices(1..4)).prop_map(|(steps, amazons)| {
        let pick =
            |set: Bitboard, choice| set.into_iter().nth(choice % set.len() as usize).unwrap();
        let mut squares = Bitboard::from(Square::at(4, 4));
        for step in steps {
            let border = squares.grow() - squares;
            let touches = |square| Direction::ALL.map(|way| squares.shift(way).contains(square));
            let is_tip = |&square: &Square| touches(square).iter().filter(|&&yes| yes).count() == 1;
            let tips = border.into_iter().filter(is_tip).collect();
            squares |= pick(if step % 4 == 0 { border } else { tips }, step / 4);
        }
        let amazons: Bitboard = amazons.into_iter().map(|choice| pick(squares, choice)).collect();
        Region { amazons, empty: squares - amazons }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_count_and_its_bounds_agree_with_an_exhaustive_search(region in regions(), budget in 0..300_u64) {
        let run = exhaustive(region, &mut FxHashMap::default());
        let full = RunSearch::new(Count::DEFAULT_BUDGET).longest_run(region.amazons, region.empty);
        assert_eq!((full.lower, full.upper), (run, run));

        let limited = RunSearch::new(budget).longest_run(region.amazons, region.empty);
        assert!((limited.lower..=limited.upper).contains(&run));

        // Dead ends are used only from the second attempt on, and regions this small never need
        // one. So this search starts at the second attempt.
        let mut later = RunSearch { attempt: 1, attempt_node_limit: u64::MAX, ..RunSearch::new(u64::MAX) };
        assert_eq!(later.search_exactly(region).lower, run);
        let unfilled = DeadEndCache::default().min_unfilled_squares(region, &mut 0, u64::MAX);
        assert!(run + unfilled <= region.empty.len());
    }
}

/// An open area with two crooked corridors. One amazon can fill only one of the corridors.
const TWO_CORRIDORS: &str =
    "q1********/**********/1********1/*1******1*/1********1/*1******1*/1********1/10/10/4Q5";

#[test]
fn dead_ends_prove_a_defect_in_a_region_too_large_to_search() {
    let position: Position = format!("{TWO_CORRIDORS} w").parse().unwrap();
    let moves = position.count().unwrap().moves(Color::White);
    assert!((34..39).contains(&moves), "{moves}");
}

#[test]
fn past_the_budget_only_a_finished_game_has_a_count() {
    let open: Position = format!("{TWO_CORRIDORS} b").parse().unwrap();
    assert_eq!(open.count_within(10), None);

    let finished: Position = format!("{} b", TWO_CORRIDORS.replace("q1", "q*")).parse().unwrap();
    let (guess, count) = (finished.count_within(10).unwrap(), finished.count().unwrap());
    assert!(!guess.is_exact() && count.is_exact());
    assert!(guess.score() <= count.score() && guess.score().winner() == Color::White);
}
