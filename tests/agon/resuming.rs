//! The same command after any interruption or change plays exactly what is missing, or refuses.

use std::fs;

use crate::support::*;

const JOURNAL: &str = "results/cup/journal.jsonl";

#[test]
fn a_killed_run_ends_with_the_same_tables_in_every_format_at_any_concurrency() {
    for (settings, engines) in [
        ("pairs = 6", greedies(5)),
        ("format = 'gauntlet'\npairs = 15", greedies(4) + "hero = true"),
        ("format = 'swiss'\nrounds = 5\npairs = 3", greedies(7)),
        ("format = 'knockout'\npairs = 8", greedies(6)),
        ("format = 'sprt'\nsprt = { elo1 = 60 }", greedies(2)),
    ] {
        let event = format!("{PATIENT}{settings}\n{engines}");
        let [calm, troubled] = [(); 2].map(|()| Scratch::with_event(&event));
        calm.agon("run cup.toml --concurrency 1").exits(0);

        let games = calm.table("games").len();
        for (kills, concurrency) in (1..).zip([3, 1, 2]) {
            let mut run = troubled.start(&format!("run cup.toml --concurrency {concurrency}"));
            wait_until("games are played", || troubled.journal().len() >= games * kills / 5);
            run.signal(Signal::KILL);
            run.wait();
            wait_until("no process is left", || troubled.processes().is_empty());
        }
        troubled.agon("run cup.toml --concurrency 4").exits(0);
        assert_eq!(troubled.tables(), calm.tables(), "{settings}");
        let mut ids: Vec<String> =
            troubled.journal().iter().map(|game| game["id"].to_string()).collect();
        ids.sort();
        assert!(ids.windows(2).all(|two| two[0] != two[1]), "a game was played twice");
    }
}

#[test]
fn a_new_engine_or_more_pairs_bring_only_the_new_games() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(3)));
    scratch.run().says("6 games to play");
    scratch.run().says("nothing is left to play").says("--fresh");
    let before = scratch.read(JOURNAL);

    scratch.edit("cup.toml", "[[engine]]", &format!("{}[[engine]]", builtin("new", "random")));
    scratch.run().says("6 games to play (6 played before)");
    scratch.edit("cup.toml", "game", "pairs = 2\ngame");
    scratch.run().says("12 games to play (12 played before)");
    assert!(scratch.read(JOURNAL).starts_with(&before));

    let at_once = Scratch::with_event(&scratch.read("cup.toml"));
    at_once.run();
    assert_eq!(scratch.tables(), at_once.tables());
}

/// A finished event with an engine that has a program, a data file and an option.
fn with_own_engine() -> Scratch {
    let mine =
        "[[engine]]\nname = 'mine'\ncommand = './bot net.bin'\noptions = { Game = 'amazons-6' }\n";
    let scratch = Scratch::with_event(&format!("{PATIENT}seed = 1\n{mine}{}", greedies(2)));
    scratch.install("bot", &format!("exec '{AGON}' engine random"));
    scratch.write("net.bin", "weights");
    scratch.run();
    scratch
}

#[test]
#[cfg(unix)]
fn a_change_that_makes_games_incomparable_is_refused_with_the_ways_on() {
    let scratch = with_own_engine();
    let journal = scratch.read(JOURNAL);
    for (file, old, new, complaint) in [
        (
            "cup.toml",
            "\"amazons-6\"",
            "'amazons-8'",
            "the game was amazons-6, and is now amazons-8",
        ),
        ("cup.toml", "120/move", "121/move", "g1: the time was 120/move, and is now 121/move"),
        ("cup.toml", "seed = 1", "seed = 2", "the seed was 1, and is now 2"),
        ("cup.toml", "seed = 1", "openings.random_turns = 3", "is now random_turns = 3"),
        ("cup.toml", "seed = 1", "adjudicate = false", "`adjudicate` was true"),
        ("cup.toml", "seed = 1", "format = 'swiss'", "the format was round-robin"),
        (
            "cup.toml",
            "{ Game = 'amazons-6' }",
            "{}",
            "the option Game was amazons-6, and is now not set",
        ),
        ("cup.toml", "net.bin'", "net.bin --fast'", "--replay mine"),
        ("cup.toml", "\"greedy\"", "'random'", "g1: the build was greedy/"),
        ("cup.toml", "\"g2\"", "'g3'", "g2 is gone"),
        ("net.bin", "weights", "better", "mine: the file net.bin changed"),
        ("bot", "random", "greedy", "mine: the file bot changed"),
    ] {
        let kept = scratch.read(file);
        scratch.edit(file, old, new);
        scratch.agon("run cup.toml").exits(2).says(complaint).says("--fresh");
        scratch.write(file, kept);
    }
    scratch.run().says("nothing is left to play");
    assert_eq!(scratch.read(JOURNAL), journal);
}

