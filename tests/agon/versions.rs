//! Who is who in a list of ratings over several events, and what that list warns of.

use std::fs;

use crate::support::*;

/// Runs an event called `name` of `engines`, with a seed of its own.
fn play(scratch: &Scratch, name: &str, engines: &str) -> Finished {
    let seed = name.bytes().map(u32::from).sum::<u32>();
    scratch.write(
        "cup.toml",
        format!("{PATIENT}name = '{name}'\nseed = {seed}\npairs = 2\n{engines}"),
    );
    scratch.run()
}

/// Each row's name and its value in `column`, in the order of the names.
fn listed(scratch: &Scratch, arguments: &str, column: &str) -> Vec<String> {
    let table = rows(&scratch.agon(&format!("{arguments} --csv")).exits(0).out);
    let mut all =
        Vec::from_iter(table.iter().map(|row| format!("{} {}", row["engine"], row[column])));
    all.sort();
    all
}

fn with_bo(ann: &str, more: &str) -> String {
    builtin("ann", ann) + more + &builtin("bo", "random")
}

#[test]
fn two_builds_under_one_name_are_numbered_and_the_bare_name_is_the_latest() {
    let scratch = Scratch::new();
    assert!(
        !play(&scratch, "mon", &format!("anchor.ann = 100\n{}", with_bo("random", "")))
            .err
            .contains("warning")
    );
    play(&scratch, "tue", &with_bo("greedy", "")).says("ann@1 first in mon, ann@2 first in tue");
    play(&scratch, "wed", &with_bo("random", ""));
    assert_eq!(listed(&scratch, "ratings results", "games"), ["ann@1 8", "ann@2 4", "bo 12"]);
    assert_eq!(
        listed(&scratch, "ratings results/wed results/tue results/mon", "games")[0],
        "ann@1 8"
    );
    assert_eq!(listed(&scratch, "standings results", "games"), ["ann 12", "bo 12"]);
    assert_eq!(
        scratch.agon("ratings results --csv").out,
        scratch.read("results/ratings-amazons-6.csv")
    );

    assert_eq!(listed(&scratch, "ratings results", "elo")[0], "ann@1 100.00");
    assert_eq!(listed(&scratch, "ratings results --anchor ann=7", "elo")[1], "ann@2 7.00");
    assert_eq!(listed(&scratch, "ratings results --anchor ann@1=7", "elo")[0], "ann@1 7.00");

    play(&scratch, "thu", &with_bo("greedy", "time = '99/move'"))
        .says("ann@3 first in thu at 99/move");
    scratch.write("club.csv", "white,black,result\nann@2,bo,1-0\n");
    let with_table = listed(&scratch, "ratings results club.csv", "games");
    assert_eq!(with_table, ["ann@1 8", "ann@2 1", "ann@3 4", "ann@4 4", "bo 17"]);
}

#[test]
fn a_version_names_a_build_but_neither_splits_nor_joins_builds() {
    let scratch = Scratch::new();
    play(&scratch, "mon", &with_bo("random", "version = 'a'"));
    play(&scratch, "tue", &with_bo("random", "version = 'b'")).says("games of version a");
    play(&scratch, "wed", &with_bo("greedy", "version = 'b'"));
    assert_eq!(listed(&scratch, "ratings results", "games"), ["ann@b 8", "ann@b.2 4", "bo 12"]);
    assert_eq!(listed(&scratch, "ratings results --anchor ann@a=7", "elo")[0], "ann@b 7.00");
}

#[test]
#[cfg(unix)]
fn a_chain_of_matches_is_one_group_whatever_its_files_were_called() {
    let scratch = Scratch::new();
    let build = |name: &str, seed: u32| {
        scratch.write(name, format!("exec {AGON} engine random --seed {seed}"))
    };
    let test = |sides: &str| {
        scratch.agon(&format!("match {sides} --game amazons-6 --time 120/move --pairs 2")).exits(0)
    };
    build("new.sh", 1);
    test("'sh new.sh' random");
    for seed in [2, 3] {
        fs::rename(scratch.path("new.sh"), scratch.path("old.sh")).unwrap();
        build("new.sh", seed);
        test("'sh new.sh' 'sh old.sh'").prints("candidate");
    }
    let groups = listed(&scratch, "ratings results", "group");
    assert_eq!((groups.len(), &*groups[0]), (4, "random 1"));
    assert!(
        groups[1..].iter().all(|row| row.starts_with("sh new.sh@") && row.ends_with(" 1")),
        "{groups:?}"
    );
    assert_eq!(
        listed(&scratch, "standings results", "games"),
        listed(&scratch, "ratings results", "games")
    );

    // Once an event names the latest build, its matches count for that player.
    play(
        &scratch,
        "mon",
        &format!("[[engine]]\nname = 'mine'\ncommand = 'sh new.sh'{}", greedies(1)),
    );
    assert_eq!(listed(&scratch, "ratings results", "games")[..2], ["g1 4", "mine 8"]);
    assert_eq!(listed(&scratch, "ratings results --anchor candidate=7", "elo")[1], "mine 7.00");
}

#[test]
fn repeated_games_are_warned_of_across_events_and_files() {
    let scratch = Scratch::new();
    play(&scratch, "ab", &greedies(2));
    assert!(!play(&scratch, "other", &greedies(2)).err.contains("repeated"));
    let repeated = "4 games repeated a game of another event";
    play(&scratch, "ba", &greedies(2)).says(repeated);
    scratch.agon("ratings results").exits(0).says(repeated);
    assert_eq!(scratch.agon("ratings results/ab results/ab results/other").exits(0).err, "");
    for sources in ["results/ab results/ab/games.csv", "results/ab/games.csv results/ba/games.csv"]
    {
        scratch.agon(&format!("ratings {sources}")).exits(0).says("1 file repeat those of another");
    }
    play(&scratch, "plain", &format!("openings.random_turns = 0\n{}", greedies(2)));
    scratch.agon("ratings results/plain").exits(0).says("2 games repeated an earlier one");
}

