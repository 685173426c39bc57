//! Transcripts of agon's side of Botzone's dialect.

use agon_rules::GameName;

use super::notation::KEEP_RUNNING;
use crate::{dialect::tests::transcript::assert_transcript, protocol::Protocol, setup::Setup};

const MARKER: &str = KEEP_RUNNING;

/// The handshake's test move, up to the point where the bot answers.
const TEST_MOVE_REQUEST: &str = "
    start
    ! spawn
    > 1
    > -1 -1 -1 -1 -1 -1
    >
    >
    ! close input";

fn simple(transcript: &str) {
    let transcript = format!("{TEST_MOVE_REQUEST}\n< 2 0 2 5 5 5\n! c1-c6/f6\n{transcript}");
    assert_transcript(Protocol::Botzone, &Setup::new(GameName::AMAZONS_8), &transcript);
}

#[test]
fn each_new_process_is_sent_the_bots_data() {
    simple(
        "< debug
        < not for a game
        exit
        ! charge
        ! kill
        ! done
        new game
        ! done
        move c1-c6/f6
        ! spawn
        ! clock
        > 1
        > 2 0 2 5 5 5
        >
        >
        ! close input
        <
        < 5 7 5 6 1 6
        ! f8-f7/b7
        < 0 5 0 4 0 5
        < my data
        < for ever
        exit and ever
        ! charge
        ! kill
        ! done
        move c1-c6/f6 f8-f7/b7 f1-f4/d4
        ! spawn
        ! clock
        > 2
        > 2 0 2 5 5 5
        > 5 7 5 6 1 6
        > 5 0 5 3 3 3
        > my data
        > for ever
        > and ever
        ! close input
        ~ 7 5 6 4 6
        exit 7 5 6 4 6 1
        ! h6-g5/g2
        ! kill
        ! done
        new game
        ! done
        move
        ! spawn
        ! clock
        > 1
        > -1 -1 -1 -1 -1 -1
        >
        > for ever
        > and ever
        ! close input
        < -1 -1 -1 -1 -1 -1
        ! resign
        silence
        ! kill
        ! done",
    );
}

#[test]
fn a_bot_that_is_kept_running_is_sent_only_new_moves() {
    simple(&format!(
        "< {MARKER}
        ! charge
        ! kill
        ! done
        move c1-c6/f6 f8-f7/b7
        ! spawn
        ! clock
        > 2
        > -1 -1 -1 -1 -1 -1
        > 2 0 2 5 5 5
        > 5 7 5 6 1 6
        < 5 0 5 3 3 3
        ! f1-f4/d4
        ~ {MARKER}
        ! charge
        ! done
        move c1-c6/f6 f8-f7/b7 f1-f4/d4 h6-g5/g2
        ! clock
        > 7 5 6 4 6 1
        crash
        exit
        ! spawn
        > 3
        > -1 -1 -1 -1 -1 -1
        > 2 0 2 5 5 5
        > 5 7 5 6 1 6
        > 5 0 5 3 3 3
        > 7 5 6 4 6 1
        exit
        < 0 2 1 3 1 8
        ! unreadable 0 2 1 3 1 8
        < {MARKER}
        ! charge
        ! done
        new game
        ! kill
        ! done"
    ));
}

#[test]
fn an_answer_in_the_other_form_fails_the_trial_move() {
    let transcript = format!(
        "{TEST_MOVE_REQUEST}
        < {{}}
        ! fail answered `{{}}`, and not a trial move of six numbers"
    );
    assert_transcript(Protocol::Botzone, &Setup::new(GameName::AMAZONS_8), &transcript);
}

#[test]
fn the_json_form() {
    let none = r#"{"x0":-1,"x1":-1,"x2":-1,"y0":-1,"y1":-1,"y2":-1}"#;
    let c1c6f6 = r#"{"x0":2,"x1":2,"x2":5,"y0":0,"y1":5,"y2":5}"#;
    let f8f7b7 = r#"{"x0":5,"x1":5,"x2":1,"y0":7,"y1":6,"y2":6}"#;
    let f1f4d4 = r#"{"x0":5,"x1":5,"x2":3,"y0":0,"y1":3,"y2":3}"#;
    let h6g5g2 = r#"{"x0":7,"x1":6,"x2":6,"y0":5,"y1":4,"y2":1}"#;
    let transcript = format!(
        r#"start
        ! spawn
        > {{"data":"","globaldata":"","memory_limit":512,"requests":[{none}],"responses":[],"time_limit":1000}}
        ! close input
        < {{"response":{c1c6f6},"debug":{{"nodes":9}}}}
        ! c1-c6/f6
        < {MARKER}
        ! charge
        ! kill
        ! done
        move c1-c6/f6
        ! spawn
        ! clock
        > {{"data":"","globaldata":"","memory_limit":512,"requests":[{c1c6f6}],"responses":[],"time_limit":433}}
        < {{"response":{f8f7b7:?},"data":"a\nb","globaldata":[1]}}
        ! f8-f7/b7
        exit
        ! charge
        ! kill
        ! done
        move c1-c6/f6 f8-f7/b7 f1-f4/d4
        ! spawn
        ! clock
        > {{"data":"a\nb","globaldata":[1],"memory_limit":512,"requests":[{c1c6f6},{f1f4d4}],"responses":[{f8f7b7}],"time_limit":433}}
        < {{"response":{h6g5g2}}}
        ! h6-g5/g2
        < {MARKER}
        ! charge
        ! done
        move c1-c6/f6 f8-f7/b7 f1-f4/d4 h6-g5/g2 a3-b4/b6
        ! clock
        > {{"x0":0,"x1":1,"x2":1,"y0":2,"y1":3,"y2":5}}
        < {{"response":[1]}}
        ! unreadable {{"response":[1]}}"#
    );
    assert_transcript(Protocol::BotzoneJson, &Setup::new(GameName::AMAZONS_8), &transcript);
}
