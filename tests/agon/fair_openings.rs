//! Which events play Neutron from the built-in fair openings.

use std::{collections::BTreeSet, fs};

use crate::support::*;

const NEUTRON: &str = "game = \"neutron\"\ntime = \"120/move\"\nstartup = \"120s\"\n";
const MATCH: &str = "match greedy random --game neutron --time 120/move --pairs 6";

/// The moves that the openings of the event `cup` gave.
fn openings(scratch: &Scratch) -> BTreeSet<String> {
    let opening = |game: &serde_json::Value| {
        let (moves, turns) = (game["moves"].as_str().unwrap(), game["opening_turns"].as_u64());
        Vec::from_iter(moves.split(' ').take(turns.unwrap() as usize)).join(" ")
    };
    scratch.journal().iter().map(opening).collect()
}

fn are_from_the_book(scratch: &Scratch) -> bool {
    let book = fs::read_to_string(repository("crates/engines/src/openings/fair_book.txt")).unwrap();
    let openings = openings(scratch);
    assert!(openings.len() >= 6);
    openings.iter().all(|opening| book.lines().any(|line| line == opening))
}

#[test]
fn a_league_and_a_match_use_them_by_default_and_any_event_can_name_them() {
    for (keys, expected) in [
        ("format = \"league\"", true),
        ("format = \"league\"\nopenings.random_turns = 4", false),
        ("openings.builtin = \"fair\"", true),
        ("", false),
    ] {
        let scratch = Scratch::with_event(&format!("{NEUTRON}pairs = 6\n{keys}\n{}", greedies(2)));
        scratch.run();
        assert_eq!(are_from_the_book(&scratch), expected, "{keys}");
    }
    for (flags, expected) in [("", true), ("--random-turns 4", false)] {
        let scratch = Scratch::new();
        scratch.agon(&format!("{MATCH} --out results/cup {flags}")).exits(0);
        assert_eq!(are_from_the_book(&scratch), expected, "{flags}");
    }
}

#[test]
fn amazons_has_none() {
    let event = format!("{PATIENT}openings.builtin = \"fair\"\n{}", greedies(2));
    Scratch::with_event(&event).agon("run cup.toml").exits(2).says("has no built-in openings");
}
