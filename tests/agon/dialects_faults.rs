//! An engine's faults cost it the same in every dialect.

use std::time::Duration;

use crate::{
    dialects::{BRIEF_BOT, KEPT_BOT, SPEECHES, Speech},
    support::*,
};

type Scope = fn(&Speech) -> bool;

const ALL: Scope = |_| true;
const BOTZONE: Scope = |speech| speech.protocol.starts_with("botzone");
/// These take the first line for the move, so there noise is an illegal move.
const FIRST_LINE: Scope = |speech| BOTZONE(speech) || speech.protocol == "json";
const ANY_LINE: Scope = |speech| !FIRST_LINE(speech);
const LASTING: Scope = |speech| !speech.lives_for_one_turn;
/// In GTP a second answer cannot be told from the next step's.
const ONE_ANSWER: Scope = |speech| speech.protocol != "gtp";
const CAN_RESIGN: Scope = |speech| speech.protocol != "sau";

fn play(speech: Speech, habit: &str, settings: &str) -> Scratch {
    let scratch = speech.scratch(habit, settings);
    scratch.run();
    assert!(scratch.processes().is_empty(), "{speech:?}");
    scratch
}

#[track_caller]
fn loses(scope: Scope, habit: &str, settings: &str, reason: &str, detail: &str) {
    for speech in SPEECHES.into_iter().filter(scope) {
        let scratch = play(speech, habit, settings);
        let games = scratch.table("games");
        assert_eq!(column(&games, "reason"), [reason; 2], "{speech:?}");
        assert_eq!(column(&games, "result"), ["1-0", "0-1"], "{speech:?}");
        for id in column(&games, "id").into_iter().filter(|_| reason != "resign") {
            let log = scratch.read(&format!("results/cup/logs/{id}.log"));
            assert!(log.contains(detail), "{speech:?}: {}", &log[..log.floor_char_boundary(3000)]);
        }
    }
}

#[track_caller]
fn costs_nothing(scope: Scope, habit: &str, settings: &str) {
    for speech in SPEECHES.into_iter().filter(scope) {
        assert_eq!(play(speech, habit, settings).tables(), speech.sound_tables(), "{speech:?}");
    }
}

const HURRIED: &str = "time = '100ms/move'\n";
const SMALL: &str = "memory = '100MiB'\n";
const CPU: &str = "clock = 'cpu'\ntime = '100ms/move'\nwall_limit = 120\n";

macro_rules! cases {
    ($($(#[$only:meta])? $name:ident: $check:expr;)*) => {
        $($(#[$only])? #[test] fn $name() { $check })*
    };
}

cases! {
    never_answering: loses(ALL, "hangs", HURRIED, "time", "did not send");
    running_out_of_clock: loses(ALL, "hangs", "time = '0.05+0.05'", "time", "did not send");
    not_reading: loses(LASTING, "stops-reading", HURRIED, "time", "did not send");
    #[cfg(unix)]
    stopping_itself: loses(ALL, "stops-itself", HURRIED, "time", "did not send");
    lateness_comes_before_legality: loses(ALL, "is-late-and-illegal", HURRIED, "time", "did not send");
    endless_lines: loses(ANY_LINE, "floods", HURRIED, "time", "did not send");
    endless_lines_in_place_of_a_move: loses(FIRST_LINE, "floods", "", "illegal", "is not a move");
    an_endless_line: loses(ALL, "floods-one-line", HURRIED, "time", "did not send");
    endless_errors: loses(ALL, "floods-errors", HURRIED, "time", "did not send");

    exiting: loses(ALL, "exits", "", "crash", "out of ideas");
    being_killed: loses(ALL, "is-killed", "", "crash", KILLED);
    closing_output: loses(ALL, "closes-output", "", "crash", "closed its output");
    closing_input: loses(LASTING, "closes-input", "", "crash", "closed its input");
    #[cfg(not(target_os = "macos"))]
    dying_while_a_daemon_holds_the_pipes: loses(ALL, "leaves-a-daemon", "", "crash", "exited with code 3");
    #[cfg(target_os = "linux")]
    killing_its_keeper: loses(ALL, "kills-its-keeper", "", "crash", "lost its keeper");

    an_illegal_move: loses(ALL, "is-illegal", "", "illegal", "rogue played");
    no_move_at_all: loses(ALL, "talks-nonsense", "", "illegal", "which is not a move");
    resigning: loses(CAN_RESIGN, "resigns", "", "resign", "");

    too_much_memory: loses(ALL, "hogs", SMALL, "memory", "may use 100 MiB");
    too_much_memory_in_a_daemon: loses(ALL, "has-a-hog", SMALL, "memory", "may use 100 MiB");

    exiting_between_games: costs_nothing(ALL, "exits-between-games", "");
    two_failed_starts: costs_nothing(ALL, "fails-to-start-twice", "");
    answering_twice: costs_nothing(ONE_ANSWER, "answers-twice", "");
    closing_standard_error: costs_nothing(ALL, "closes-errors", "");
    crlf: costs_nothing(ALL, "ends-lines-with-crlf", "");
    banners_bad_bytes_escapes_and_decoys: costs_nothing(ANY_LINE, "is-noisy", "");
    a_move_in_pieces: costs_nothing(ALL, "stammers", "");
    ignoring_quit_and_sigterm: costs_nothing(LASTING, "is-stubborn", "");

    processor_time_of_a_daemon: loses(ALL, "has-a-burner", CPU, "time", "of processor time");
    processor_time_of_ended_children: loses(ALL, "has-brief-toilers", CPU, "time", "of processor time");
    the_wall_limit_behind_processor_time: loses(ALL, "hangs", &CPU.replace("120", "0.2"), "time", "did not send");
}

/// The times of the rogue's moves as Black, who is first to move after the opening.
fn times(scratch: &Scratch) -> Vec<Duration> {
    let game = scratch.journal().into_iter().find(|game| game["black"] == "rogue").unwrap();
    let micros = game["micros"].as_array().unwrap().iter().step_by(2);
    micros.map(|micros| Duration::from_micros(micros.as_u64().unwrap())).collect()
}

#[test]
fn a_sleeper_is_charged_no_processor_time() {
    let scratch = play(KEPT_BOT, "naps", &CPU.replace("100ms", "300ms"));
    assert_eq!(scratch.tables(), KEPT_BOT.sound_tables());
}

#[test]
fn processor_time_is_charged_even_if_the_process_has_exited() {
    for speech in [KEPT_BOT, BRIEF_BOT] {
        let times = times(&play(speech, "toils", "clock = 'cpu'"));
        assert!(times.len() > 2 && times.iter().all(|time| time.as_millis() >= 10), "{times:?}");
    }
}

#[test]
fn a_bot_is_charged_until_it_asks_to_stay() {
    let times = times(&play(KEPT_BOT, "dawdles-after-moving", ""));
    assert!(times.len() > 2 && times.iter().all(|time| time.as_millis() >= 10), "{times:?}");
}

#[test]
fn a_bots_first_move_has_twice_the_time() {
    loses(BOTZONE, "hangs", HURRIED, "time", "within 0.25 s");
}
