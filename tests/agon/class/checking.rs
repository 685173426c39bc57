//! `agon check` on one entry, on a bare command, and over a whole game.

use super::*;

/// A bot that crashes at its eighth request, which the short games do not reach.
fn tiring() -> String {
    SCRIPT.replace("; echo", "; n=$((n + 1)); test $n = 8 && exit 7; echo")
}

#[test]
fn a_fault_late_in_a_game_is_found_by_default() {
    let scratch = class("");
    scratch.edit("cup.toml", "amazons-6", "amazons");
    scratch.write("in/ann/bot", tiring());
    scratch.agon("check cup.toml --for 0").exits(0);
    let checked = scratch.agon("check cup.toml --for 100").exits(1);
    checked.prints("MEND  as white, at its move 7 of a game, in ").prints("exited with code 7");
}

#[test]
fn a_move_that_the_event_allows_is_no_fault_in_a_short_game() {
    let scratch = class("");
    scratch.write(
        "in/ann/bot",
        SCRIPT.replace("; echo", "; n=$((n + 1)); test $n = 2 && sleep 1.2; echo"),
    );
    scratch.agon("check cup.toml --for 0").exits(0);
}

#[test]
fn a_game_that_does_not_fit_is_cut_and_that_is_said() {
    let scratch = class("");
    scratch.write("in/ann/bot", SCRIPT.replace("; echo", "; sleep 0.05; echo"));
    scratch.agon("check cup.toml --for 0.06").exits(0).prints("in the 60 ms that the check allows");
}

#[test]
fn only_the_named_entry_or_the_given_hand_in_is_built_and_tried() {
    let scratch = class("");
    scratch.write("in/ann/bot", SCRIPT);
    scratch.write("in/bo/bot", "#!/bin/sh\nexit 1");
    let checked = scratch.agon("check cup.toml ann --games 2 --csv").exits(0);
    let findings = rows(&checked.out);
    assert!(findings.iter().all(|row| row["engine"] == "ann" && row["result"] == "ok"));
    let whole = findings.iter().filter(|row| row["finding"].starts_with("plays a whole game"));
    assert_eq!(whole.count(), 2);
    assert!(!scratch.path(".agon-builds/bo").exists());
    scratch.agon("check cup.toml an").exits(2).says("did you mean `ann`?");

    scratch.write("mine.zip", zip_of(&[("bot", SCRIPT)]));
    scratch
        .agon("check cup.toml --entry mine.zip")
        .exits(0)
        .prints("mine\n  ok    builds")
        .prints("at 120/move");
    scratch.agon("check cup.toml --entry nothing.zip").exits(2).says("there is no nothing.zip");
    assert!(!scratch.path("results").exists());
}

#[test]
fn a_bare_command_or_hand_in_needs_no_event_file() {
    let scratch = Scratch::new();
    let checked = scratch.agon(&format!("check '{}' --game amazons-6", rogue_program().display()));
    checked.exits(0).prints("speaks ugi").prints("It is ready.");
    let bot = format!("check \"'{AGON}' engine greedy --protocol botzone\"");
    scratch.agon(&bot).exits(0).prints("speaks botzone").prints("plays a whole game");
    scratch
        .agon(&format!("{bot} --protocol botzone-json"))
        .exits(1)
        .prints("answers in botzone instead");
    scratch.agon("check ./nothing").exits(2).says("there is no program `./nothing`");
    scratch.agon("check python3 bot.py").exits(2).says("put a command and its arguments in quotes");
    if has_sandbox() {
        scratch.write("mine.zip", zip_of(&[("bot", SCRIPT)]));
        scratch.agon("check mine.zip --game neutron").exits(0).prints("speaks json");
        assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
    }
}

#[test]
fn a_trial_move_is_labelled_and_a_late_one_names_startup() {
    let scratch = crate::dialects::KEPT_BOT.scratch("is-mute", "startup = '0.1s'");
    let late = "did not send a trial move of six numbers within 0.1 s, which `startup` allows";
    scratch.agon("run cup.toml").exits(1).says(late);

    let scratch = crate::dialects::KEPT_BOT.scratch("is-illegal", "");
    scratch.run();
    let log = scratch.read("results/cup/logs/g1~rogue~1.log");
    let (trial, game) = log.split_once("Black # the end of the trial move").unwrap();
    assert!(trial.contains("Black # a trial move, which is part of no game"));
    assert!(trial.contains("Black > -1 -1 -1 -1 -1 -1") && game.contains("Black < "), "{log}");
}
