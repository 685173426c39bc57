//! An organiser's day: submissions, a resubmission, a withdrawal and disputed games.

use std::fs;

use crate::support::*;

fn submit(scratch: &Scratch, student: &str, builtin: &str) {
    let line = format!("exec '{AGON}' engine {builtin} --seed {}", student.len());
    scratch.install(&format!("submissions/{student}/bot"), &line);
}

fn class() -> Scratch {
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}[[engine]]\neach = 'submissions/*'\ncommand = './bot'\n"
    ));
    for (student, builtin) in [("ash", "greedy"), ("birch", "random"), ("银杏 tree", "greedy")] {
        submit(&scratch, student, builtin);
    }
    scratch.write("submissions/notes.txt", "not a folder");
    scratch.run().says("6 games to play");
    scratch
}

#[test]
#[cfg(unix)]
fn a_broken_submission_holds_up_no_other() {
    let scratch = class();
    scratch.write("submissions/empty/readme.txt", "I forgot the program");
    scratch.write("submissions/unmarked/bot", "#!/bin/sh\n");
    submit(&scratch, "late", "random");
    scratch.agon("run cup.toml").exits(1).says("empty is left out").says("chmod +x");
    assert_eq!(scratch.table("games").len(), 12);
}

#[test]
fn a_resubmission_replays_its_own_games_and_erases_none() {
    let scratch = class();
    submit(&scratch, "birch", "greedy");
    scratch
        .agon("run cup.toml")
        .exits(2)
        .says(&format!("birch: the file bot{SCRIPT_ENDING} changed"))
        .says("--replay birch");
    scratch.agon("run cup.toml --replay brich").exits(2).says("did you mean `birch`?");
    scratch
        .agon("run cup.toml --replay birch")
        .exits(0)
        .says("4 games to play")
        .prints("games of birch are replayed");
    assert_eq!((scratch.table("games").len(), scratch.journal().len()), (6, 10));

    let replayed = scratch.tables();
    scratch.agon("run cup.toml --fresh").exits(0);
    assert_eq!(scratch.tables(), replayed);
}

#[test]
fn an_interrupted_replay_goes_on_with_the_same_command() {
    let scratch = class();
    scratch.agon("run cup.toml --replay ash").exits(0);
    let journal = scratch.read("results/cup/journal.jsonl");
    scratch
        .write("results/cup/journal.jsonl", &journal[..=journal.trim_end().rfind('\n').unwrap()]);
    scratch.agon("run cup.toml --replay ash").exits(0).says("1 game to play");
}

#[test]
fn a_replay_of_several_engines_goes_on_wherever_it_was_interrupted() {
    for settings in ["", "format = 'swiss'\nrounds = 3"] {
        let scratch = Scratch::with_event(&format!("{PATIENT}{settings}\n{}", greedies(4)));
        let (command, path) = ("run cup.toml --replay g1 --replay g4", "results/cup/journal.jsonl");
        scratch.run();
        scratch.agon(command).exits(0);
        let (whole, games) = (scratch.read(path), scratch.journal().len());
        let lines = Vec::from_iter(whole.split_inclusive('\n'));
        let last_ruling = lines.iter().rposition(|line| line.contains("replay_engine")).unwrap();
        for kept in last_ruling + 1..lines.len() {
            scratch.write(path, lines[..kept].concat());
            scratch.agon(command).exits(0).says("none of its games is set aside");
            assert_eq!(scratch.journal().len(), games, "{settings}: {kept} lines");
        }
    }
}

#[test]
fn a_finished_replay_does_not_stand_in_the_way_of_the_next() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(3)));
    scratch.run();
    scratch.agon("run cup.toml --replay g1").exits(0).says("4 games to play");
    scratch.agon("rule results/cup g2~g3 --replay --note x").exits(0);
    scratch.agon("run cup.toml --replay g1").exits(0).says("5 games to play");
}

#[test]
fn the_remedy_for_a_replay_is_a_command_that_works() {
    let scratch = class();
    submit(&scratch, "ash", "random");
    submit(&scratch, "birch", "greedy");
    scratch.agon("run cup.toml --replay ash").exits(2).says("with --replay ash --replay birch");
    scratch.write(
        "cup.toml",
        scratch.read("cup.toml") + "[[engine]]\nname = 'ash'\nwithdrawn = true\n",
    );
    scratch.agon("run cup.toml --replay ash").exits(2).says("ash has withdrawn");
}

#[test]
fn every_command_finds_a_game_as_rule_does() {
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}pairs = 10\n{}{}",
        builtin("Zoë B", "random"),
        greedies(1)
    ));
    scratch.run();
    scratch.agon("run cup.toml --out results/other").exits(0);
    scratch
        .agon("rule results/other 'Zoe\u{308} B~g1~1' --replay --note x")
        .exits(0)
        .prints("g1~1 is");
    for command in ["show", "analyse --nodes 1"] {
        for source in ["results/cup", "results"] {
            scratch.agon(&format!("{command} {source} 'Zoe\u{308} B~g1~1'")).exits(0).prints("g1");
        }
        scratch.agon(&format!("{command} results/other 'B~g1~1'")).exits(2).says("has no game");
        scratch.agon(&format!("{command} results 'B~g1~2'")).exits(2).says("one event's folder");
    }
}

