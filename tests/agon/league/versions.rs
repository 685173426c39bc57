//! How builds become versions, and what the tables say of them.

use std::collections::BTreeSet;

use super::*;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn each_build_is_a_version_and_an_earlier_one_can_come_back() {
    let scratch = league_of_ann();
    build(&scratch, "ann", 1);
    scratch.run().says("New: ann@1").prints("ann@1, for want of an opponent");
    assert!(scratch.journal().is_empty());

    build(&scratch, "ann", 2);
    scratch.run().says("New: ann@2").prints("ann@1 is rated 0");
    let games = scratch.journal();
    scratch.run().says("there are no games to play now");
    assert_eq!(scratch.journal(), games);

    build(&scratch, "ann", 3);
    scratch.run();
    assert!(scratch.journal().starts_with(&games));
    let (history, ratings) = (scratch.table("history"), scratch.table("ratings"));
    assert_eq!(column(&history, "engine"), ["ann@1", "ann@2", "ann@3"]);
    assert_eq!(column(&history, "replaced"), ["", "ann@1", "ann@2"]);
    assert_eq!(history[0]["elo"], "0.00");
    let change = number(&history[2], "elo") - number(&history[1], "elo");
    assert!((number(&history[2], "change") - change).abs() < 0.011);
    assert_eq!(number(&history[2], "los") > 0.5, change > 0.0);
    assert_eq!((column(&ratings, "engine"), column(&ratings, "rank")), (vec!["ann@3"], vec!["1"]));
    assert!(number(&ratings[0], "error95") <= 150.0);
    let all = rows(&scratch.agon("ratings results/cup --csv").exits(0).out);
    assert!(all.iter().any(|row| row["engine"] == "ann@3" && row["elo"] == ratings[0]["elo"]));

    build(&scratch, "ann", 1);
    scratch.run().says("Current again: ann@1");
    assert_eq!(current(&scratch), ["ann@1"]);
    assert_eq!(column(&scratch.table("history"), "replaced"), ["ann@3", "ann@1", "ann@2"]);
    assert_eq!(Vec::from_iter(seeds_played(&scratch, &[1, 2, 3]).into_values()), [1, 2, 3]);
}

#[test]
fn a_version_is_named_by_its_label_and_numbers_skip_taken_names() {
    let scratch = league_of_ann();
    let event = scratch.read("cup.toml");
    for (seed, label) in (1..).zip(["version = 2\n", "version = 2\n", "", ""]) {
        scratch.write("cup.toml", format!("{event}{label}"));
        build(&scratch, "ann", seed);
        scratch.run();
    }
    assert_eq!(column(&scratch.table("history"), "engine"), ["ann@2", "ann@2.2", "ann@1", "ann@3"]);
}

#[test]
fn a_build_that_does_not_start_leaves_the_last_good_one_current() {
    let scratch = league_of_folders();
    build(&scratch, "in/ann/bot", 1);
    build(&scratch, "in/bo/bot", 2);
    scratch.run();
    scratch.install("in/ann/bot", "echo no such module >&2; exit 1");
    scratch.write("in/cy/notes.txt", "not ready");
    build(&scratch, "in/di/bot", 3);
    let run = scratch.agon("run cup.toml").exits(1).says("ann@1 stays current");
    run.says("no such module").says("cy has no version yet").prints("taken in: ann, cy");
    assert_eq!(current(&scratch), ["ann@1", "bo@1", "di@1"]);
    assert!(has_played(&scratch, "di@1"));
    assert!(scratch.read("results/cup/logs/ann~start.log").contains("no such module"));
    let standings = scratch.table("standings");
    assert!(standings.iter().any(|row| row["engine"] == "cy" && row["status"] == "no-start"));

    fs::remove_dir_all(scratch.path("in/cy")).unwrap();
    build(&scratch, "in/ann/bot", 4);
    assert!(!scratch.run().says("New: ann@2").out.contains("taken in"));
}

#[test]
fn a_mistyped_command_is_refused_at_its_line() {
    let run = league_of_ann().agon("run cup.toml").exits(2);
    run.says("there is no program `./ann`").says("cup.toml:9:");
}

#[test]
fn it_says_who_needs_a_stronger_opponent_and_who_has_reached_the_limit() {
    let event = format!("{}{}{}", head(), builtin("r1", "random"), builtin("r2", "random"));
    let strong = builtin("best", "search") + "time = \"3000 nodes\"\n";
    let scratch = Scratch::with_event(&(event.clone() + &strong));
    scratch.run().prints("best@1, having won every game").prints("a stronger opponent");
    assert_eq!(scratch.table("ratings")[0]["bound"], "floor");

    let scratch =
        Scratch::with_event(&event.replace("precision = 150", "precision = 5\npairs = 8"));
    scratch.run().prints("after the limit of 8 pairs");
    assert_eq!(scratch.journal().len(), 32);
}

#[test]
fn a_pairing_plays_each_opening_at_most_once() {
    let head = head().replace("precision = 150", "precision = 5");
    let engines = ["r1", "r2", "r3"].map(|name| builtin(name, "random")).concat();
    let scratch = Scratch::with_event(&format!("{head}openings.file = \"book.txt\"\n{engines}"));
    scratch.write("book.txt", scratch.agon("openings amazons-6 --count 12").exits(0).out);
    scratch.run().prints("having played all 12 openings");
    let games = scratch.table("games");
    let start = |game: &Row| game["moves"].split(' ').take(4).collect::<String>();
    let starts = games.iter().map(|game| (&game["white"], &game["black"], start(game)));
    assert_eq!((BTreeSet::from_iter(starts).len(), games.len()), (72, 72));
}

#[test]
fn an_anchor_is_its_players_first_version_and_errors_are_measured_from_it() {
    let scratch = league_of_ann();
    scratch.edit("cup.toml", "precision", "anchor = { ann = 1000 }\nprecision");
    for seed in 1..=2 {
        build(&scratch, "ann", seed);
        scratch.run();
    }
    let history = scratch.table("history");
    assert_eq!((&*history[0]["elo"], &*history[0]["error95"]), ("1000.00", "0.00"));
    assert!((1.0..=150.0).contains(&number(&history[1], "error95")));
    let list = rows(&scratch.read("results/ratings-amazons-6.csv"));
    assert!(list.iter().any(|row| row["engine"] == "ann@1" && row["elo"] == "1000.00"));
}
