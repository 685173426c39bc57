//! Rulings, withdrawals and changed settings in a league.

use super::*;

/// A league in which `ann` has two versions and `bo` has one.
fn played_league() -> Scratch {
    let scratch = league_of_folders();
    build(&scratch, "in/ann/bot", 1);
    build(&scratch, "in/bo/bot", 2);
    scratch.run();
    build(&scratch, "in/ann/bot", 3);
    scratch.run();
    scratch
}

fn games_of(scratch: &Scratch, version: &str) -> usize {
    let history = scratch.table("history");
    history.iter().find(|row| row["engine"] == version).unwrap()["games"].parse().unwrap()
}

#[test]
fn rulings_and_replays_apply_to_a_league() {
    let scratch = played_league();
    let (games, before) = (scratch.table("games"), games_of(&scratch, "bo@1"));
    let of_bo = Vec::from_iter(games.iter().filter(|game| game["white"] == "bo@1"));
    let rule = |game: &Row, action: &str| {
        scratch.agon(&format!("rule results/cup {} {action} --note why", game["id"])).exits(0)
    };
    rule(of_bo[0], "--void").prints("is void: why").prints("Rating");
    rule(of_bo[1], "--replay").says("run it again");
    assert_eq!(games_of(&scratch, "bo@1"), before - 2);
    scratch.run();
    let ids = Vec::from_iter(scratch.table("games").into_iter().map(|game| game["id"].clone()));
    assert!(!ids.contains(&of_bo[0]["id"]) && ids.contains(&of_bo[1]["id"]));

    let (stored, of_ann) = (scratch.journal().len(), games_of(&scratch, "ann@2"));
    scratch.agon("run cup.toml --replay ann").exits(0).prints("the games of ann@2 are replayed");
    assert!(scratch.journal().len() >= stored + of_ann);
}

#[test]
fn a_player_or_one_version_withdraws_and_comes_back() {
    let scratch = played_league();
    let event = scratch.read("cup.toml");
    let withdraw = |name: &str| {
        let table = format!("[[engine]]\nname = \"{name}\"\nwithdrawn = true\n");
        scratch.write("cup.toml", event.clone() + &table);
        scratch.run()
    };
    withdraw("ann").prints("Withdrawn: ann@1").prints("Withdrawn: ann@2");
    assert_eq!((current(&scratch), scratch.table("games").len()), (vec!["bo@1".into()], 0));
    withdraw("ann@1");
    assert_eq!(current(&scratch), ["bo@1", "ann@2"]);
    assert_eq!(games_of(&scratch, "ann@1"), 0);
    withdraw("ann@2");
    assert_eq!(current(&scratch), ["ann@1", "bo@1"]);
    withdraw("ann@7").says("`ann@7` is withdrawn, but the league has no version");
    assert_eq!(current(&scratch), ["bo@1", "ann@2"]);
    assert_eq!(scratch.table("games").len(), scratch.journal().len());
}

#[test]
fn another_players_withdrawal_does_not_move_zero() {
    let scratch = played_league();
    scratch.write("cup.toml", scratch.read("cup.toml") + &greedies(2));
    scratch.run().prints("ann@1 is rated 0");
    scratch
        .write("cup.toml", scratch.read("cup.toml") + "[[engine]]\nname = 'bo'\nwithdrawn = true");
    scratch.run().prints("ann@1 is rated 0");
}

#[test]
fn other_limits_make_new_versions_and_other_conditions_are_refused() {
    let scratch = played_league();
    scratch.edit("cup.toml", "120/move", "130/move");
    scratch.run().says("New: ann@3, bo@2");
    let event = scratch.read("cup.toml");
    scratch.write("cup.toml", format!("seed = 2\n{event}"));
    scratch.agon("run cup.toml").exits(2).says("the seed was 1");
    scratch.write("cup.toml", event.replace("format = \"league\"\nprecision = 150\n", ""));
    scratch.agon("run cup.toml").exits(2).says("the format was league");
    scratch.write("cup.toml", event);
    scratch.agon("run cup.toml --shard 1/2").exits(2).says("cannot be split");
    scratch.agon("merge results/cup --out joined").exits(2).says("holds a league");
}
