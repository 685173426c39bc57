//! `agon run --watch`, and runs that are killed while entries change.

use std::collections::BTreeSet;

use super::*;

/// Returns once the tables name `version` as current, which they do when the league is idle.
fn wait_for_table(scratch: &Scratch, version: &str) {
    let path = scratch.path("results/cup/history.csv");
    wait_until("the tables are written", || {
        path.exists() && current(scratch).iter().any(|name| name == version)
    });
}

#[test]
fn a_watched_league_takes_in_new_changed_and_broken_entries() {
    let scratch = league_of_folders();
    let mut run = scratch.start("run cup.toml --watch");
    wait_until("it is idle", || scratch.path("results/cup/history.csv").exists());
    build(&scratch, "in/ann/bot", 1);
    build(&scratch, "in/bo/bot", 2);
    wait_until("they have played", || has_played(&scratch, "bo@1"));

    scratch.install("in/ann/bot", "exit 1");
    wait_until("it has failed", || scratch.path("results/cup/logs/ann~start.log").exists());
    build(&scratch, "in/ann/bot", 3);
    wait_for_table(&scratch, "ann@2");
    scratch.write("cup.toml", scratch.read("cup.toml") + &builtin("r", "random"));
    wait_for_table(&scratch, "r@1");

    run.signal(Signal::INT);
    run.wait().exits(130).says("ann@1 stays current").says("Watching the entries");
    let ratings = scratch.table("ratings");
    assert_eq!(ratings.len(), 3);
    assert!(ratings.iter().all(|row| row["error95"].parse::<f64>().unwrap() <= 150.0));
    wait_until("no process is left", || scratch.processes().is_empty());
}

#[test]
fn only_a_league_can_be_watched() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    scratch.agon("run cup.toml --watch").exits(2).says("only a league");
}

#[test]
fn twenty_kills_while_entries_change_lose_nothing_and_mix_no_builds() {
    let scratch = league_of_folders();
    scratch.edit("cup.toml", "precision = 150", "precision = 1");
    let entry = |seed: u64| format!("in/p{}/bot", seed % 3);
    let seeds = Vec::from_iter(0..23);
    (0..3).for_each(|seed| build(&scratch, &entry(seed), seed));
    let journal = scratch.path("results/cup/journal.jsonl");
    let mut stored = String::new();
    for &seed in &seeds[3..] {
        let (mut run, games) = (scratch.start("run cup.toml --watch"), scratch.journal().len());
        wait_until("it plays", || scratch.journal().len() > games);
        let versions = lines(&scratch, "versions").len();
        let kept = || fs::read_dir(scratch.path("results/cup/versions/files")).unwrap().count();
        let files = kept();
        build(&scratch, &entry(seed), seed);
        // The kill comes before the build is seen, as it is kept, or once it is a version.
        match seed % 3 {
            0 => {}
            1 => wait_until("it is copied", || kept() > files),
            _ => wait_until("it is a version", || lines(&scratch, "versions").len() > versions),
        }
        run.signal(Signal::KILL);
        assert_eq!(run.wait().code, cfg!(windows).then_some(1));
        wait_until("no process is left", || scratch.processes().is_empty());
        let now = fs::read_to_string(&journal).unwrap();
        assert!(now.starts_with(&stored));
        stored = now[..now.rfind('\n').unwrap()].into();
    }
    scratch.edit("cup.toml", "precision = 1", "precision = 150");
    scratch.run();

    let history = scratch.table("history");
    assert_eq!(history.len(), seeds.len());
    for (name, seed) in seeds_played(&scratch, &seeds) {
        assert_eq!(name, format!("p{}@{}", seed % 3, seed / 3 + 1));
    }
    let ids = BTreeSet::from_iter(scratch.journal().iter().map(|game| game["id"].to_string()));
    let pairs = lines(&scratch, "pair").len();
    assert_eq!([ids.len(), scratch.journal().len(), scratch.table("games").len()], [2 * pairs; 3]);
}
