//! The standings of entries that did not play, and of games that have no score.

use crate::support::*;

fn summary(table: &[Row]) -> Vec<String> {
    let cells =
        |row: &Row| ["rank", "engine", "games", "unplayed", "status"].map(|it| row[it].clone());
    table.iter().map(|row| cells(row).join(" ")).collect()
}

#[test]
fn an_entry_that_never_started_is_last_until_it_is_mended() {
    let engines = greedies(1) + &builtin("loser", "random") + &builtin("gone", "random");
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}{engines}withdrawn = true\n[[engine]]\neach = 'in/*'\ncommand = './bot'\n"
    ));
    scratch.write("in/broken/bot", format!("#!/bin/sh\nexec '{AGON}' engine greedy\n"));
    scratch.agon("run cup.toml").exits(1).prints("no-start");
    let expected =
        ["1 g1 2 2 ok", "2 loser 2 2 ok", "3 broken 0 4 no-start", "4 gone 0 0 withdrawn"];
    assert_eq!(summary(&scratch.table("standings")), expected);
    scratch.agon("merge results/cup --out results/copy").exits(1);
    for source in ["results/copy", "results"] {
        assert_eq!(
            summary(&rows(&scratch.agon(&format!("standings {source} --csv")).out)),
            expected
        );
    }

    scratch.install("in/broken/bot", &format!("exec '{AGON}' engine greedy"));
    scratch.run();
    assert_eq!(column(&scratch.table("standings"), "status"), ["ok", "ok", "ok", "withdrawn"]);
    assert_eq!(column(&scratch.table("standings"), "unplayed"), ["0"; 4]);
}

#[test]
#[cfg(unix)]
fn a_bye_does_not_lift_an_entry_that_never_started() {
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}format = 'knockout'\n[[engine]]\nname = 'seed'\ncommand = 'false'\n{}",
        greedies(2)
    ));
    scratch.agon("run cup.toml").exits(1);
    assert_eq!(summary(&scratch.table("standings"))[2], "3 seed 0 2 no-start");
}

#[test]
fn the_games_of_another_shard_are_not_unplayed() {
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = 3\n{}", greedies(2)));
    for (shard, unplayed) in [(1, "4"), (2, "2"), (3, "0")] {
        scratch.agon(&format!("run cup.toml --shard {shard}/3")).exits(0);
        let table = rows(&scratch.agon("standings results/cup.shards --csv").exits(0).out);
        assert_eq!(column(&table, "unplayed"), [unplayed; 2]);
    }
}

#[test]
fn a_place_that_rests_on_a_blank_score_is_named() {
    let scratch = Scratch::new();
    for (games, place) in [
        ("top,quit,1-0,,time\ntop,tried,1-0,20.5,", Some("quit above tried")),
        ("blank,low,1-0,,\nnarrow,low,1-0,3.5,", Some("blank above narrow")),
        ("top,quit,1-0,,time\ntop,tried,1-0,3.5,", None),
        ("top,quit,1-0,,time\ntop,tried,1-0,20.5,\ntried,quit,1-0,1.5,", None),
        ("top,quit,1-0,,\ntop,tried,1-0,,", None),
    ] {
        scratch.write("r.csv", format!("white,black,result,score,reason\n{games}\n"));
        let [text, csv] =
            ["", "--csv"].map(|it| scratch.agon(&format!("standings r.csv {it}")).exits(0));
        for said in [text.out, csv.err] {
            let note = said.split_once("and that put ").map(|(_, rest)| rest.trim_end().to_owned());
            assert_eq!(note, place.map(|place| format!("{place}. Fill in the blank scores.")));
        }
    }
}

#[test]
fn a_forfeit_that_outranks_heavy_losses_is_named_and_the_remedy_works() {
    let engines = greedies(1) + "hero = true" + &builtin("tried", "random") + &rogue("exits");
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}format = 'gauntlet'\nforfeit_score = 1.5\n{engines}"
    ));
    scratch.run().prints("put rogue above tried").prints("set `score_cap = 1.5`");
    scratch.agon("report results/cup").exits(0);
    assert!(scratch.read("results/cup/report.html").contains("put rogue above tried"));
    scratch.edit("cup.toml", "format", "score_cap = 1.5\nformat");
    assert!(!scratch.run().out.contains("above"));
    assert_eq!(column(&scratch.table("standings"), "rank"), ["1", "2", "2"]);
}

#[test]
fn a_knockout_match_that_rests_on_a_blank_score_is_named_and_stays_decided() {
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}format = 'knockout'\nforfeit_score = 99\n{}{}",
        greedies(1),
        builtin("r", "random")
    ));
    scratch.run();
    let ruled = scratch.agon("rule results/cup r~g1 --result 1-0 --note x").exits(0);
    ruled.prints("Final: r beats g1 1-1, on the score").prints("counts as `forfeit_score` (99)");
    let (event, journal) = (scratch.read("cup.toml"), scratch.read("results/cup/journal.jsonl"));
    for (new, key) in [
        ("forfeit_score = 0.5", "`forfeit_score` was 99"),
        ("score_cap = 0.5", "`score_cap` was not set"),
    ] {
        scratch.write("cup.toml", event.replace("forfeit_score = 99", new));
        scratch
            .agon("run cup.toml")
            .exits(2)
            .says(key)
            .says("undoing \"in round 1, r beats g1 1-1\"");
        assert_eq!(scratch.read("results/cup/journal.jsonl"), journal);
    }
    scratch.write("cup.toml", event.replace("99", "98"));
    scratch.run().prints("Final: r beats g1");
}
