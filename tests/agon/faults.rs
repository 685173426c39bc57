//! What each of an engine's faults costs it. None stalls or ends the run.

use crate::support::*;

/// Plays a pair of games between a sound engine and the rogue, which has `settings` of its own.
fn play(habit: &str, settings: &str) -> Scratch {
    let scratch =
        Scratch::with_event(&format!("{PATIENT}{}{}{settings}", greedies(1), rogue(habit)));
    scratch.run();
    assert!(scratch.processes().is_empty());
    scratch
}

#[track_caller]
fn loses(habit: &str, settings: &str, reason: &str, logged: &str) {
    let scratch = play(habit, settings);
    let games = scratch.table("games");
    assert_eq!(column(&games, "reason"), [reason; 2]);
    assert_eq!(column(&games, "result"), ["1-0", "0-1"]);
    assert_eq!(column(&games, "score"), [""; 2]);
    assert_eq!(column(&scratch.table("standings"), "forfeits"), ["0", "2"]);
    for id in column(&games, "id") {
        let log = scratch.read(&format!("results/cup/logs/{id}.log"));
        assert!(
            log.contains(logged),
            "`{logged}` is not in:\n{}",
            &log[..log.floor_char_boundary(3000)]
        );
        assert!(log.len() < 3 << 20 && !log.contains('\x1b'));
    }
}

#[track_caller]
fn costs_nothing(habit: &str, settings: &str) {
    assert_eq!(play(habit, settings).tables(), play("is-sound", "").tables());
}

const HURRIED: &str = "time = \"200ms/move\"\n";
const SMALL: &str = "memory = \"100MiB\"\n";

macro_rules! cases {
    ($($(#[$only:meta])? $name:ident: $check:expr;)*) => {
        $($(#[$only])? #[test] fn $name() { $check })*
    };
}

cases! {
    never_answering_go: loses("hangs", HURRIED, "time", "did not send `bestmove` within 0.25 s");
    hanging_under_a_node_limit: loses("hangs", "time = \"9 nodes\"\nwall_limit = 0.2", "time", "go nodes 9");
    running_out_of_clock: loses("hangs", "time = \"0.1+0.1\"", "time", "within 0.15 s");
    not_reading: loses("stops-reading", HURRIED, "time", "go movetime 200");
    #[cfg(unix)]
    stopping_itself: loses("stops-itself", HURRIED, "time", "did not send");
    answering_late: loses("is-late", HURRIED, "time", "did not send");
    lateness_comes_before_legality: loses("is-late-and-illegal", HURRIED, "time", "did not send");
    endless_info: loses("floods", HURRIED, "time", "did not send");
    an_endless_line: loses("floods-one-line", HURRIED, "time", "did not send");
    endless_errors: loses("floods-errors", HURRIED, "time", "did not send");

    exiting: loses("exits", "", "crash", "out of ideas");
    exiting_under_a_node_limit: loses("exits", "time = \"9 nodes\"", "crash", "exited with code 3");
    being_killed: loses("is-killed", "", "crash", KILLED);
    closing_output: loses("closes-output", "", "crash", "closed its output");
    closing_input: loses("closes-input", "", "crash", "closed its input");
    #[cfg(not(target_os = "macos"))]
    dying_while_a_daemon_holds_the_pipes: loses("leaves-a-daemon", "", "crash", "exited with code 3");
    #[cfg(target_os = "linux")]
    killing_its_keeper: loses("kills-its-keeper", "", "crash", "lost its keeper");

    an_illegal_move: loses("is-illegal", "", "illegal", "rogue played");
    no_move_at_all: loses("talks-nonsense", "", "illegal", "which is not a move");

    too_much_memory: loses("hogs", SMALL, "memory", "may use 100 MiB");
    too_much_memory_in_a_daemon: loses("has-a-hog", SMALL, "memory", "may use 100 MiB");

    reserving_addresses: costs_nothing("reserves-addresses", SMALL);
    exiting_between_games: costs_nothing("exits-between-games", "");
    two_failed_starts: costs_nothing("fails-to-start-twice", "");
    answering_twice: costs_nothing("answers-twice", "");
    answering_before_go_and_out_of_turn: costs_nothing("answers-unasked", "");
    megabytes_of_chatter: costs_nothing("chatters", "");
    closing_standard_error: costs_nothing("closes-errors", "");
    crlf: costs_nothing("ends-lines-with-crlf", "");
    banners_bad_bytes_escapes_and_decoys: costs_nothing("is-noisy", "");
    a_move_in_pieces: costs_nothing("stammers", "");
    ignoring_quit_and_sigterm: costs_nothing("is-stubborn", "");
    #[cfg(unix)]
    stopping_its_keeper: costs_nothing("stops-its-keeper", "");
}

#[test]
fn resigning_loses_but_is_no_forfeit() {
    let scratch = play("resigns", "");
    assert_eq!(column(&scratch.table("games"), "reason"), ["resign"; 2]);
    let standings = scratch.table("standings");
    assert_eq!(column(&standings, "forfeits"), ["0", "0"]);
    assert_eq!(column(&standings, "score"), ["21", "-21"]);
}
