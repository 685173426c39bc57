//! `agon show`.

use crate::support::*;

/// An event with one imported game, `g1~g2~1`, that has no times.
fn with_game(game: &str, opening: &str, moves: &str) -> Scratch {
    let scratch = Scratch::with_event(&(PATIENT.replace("amazons-6", game) + &greedies(2)));
    scratch.run();
    let journal = scratch.read("results/cup/journal.jsonl");
    let line = serde_json::json!({
        "type": "game", "white": "g1", "black": "g2", "pair": 1, "result": "0-1",
        "reason": "reported", "opening": opening, "moves": moves,
    });
    scratch.write(
        "results/cup/journal.jsonl",
        format!("{}\n{line}\n", journal.lines().next().unwrap()),
    );
    scratch
}

#[test]
fn a_board_has_its_last_move_its_territories_and_the_count() {
    let scratch = with_game("amazons-6", "1*1***/*Q****/******/******/******/q4* b", "a1-b1/a1");
    let expected = "\
g1 (White) against g2 (Black): 0-1
g2 wins, as the record reports
Turn 1 of 1: g2 played a1-b1/a1

 6  !  *  !  *  *  *
 5  *  Q  *  *  *  *
 4  *  *  *  *  *  *
 3  *  *  *  *  *  *
 2  *  *  *  *  *  *
 1 <*>[q] -  -  -  *
    a  b  c  d  e  f

White holds 2 squares (+); a defective territory of 2 (!) gives 1 move.
Black holds 3 squares (-).
Count: White 1 move, Black 3 moves; score -2.5.
1*1***/*Q****/******/******/******/*q3* w
";
    let shown = scratch.agon("show results/cup g2~1").exits(0).out;
    assert_eq!(shown.replace(" \n", "\n"), expected);
}

#[test]
fn any_turn_can_be_shown() {
    let scratch = with_game("neutron", "ppppp/5/2N2/5/PPPPP w first", "a1-a4 c3-a3,e5-e2");
    let show = |turn: &str| scratch.agon(&format!("show results g1 {turn}"));
    show("").prints(" 3 [N] . (.) .  . \n 2  .  .  .  . [p]");
    show("--turn 0").prints("Turn 0 of 2\n").prints("ppppp/5/2N2/5/PPPPP w first");
    show("--turn -1").prints("Turn 1 of 2: g1 played a1-a4");
    for turn in ["--turn 3", "--turn -3"] {
        show(turn).exits(2).says("has 2 turns; give a --turn from 0 to 2");
    }
}

#[test]
fn an_id_must_fit_one_game() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    scratch.run();
    scratch.agon("show results/cup g1").exits(2).says("fits 2 games");
    scratch.agon("show results/cup g3").exits(2).says("has no game `g3`");
    scratch.agon("show results/cup/games.csv g1").exits(2).says("no moves");
    scratch.agon("run cup.toml --out results/again").exits(0);
    scratch.agon("show results g1~g2").exits(2).says("give one event's folder");
}

#[test]
fn a_game_that_does_not_replay_is_named_and_spoils_no_report() {
    let scratch = with_game("neutron", "ppppp/5/2N2/5/PPPPP w first", "a1-a2");
    let cause = "journal.jsonl: game g1~g2~1 does not replay, at a1-a2";
    scratch.agon("show results/cup g1").exits(2).says(cause);
    scratch.agon("report results/cup").exits(0).says(cause);
}