#[test]
fn an_imported_game_cannot_be_replayed_and_is_kept() {
    let scratch = Scratch::new();
    scratch.write("game.txt", "White: a\nBlack: b\n1. d1-d7/g7\n1-0\n");
    scratch.agon("import game.txt --out club").exits(0);
    let journal = scratch.read("club/journal.jsonl");
    scratch.agon("rule club a~b --replay --note x").exits(2).says("--void");
    assert_eq!(scratch.read("club/journal.jsonl"), journal);
}

#[test]
fn a_withdrawn_engine_counts_in_no_table_and_can_come_back() {
    let scratch = class();
    let (event, tables) = (scratch.read("cup.toml"), scratch.tables());
    scratch.write("cup.toml", format!("{event}[[engine]]\nname = 'birch'\nwithdrawn = true\n"));
    fs::rename(scratch.path("submissions/birch"), scratch.path("away")).unwrap();
    scratch.run().says("nothing is left").prints("Withdrawn: birch");
    let row = "3,birch,0,0,0,0,0,0,0,0,0,0,0,withdrawn\n";
    assert!(scratch.tables()[1].ends_with(row));
    assert!(scratch.tables().iter().all(|table| !table.replace(row, "").contains("birch")));
    assert!(!scratch.read("results/ratings-amazons-6.csv").contains("birch"));

    fs::rename(scratch.path("away"), scratch.path("submissions/birch")).unwrap();
    scratch.write("cup.toml", event);
    scratch.run().says("nothing is left");
    assert_eq!(scratch.tables(), tables);
}

#[test]
fn a_withdrawal_that_fits_no_folder_is_questioned() {
    let scratch = class();
    let event = scratch.read("cup.toml") + "[[engine]]\nname = 'Ash'\nwithdrawn = true\n";
    scratch.write("cup.toml", event);
    scratch.run().says("no folder has that name").says("`ash`, which plays");
}

#[test]
fn one_submission_can_be_a_hero_or_have_a_version() {
    let scratch = class();
    let event = format!("format = 'gauntlet'\n{}", scratch.read("cup.toml"));
    scratch.write("cup.toml", event + "[[engine]]\nname = 'ash'\nhero = true\nversion = '2'\n");
    scratch.agon("run cup.toml --fresh").exits(0).says("4 games to play").prints("ash@2");
}

#[test]
fn a_submission_whose_files_cannot_be_listed_still_has_its_program_watched() {
    let scratch = class();
    scratch.edit("cup.toml", "command =", "files = 'weights'\ncommand =");
    scratch.run().says("ash: no file fits this").says("nothing is left");
    submit(&scratch, "ash", "random");
    scratch
        .agon("run cup.toml")
        .exits(2)
        .says(&format!("ash: the file bot{SCRIPT_ENDING} changed"));
}

#[test]
#[cfg(unix)]
fn check_names_the_slip_in_a_scripts_first_line() {
    let scratch = class();
    scratch.write("submissions/ash/bot", "#!/bin/sh\r\nexit\r\n");
    scratch.write("submissions/birch/bot", "print(1)\n");
    scratch.agon("check cup.toml").exits(1).prints("Windows line ends").prints("no `#!` line");
}

#[test]
fn a_ruling_overrules_voids_or_replays_one_game() {
    let scratch = class();
    let tables = scratch.tables();
    let game = || scratch.table("games").into_iter().find(|row| row["id"] == "ash~birch~1");

    let ruled =
        scratch.agon("rule results/cup ash~birch~1 --result 0-1 --note 'copied code'").exits(0);
    ruled.prints("Ruling: ash~birch~1 is scored 0-1: copied code");
    assert_eq!(
        game().map(|row| ["result", "reason", "score"].map(|name| row[name].clone())).unwrap(),
        ["0-1", "ruling", ""]
    );
    assert_eq!(scratch.read("results/ratings-amazons-6.csv"), scratch.tables()[2]);

    scratch.agon("rule results/cup ash~b --void --note unsure").exits(0);
    scratch.run().says("nothing is left");
    assert_eq!(game(), None);

    scratch
        .agon("rule results/cup ash~birch~1 --replay --note again")
        .exits(0)
        .says("run it again");
    scratch.run().says("1 game to play");
    assert_eq!((scratch.tables(), scratch.journal().len()), (tables, 7));
    let standings = scratch.agon("standings results/cup").exits(0).prints("copied code");
    standings.prints("Ruling, no longer in force: ash~birch~1 is void: unsure");
    scratch.agon("rule results/cup '银杏 tree~ash~1' --void --note x").exits(0);
    assert_eq!(scratch.table("games").len(), 5);

    scratch.agon("rule results/cup ash --void --note x").exits(2).says("fits 4 games");
    scratch.agon("rule results/cup oak --void --note x").exits(2).says("has no game `oak`");
    scratch.agon("rule results/none ash --void --note x").exits(2).says("not an event's folder");
}

/// Even root cannot read `/proc/self/mem` from its start.
#[cfg(target_os = "linux")]
#[test]
fn a_submission_with_an_unreadable_file_is_still_known_by_its_program() {
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}[[engine]]\neach = 'submissions/*'\ncommand = './bot /proc/self/mem'\n"
    ));
    submit(&scratch, "ash", "greedy");
    submit(&scratch, "birch", "greedy");
    scratch.run().says("cannot read /proc/self/mem");
    submit(&scratch, "ash", "random");
    scratch.agon("run cup.toml").exits(2).says("--replay ash");
}
