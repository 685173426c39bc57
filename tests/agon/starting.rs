//! Engines that do not start, and `agon check`.

use crate::support::*;

#[test]
fn an_engine_that_will_not_start_is_left_out_while_the_others_play() {
    for (habit, settings, complaint) in [
        (
            "fails-to-start",
            "",
            "exited with code 3; its standard error ends with `the weights are missing`",
        ),
        ("is-mute", "startup = 0.1", "did not send `ugiok` within 0.1 s"),
        ("is-never-ready", "startup = 0.3", "did not send"),
    ] {
        let scratch =
            Scratch::with_event(&format!("{PATIENT}{}{}{settings}", greedies(2), rogue(habit)));
        scratch
            .agon("run cup.toml")
            .exits(1)
            .says("rogue is left out")
            .says(complaint)
            .prints("Unplayed");
        assert_eq!(column(&scratch.table("games"), "id"), ["g1~g2~1", "g2~g1~1"]);
        assert!(scratch.table("standings").iter().any(|row| row["engine"] == "rogue"));
        assert!(scratch.read("results/cup/logs/rogue~start.log").contains("> ugi"));

        // With no finished game it may change freely.
        scratch.write("cup.toml", format!("{PATIENT}{}{}", greedies(2), rogue("is-sound")));
        scratch.run().says("4 games to play (2 played before)");
    }
}

#[test]
fn a_format_that_needs_every_engine_stops_and_says_so() {
    for (format, others) in [("swiss", 3), ("knockout", 3), ("sprt", 1)] {
        let engines = greedies(others) + &rogue("fails-to-start");
        let scratch = Scratch::with_event(&format!("{PATIENT}format = '{format}'\n{engines}"));
        scratch
            .agon("run cup.toml")
            .exits(1)
            .says(&format!("this {format} event cannot go on without rogue"));
        assert!(scratch.journal().iter().all(|game| game["round"] == 1));
    }
}

#[test]
fn an_option_that_is_not_offered_is_refused_before_any_game() {
    let engines = format!("{}{}options = {{ Hash = 64 }}", greedies(2), rogue("is-sound"));
    let scratch = Scratch::with_event(&format!("{PATIENT}{engines}"));
    scratch.agon("run cup.toml").exits(2).says("rogue has no option `Hash`; it offers Game");
    assert!(scratch.journal().is_empty());
    scratch.agon("check cup.toml").exits(1).prints("it offers Game");
}

#[test]
#[cfg(unix)]
fn a_uci_engine_without_the_game_is_refused_before_any_game() {
    let chess = "[[engine]]\nname = 'chess'\nprotocol = 'uci'\ncommand = 'sh chess.sh'\n";
    let scratch = Scratch::with_event(&format!("{PATIENT}{}{chess}", greedies(2)));
    let offer = "option name UCI_Variant type combo default chess var amazon var chess";
    scratch.write("chess.sh", format!("read greeting; echo {offer}; echo uciok; cat > /dev/null"));
    scratch.agon("run cup.toml").exits(2).says("chess does not play amazons-6");
    assert!(scratch.journal().is_empty());
}

#[test]
fn check_says_what_to_mend() {
    for (habit, settings, code, finding) in [
        ("is-sound", "", 0, "plays legal moves as black"),
        ("is-stubborn", "", 0, "does not exit when it is told to"),
        ("answers-twice", "", 0, "writes when it is not asked"),
        ("never-flushes", "startup = 1", 1, "must flush its output"),
        ("fails-to-start", "", 1, "the weights are missing"),
        ("exits", "", 1, "out of ideas"),
        ("is-illegal", "", 1, "as white, played"),
        ("is-late", "time = '1/move'", 1, "must watch its clock"),
    ] {
        let event = PATIENT.replace("120/move", "depth 1");
        let scratch =
            Scratch::with_event(&format!("{event}{}{}{settings}", greedies(1), rogue(habit)));
        scratch.agon("check cup.toml").exits(code).prints(finding);
        assert!(!scratch.path("results").exists() && scratch.processes().is_empty());
    }
}