#[test]
fn moving_the_folder_or_changing_the_tie_breaks_is_no_obstacle() {
    let (here, there) = (with_own_engine(), Scratch::new());
    for name in ["cup.toml", &format!("bot{SCRIPT_ENDING}"), "net.bin", "results"] {
        fs::rename(here.path(name), there.path(name)).unwrap();
    }
    there.edit("cup.toml", "seed = 1", "tiebreaks = ['wins']\npairs = 2");
    there.run().says("6 games to play (6 played before)");
}

#[test]
fn fresh_moves_the_old_folder_aside_whole() {
    let scratch = with_own_engine();
    let journal = scratch.read(JOURNAL);
    scratch.edit("cup.toml", "seed = 1", "seed = 2");
    scratch.agon("run cup.toml --fresh").exits(0).says("6 games to play,");
    let folders = fs::read_dir(scratch.path("results")).unwrap().map(|entry| entry.unwrap().path());
    let aside: Vec<_> =
        folders.filter(|path| path.to_string_lossy().contains("cup.set-aside-")).collect();
    assert_eq!(fs::read_to_string(aside[0].join("journal.jsonl")).unwrap(), journal);
}

#[test]
fn a_torn_last_line_is_set_aside_and_its_game_played_again() {
    let scratch = with_own_engine();
    let (journal, tables) = (scratch.read(JOURNAL), scratch.tables());
    for tail in ["", "\0\0\0\0", "\n"] {
        scratch.write(JOURNAL, format!("{}{tail}", &journal[..journal.len() - 100]));
        scratch.agon("standings results/cup").exits(0);
        scratch.run().says("was torn").says("1 game to play");
        assert_eq!(scratch.tables(), tables);
    }
    assert!(scratch.read("results/cup/journal.torn").starts_with(r#"{"type":"game""#));
}

#[test]
fn a_journal_that_an_editor_saved_is_still_whole() {
    let scratch = with_own_engine();
    scratch.write(
        JOURNAL,
        format!("\u{feff}{}", scratch.read(JOURNAL).trim_end().replace('\n', "\r\n")),
    );
    scratch.edit("cup.toml", "seed = 1", "pairs = 2");
    scratch.run().says("6 games to play (6 played before)");
    assert_eq!(scratch.table("games").len(), 12);
}

#[test]
fn damage_elsewhere_is_refused_with_its_line_and_the_remedy_works() {
    let scratch = with_own_engine();
    let (journal, tables) = (scratch.read(JOURNAL), scratch.tables());
    let third = journal.lines().nth(2).unwrap();
    for damaged in [&third[..50], "\0\0\0", &third.replace("\"result\":\"", "\"result\":\"x")] {
        scratch.write(JOURNAL, journal.replace(third, damaged));
        scratch
            .agon("run cup.toml")
            .exits(2)
            .says("journal.jsonl:3: this line is damaged")
            .says("delete the line");
        assert_eq!(scratch.read(JOURNAL), journal.replace(third, damaged));
    }
    scratch.write(JOURNAL, journal.replace(&format!("{third}\n"), ""));
    scratch.run().says("1 game to play");
    assert_eq!(scratch.tables(), tables);

    // A slip in or after a whole line is no tear, even on the last one.
    for end in ["},\n", ",}\n"] {
        scratch.write(JOURNAL, format!("{}{end}", journal.strip_suffix("}\n").unwrap()));
        for command in ["run cup.toml", "standings results/cup"] {
            scratch.agon(command).exits(2).says("journal.jsonl:7: this line is damaged");
        }
    }

    scratch.write(JOURNAL, &journal);
    scratch.edit(JOURNAL, "\"format\":1", "\"format\":99");
    scratch.agon("run cup.toml").exits(2).says("upgrade agon");
}

#[test]
fn fewer_pairs_than_were_played_are_warned_of() {
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = 3\n{}", greedies(2)));
    scratch.run();
    scratch.edit("cup.toml", "pairs = 3", "pairs = 1");
    scratch.run().says("still count 4 stored games past the new `pairs`");
}