#[test]
fn unrated_events_are_named_and_can_be_left_out() {
    let scratch = Scratch::new();
    play(&scratch, "cup", &greedies(2));
    play(&scratch, "friendly", &format!("rated = false\n{}", greedies(3)));
    let all = scratch.agon("ratings results").exits(0).prints("g3");
    all.says("1 event with `rated = false`: friendly; `agon ratings --rated-only`");
    scratch.agon("match greedy random --game neutron --time 120/move --pairs 1").exits(0);
    let rated = scratch.agon("ratings results --rated-only --csv").exits(0);
    assert_eq!((rated.out, rated.err), (scratch.tables()[2].clone(), String::new()));
}

#[test]
fn the_note_on_a_bound_is_true_of_an_engine_that_won_and_lost() {
    let scratch = Scratch::new();
    scratch.write("r.csv", "white,black,result\na,b,1-0\nb,c,1-0\nc,d,1/2-1/2\n");
    let list = scratch.agon("ratings r.csv").exits(0).prints("b       ≥");
    let notes = Vec::from_iter(list.out.lines().skip(5));
    assert_eq!(
        notes,
        [
            "≥ marks a lower limit: the player lost no point to those that they are measured against."
        ]
    );
}

/// A damaged line in a journal that keeps its length and its time shows whether it is read again.
#[test]
fn a_run_reads_no_other_journal_that_is_unchanged() {
    let scratch = Scratch::new();
    play(&scratch, "mon", &greedies(2));
    play(&scratch, "friendly", &format!("rated = false\n{}", greedies(2)));
    let damage = |event: &str, keeps_time: bool| {
        let name = format!("results/{event}/journal.jsonl");
        let modified = fs::metadata(scratch.path(&name)).unwrap().modified().unwrap();
        scratch.edit(&name, "\"result\"", "\"RESULT\"");
        let file = fs::File::options().append(true).open(scratch.path(&name)).unwrap();
        file.set_modified(if keeps_time { modified } else { std::time::UNIX_EPOCH }).unwrap();
    };
    damage("mon", true);
    damage("friendly", true);
    assert!(!play(&scratch, "tue", &greedies(2)).err.contains("warning"));
    assert_eq!(column(&rows(&scratch.read("results/ratings-amazons-6.csv")), "games"), ["8", "8"]);

    damage("mon", false);
    let quick = scratch.agon("match greedy random --game amazons-6 --time 120/move --pairs 1");
    assert!(!quick.exits(0).err.contains("warning"));
    scratch.run().says("lacks an event: results/mon/journal.jsonl:2");

    let (list, cache) =
        (scratch.read("results/ratings-amazons-6.csv"), "results/tue/journal.cache");
    let whole = fs::read(scratch.path(cache)).unwrap();
    for length in [0, 300, whole.len() - 1] {
        scratch.write(cache, &whole[..length]);
        scratch.run();
        assert_eq!(scratch.read("results/ratings-amazons-6.csv"), list);
    }
}

#[test]
fn an_event_that_stops_being_rated_leaves_the_list() {
    for change in ["", "--fresh"] {
        let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
        scratch.run();
        scratch.edit("cup.toml", "game", "rated = false\ngame");
        scratch.agon(&format!("run cup.toml {change}")).exits(0);
        assert!(rows(&scratch.read("results/ratings-amazons-6.csv")).is_empty());
    }
}

#[test]
fn an_older_copy_of_a_folder_undoes_nothing_in_the_tables_of_both() {
    for backup in ["results/a-backup", "results/z-backup"] {
        let scratch = Scratch::with_event(&format!("{PATIENT}format = 'swiss'\n{}", greedies(5)));
        scratch.run();
        scratch
            .write(&format!("{backup}/journal.jsonl"), scratch.read("results/cup/journal.jsonl"));
        scratch.edit("cup.toml", "\"greedy\"", "'random'");
        scratch.write("cup.toml", scratch.read("cup.toml") + "withdrawn = true\n");
        scratch.agon("run cup.toml --replay g1").exits(0);
        let games = scratch.table("games");
        let mut kept = column(&games, "id").into_iter().filter(|id| !id.contains("g1"));
        for ruling in ["--void", "--result 1/2-1/2"] {
            scratch
                .agon(&format!("rule results/cup {} {ruling} --note x", kept.next().unwrap()))
                .exits(0);
        }
        assert_eq!(scratch.agon("standings results --csv").exits(0).out, scratch.tables()[1]);
        assert_eq!(scratch.read("results/ratings-amazons-6.csv"), scratch.tables()[2]);
    }
}

#[test]
fn standings_over_several_events_keep_byes_and_say_whose_rules_they_use() {
    let scratch = Scratch::new();
    let swiss = format!("format = 'swiss'\nrounds = 1\n{}", greedies(3));
    play(&scratch, "mon", &swiss);
    play(&scratch, "tue", &swiss);
    assert_eq!(listed(&scratch, "standings results", "points")[2], "g3 8");
    assert!(!scratch.agon("standings results").out.contains("differ"));
    play(&scratch, "wed", &format!("score_cap = 3\n{swiss}"));
    scratch.agon("standings results").exits(0).prints("scored here as in the latest, wed.");
}
