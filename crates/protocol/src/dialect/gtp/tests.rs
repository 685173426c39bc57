//! Transcripts of agon's side of GTP.

use agon_rules::GameName;

use crate::{dialect::tests::transcript::assert_transcript, protocol::Protocol, setup::Setup};

#[test]
fn a_turn_is_three_steps_on_a_board_upside_down() {
    let transcript = "
        start
        ! spawn
        > boardsize 10
        < ===== a banner =====
        < =
        ! done
        new game
        > clear_board
        <
        < =
        ! done
        move d1-d7/g7
        ! clock
        > play b D10
        > play w D4
        > play b G4
        > time_settings 0 0.180 1
        > genmove w
        < =
        < =
        < =
        < ? unknown command
        < = G1
        > genmove b
        <
        < = e3
        > genmove w
        < = J7
        ! g10-e8/i4
        ! done
        move d1-d7/g7 g10-e8/i4 j4-h6/i7
        ! clock
        > play b K7
        > play w H5
        > play b J4
        > genmove w
        < =
        < =
        < =
        < = A4
        > genmove b
        < = pass
        ! resign
        ! done
        quit
        > quit
        ! done";
    assert_transcript(Protocol::Gtp, &Setup::new(GameName::AMAZONS), transcript);
}

#[test]
fn a_smaller_board_has_its_own_top() {
    let transcript = "
        move c1-c6/f6
        ! clock
        > play b C8
        > play w C3
        > play b F3
        > time_settings 0 0.180 1
        > genmove w
        < =
        < =
        < =
        < =
        < = J1
        ! unreadable J1
        ! done";
    assert_transcript(Protocol::Gtp, &Setup::new(GameName::AMAZONS_8), transcript);
}

#[test]
fn a_refused_size_is_passed_on() {
    let transcript = "
        start
        ! spawn
        > boardsize 10
        < ? unacceptable size
        ! refuse answered `boardsize 10` with `? unacceptable size`; use a build for that size, \
          or another game";
    assert_transcript(Protocol::Gtp, &Setup::new(GameName::AMAZONS), transcript);
}
