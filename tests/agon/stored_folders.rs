//! Folders that earlier releases stored still open and resume.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use crate::support::*;

fn fixtures(name: &str) -> Vec<PathBuf> {
    let folders = fs::read_dir(repository("tests/fixtures").join(name)).unwrap();
    let folders = Vec::from_iter(folders.map(|entry| entry.unwrap().path()));
    assert!(!folders.is_empty());
    folders
}

/// A copy of the fixture `name` of format 2, as `cup.toml` with its results, and a reader of the
/// fixture's own files.
fn stored_event(name: &str) -> (Scratch, impl Fn(&str) -> String) {
    let (scratch, folder) = (Scratch::new(), repository("tests/fixtures/format-2").join(name));
    let read = move |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    scratch.write("results/cup/journal.jsonl", read("journal.jsonl"));
    scratch.write("cup.toml", read("cup.toml"));
    (scratch, read)
}

/// Checks that `table` has every row and column of the one that a release wrote. It may have more
/// columns, and a row for an engine that has withdrawn.
#[track_caller]
fn assert_extends(table: &str, released: &str) {
    let lines = Vec::from_iter(table.lines().filter(|line| !line.ends_with(",withdrawn")));
    assert_eq!(lines.len(), released.lines().count(), "{table}");
    for (line, released) in lines.into_iter().zip(released.lines()) {
        assert!(format!("{line},").starts_with(&format!("{released},")), "{line}\n{released}");
    }
}

#[test]
fn a_journal_of_each_format_still_gives_its_tables() {
    let scratch = Scratch::new();
    for folder in [fixtures("format-1"), fixtures("format-2")].concat() {
        for table in ["standings", "ratings"] {
            let printed = scratch.agon(&format!("{table} '{}' --csv", folder.display())).exits(0);
            let released = fs::read_to_string(folder.join(format!("{table}.csv"))).unwrap();
            assert_extends(&printed.out, &released);
        }
    }
    // A game without a result is in no table, and is kept all the same.
    let imported = repository("tests/fixtures/format-1/imported");
    let exported = scratch.agon(&format!("export '{}' --to pgn", imported.display()));
    exported.exits(0).prints("1. a4-c4/c9 j7-h7/h2 *");
}

/// Each fixture has the first lines of a journal of format 1, and the tables that its release gave
/// for the whole event.
#[test]
fn an_unfinished_event_of_format_1_ends_as_it_would_have() {
    for folder in fixtures("unfinished-1") {
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
        let (scratch, name) = (Scratch::new(), folder.file_name().unwrap().to_str().unwrap());
        let is_match = name.starts_with("match-");
        let out = format!("results/{}", if is_match { name } else { "cup" });
        scratch.write(&format!("{out}/journal.jsonl"), read("journal.jsonl"));
        let run = if is_match {
            scratch.write(&format!("{out}/event.toml"), read("event.toml"));
            let test = "match greedy random --time 120/move --elo1 200 --game";
            if name.contains("neutron") {
                // It was begun from random openings, which are no longer the default.
                scratch.agon(&format!("{test} neutron"))
            } else {
                let run = scratch.agon(&format!("{test} amazons-6"));
                run.says("this test adjudicates its games").prints("territory was not tested")
            }
        } else {
            scratch.write("cup.toml", read("cup.toml"));
            // The round robin was interrupted in a replay.
            let replay = if name == "round-robin" { "--replay cedar" } else { "" };
            scratch.agon(&format!("run cup.toml {replay}"))
        };
        run.exits(0).says("played before");
        assert!(scratch.read(&format!("{out}/journal.jsonl")).starts_with(&read("journal.jsonl")));
        assert_eq!(scratch.read(&format!("{out}/games.csv")), read("games.csv"), "{name}");
        assert_extends(&scratch.read(&format!("{out}/standings.csv")), &read("standings.csv"));
    }
}

/// The fixture's two builds of `ann` are scripts that run `agon engine`.
#[test]
#[cfg(unix)]
fn a_stored_league_goes_on_and_its_versions_still_play() {
    let (scratch, folder) = (Scratch::new(), repository("tests/fixtures/format-2/league"));
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    for inner in ["", "versions", "versions/files"] {
        for entry in fs::read_dir(folder.join(inner)).unwrap().map(Result::unwrap) {
            let name = format!("{inner}/{}", entry.file_name().display());
            if entry.path().is_file() {
                scratch.write(&format!("results/cup/{name}"), fs::read(entry.path()).unwrap());
            }
        }
    }
    scratch.write("cup.toml", read("cup.toml"));
    let programs = Path::new(AGON).parent().unwrap().display();
    let run_with = |random_moves: u8| {
        let script = format!("exec agon engine greedy --random-moves {random_moves}");
        scratch.install("ann", &script);
        let mut command = scratch.program(AGON);
        command.env("PATH", format!("{programs}:{}", env::var("PATH").unwrap()));
        Running::from(command.args(["run", "cup.toml"])).wait().exits(0)
    };

    run_with(70);
    assert_eq!(scratch.read("results/cup/journal.jsonl"), read("journal.jsonl"));
    assert_extends(&scratch.read("results/cup/history.csv"), &read("history.csv"));

    let stored = scratch.journal().len();
    run_with(60).says("New: ann@3");
    let games = scratch.journal().split_off(stored);
    assert!(games.iter().any(|game| game["white"] == "ann@2"));
    assert!(games.iter().all(|game| game["reason"] == "counted" || game["reason"] == "no-moves"));
}

/// The values are worked out from the games, so a change to the tuner would undo the stored test.
#[test]
fn a_stored_tuning_run_keeps_its_values_and_its_verdict() {
    let (scratch, read) = stored_event("tune");
    scratch.run().says("nothing is left").prints("Keep the tuned values");
    for name in ["journal.jsonl", "tune.csv"] {
        assert_eq!(scratch.read(&format!("results/cup/{name}")), read(name));
    }
}

/// The fixture has an absence, a late arrival, a default, a correction, and a ruling that was taken
/// back. Its third round is open.
#[test]
fn a_stored_club_event_goes_on() {
    let (scratch, read) = stored_event("club");
    assert_eq!(scratch.agon("pair cup.toml --all --csv").exits(0).out, read("rounds.csv"));
    assert_eq!(scratch.read("results/cup/journal.jsonl"), read("journal.jsonl"));
    scratch.agon("rule results/cup Di~Bo --undo").exits(0);
    assert!(scratch.read("results/cup/games.csv").contains("Di,Bo,1-0,2.5"));
}
