//! A seeded model test. It drives each format through random interruptions, rulings, withdrawals,
//! replays and merges, with real journals and invented games.
//!
//! After every step it checks that no finished game is lost or played twice, and that nothing is
//! decided anew except by a ruling.

mod folder;
mod invented_games;
mod settings;
mod steps;

use std::collections::BTreeMap;

use steps::Organiser;

/// The variable `SEEDS` gives another number, for a longer search.
const SEEDS: u64 = 15;
const STEPS: usize = 40;

/// Runs every seed. Each kind of step in `expected` must have happened, or the test would show
/// nothing about it.
fn check(format: &'static str, expected: &[&str]) {
    let mut counts = BTreeMap::<&str, usize>::new();
    for seed in 0..std::env::var("SEEDS").map_or(SEEDS, |it| it.parse().unwrap()) {
        let mut organiser = Organiser::new(format, seed);
        (0..STEPS).for_each(|_| organiser.step());
        organiser.finish();
        organiser.log.iter().for_each(|step| *counts.entry(step).or_default() += 1);
    }
    let always = ["interrupted", "ruled", "replay went on", "merged in", "merged anew", "changed"];
    for step in always.iter().chain(&["undone"]).chain(expected) {
        assert!(counts.get(step) >= Some(&4), "too little of `{step}` in {counts:?}");
    }
}

#[test]
fn round_robin() {
    check("round-robin", &["withdrew", "reinstated", "merge added games"]);
}

#[test]
fn gauntlet() {
    check("gauntlet", &["withdrew", "reinstated", "merge added games"]);
}

#[test]
fn swiss() {
    check("swiss", &["withdrew", "reinstated", "merge added games"]);
}

#[test]
fn knockout() {
    check("knockout", &["withdrew", "reinstated", "change refused"]);
}

#[test]
fn sprt() {
    check("sprt", &["merge added games"]);
}
