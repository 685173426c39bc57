//! Meetings of one game between engines, and events that people and engines share.

use std::process::Stdio;

use super::club;
use crate::{play::typing, support::*};

/// A round robin whose first round is Ann - g2 and Bo - g1, and whose second has g2 - g1.
fn mixed(time: &str) -> Scratch {
    let engines = greedies(2).replace("builtin", "time = '120/move'\nbuiltin");
    let scratch = club(&format!("time = '{time}'\nstartup = '120s'"), "['Ann', 'Bo']");
    scratch.append(&engines);
    scratch
}

#[test]
fn engines_may_meet_in_one_game_or_in_three() {
    for (keys, games) in [
        ("games = 1", 10),
        ("games = 3", 30),
        ("games = 1\nformat = 'swiss'", 6),
        ("games = 1\nformat = 'knockout'", 4),
    ] {
        let scratch = Scratch::with_event(&format!("{PATIENT}{keys}\n{}", greedies(5)));
        scratch.run().says(&format!("{games} games"));
        assert_eq!(scratch.table("games").len(), games, "{keys}");
        scratch.run().says("nothing is left to play");
    }
}

#[test]
fn a_late_engine_adds_only_its_own_single_games() {
    let scratch = Scratch::with_event(&format!("{PATIENT}games = 1\n{}", greedies(4)));
    scratch.run();
    scratch.append(&builtin("late", "greedy"));
    scratch.run();
    assert_eq!(scratch.journal().len(), 10);
    scratch.agon("pair cup.toml").exits(2).says("no rounds to draw");
    scratch.edit("cup.toml", "games = 1", "games = 3");
    scratch.agon("run cup.toml").exits(2).says("a meeting's games was 1, and is now 3");
}

#[test]
fn a_run_plays_the_engines_games_and_says_what_it_waits_for() {
    let scratch = mixed("120/move");
    scratch
        .run()
        .says("Round 1 waits for 2 results between a person and an engine: Ann - g2, Bo - g1");
    scratch.agon("play cup.toml").exits(2).says("--name");
    scratch.agon("play cup.toml --name ann --color black").exits(2).says("leave out --color");
    typing(&scratch, "play cup.toml --name ann", "quit\n").exits(0).says("still waits");
    let played =
        typing(&scratch, "play cup.toml --name ann", "hint\na2-a3/a2\nundo\nresign\n").exits(0);
    assert_eq!(played.out.matches("has no hints").count(), 2);
    played.prints("1 white 2:00> ").says("waits for 1 result");
    typing(&scratch, "play amazons-6 --event cup.toml --against g1 --name bo", "resign\n").exits(0);
    scratch.agon("play cup.toml --name bo").exits(2).says("Round 1 is complete");

    scratch.sheet("");
    scratch.result("g1 g2 1-0").exits(2).says("both engines");
    scratch.run().says("1 game to play").says("Round 2 waits for 1 result: Ann - Bo");
    let games = scratch.cells("games", &["id", "reason", "turns"]);
    assert!(games.starts_with("Ann~g2~r1~1:resign:2 Bo~g1~r1~1:resign:0 g2~g1~r2~1:"), "{games}");
    assert!(!scratch.path("results/play-amazons-6").exists());
}

#[test]
fn a_person_who_does_not_move_loses_on_time() {
    let scratch = mixed("10ms/move");
    scratch.sheet("");
    let mut command = scratch.program(AGON);
    let mut running =
        Running::from(command.args(["play", "cup.toml", "--name", "Ann"]).stdin(Stdio::piped()));
    let _keyboard = running.child().stdin.take();
    running.wait().exits(0).prints("You ran out of time");
    assert_eq!(scratch.cells("games", &["id", "result", "reason"]), "Ann~g2~r1~1:0-1:time");
}
