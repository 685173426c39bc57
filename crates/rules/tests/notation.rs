//! Tests the spellings of a move, and the messages for bad text and illegal moves.

use agon_rules::{Game, GameName, IllegalMove, Position};

#[test]
fn every_spelling_gives_the_same_move() {
    let (amazons, neutron) = (GameName::AMAZONS.start(), GameName::NEUTRON.start());
    let cases = [
        (amazons, "d1-d7/g7", "d1-d7(g7) d1-d7-g7 d1-d7xg7 d1d7g7 d1d7(g7) d1d7,d7g7 d1d7pg7"),
        (amazons, "d1-d7/d1", "d1d7p d1d7,d7d1"),
        (amazons, "j10-a10/a1", "j10a10a1 j10a10,a10a1"),
        (neutron, "c3-a3,a1-a2", "c3-a3,a1-a2 c3a3,a1a2 c3a3a1a2"),
        (neutron, "a1-a4", "a1-a4 a1a4"),
    ];
    for (position, written, spellings) in cases {
        for text in spellings.split(' ').flat_map(|text| [text.to_owned(), text.to_uppercase()]) {
            assert_eq!(position.parse_move(&text).unwrap().to_string(), written, "{text}");
        }
    }
}

#[test]
fn malformed_moves_are_refused() {
    let texts = "d1-d7 d1-d7/ d1-d7(g7 d1-d7/g7) d1d7,d6g7 k1-d7/g7 d0-d7/g7 d1-d7/g11 d1-d7/é7 ";
    for text in texts.split(' ') {
        assert!(GameName::AMAZONS.start().parse_move(text).is_err(), "{text}");
    }
    for text in ["", "c3", "c3-a3,", "c3-a3,a1", "c3-a3,a1-a2,b1-b2"] {
        assert!(GameName::NEUTRON.start().parse_move(text).is_err(), "{text}");
    }
}

#[test]
fn an_illegal_move_says_why() {
    let amazons = "1q2q1/q4q/6/6/Q4Q/1Q2Q1 w";
    let (first, later) = ("ppppp/5/2N2/5/PPPPP w first", "ppppp/2P2/2N2/5/PP1PP b -");
    let cases = [
        (amazons, "b6-b4/b3", "there is no white amazon on b6"),
        (amazons, "a2-a6/b5", "the way from a2 to a6 is blocked at a5"),
        (amazons, "b1-b2/f2", "the way from b2 to f2 is blocked at f2"),
        (amazons, "b1-c3/c4", "b1 and c3 share no rank, file or diagonal"),
        (
            amazons,
            "b1-b2/b2",
            "a piece or an arrow must leave its square, but this one stays on b2",
        ),
        (amazons, "b1-b2/g7", "g7 is off the board"),
        ("q1****/******/******/******/******/Q***** w", "a1-a2/a1", "the game is over"),
        (first, "a1-a2", "the piece from a1 stopped short on a2: it must slide on to a4"),
        (first, "c3-a3,a1-a2", "the first turn is a soldier's move alone"),
        (first, "a5-a2", "there is no white soldier on a5"),
        (later, "a5-a2", "the turn must begin with the neutron, which is on c3"),
        (later, "c3-a3", "a soldier must move after the neutron"),
        (later, "c3-c1,a5-a2", "the neutron ends the game on c1, so no soldier moves after it"),
    ];
    for (position, text, reason) in cases {
        let mut position: Position = position.parse().unwrap();
        let error = position.try_play(position.parse_move(text).unwrap()).unwrap_err();
        assert_eq!(error.to_string(), reason);
    }
    let foreign = GameName::NEUTRON.start().legal_moves()[0];
    assert_eq!(GameName::AMAZONS.start().try_play(foreign), Err(IllegalMove::WrongGame));
}

#[test]
fn a_bad_position_says_why() {
    let cases = [
        (" ", "the position is empty"),
        ("startpos", "the board has 1 rank, which fits no game"),
        ("1q2q1/q4q/7/6/Q4Q/1Q2Q1 w", "rank 4 has 7 squares, but needs 6"),
        ("1q2q1/q4q/99999999999999999999999Q/6/Q4Q/1Q2Q1 w", "rank 4 has"),
        ("1q2q1/q4q/x5/6/Q4Q/1Q2Q1 w", "rank 4 has 'x', but amazons-6 takes only Q, q, *"),
        ("1q2q1/q4q/6/6/Q4Q/1Q2Q1", "the side to move, w or b"),
        ("6/6/6/6/Q4Q/1Q2Q1 w", "black has no piece"),
        ("1q2q1/q4q/6/6/Q4Q/1Q2Q1 w b1-b2/b3", "followed by \"b1-b2/b3\""),
        ("ppppp/5/1NN2/5/PPPPP w -", "needs one neutron (N), but has 2"),
        ("ppppp/5/2N2/5/PPPPP w", "`first` on the soldier-only turn"),
        ("ppppp/5/2N2/5/PPPPP b first", "the first turn is White's"),
    ];
    for (text, reason) in cases {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
    let error = Position::parse(GameName::AMAZONS, "6/6/6/6/6/6 w").unwrap_err();
    assert_eq!(error.to_string(), "the board has 6 ranks, but amazons is played on 10x10");
}

#[test]
fn a_position_may_have_stray_space_and_the_idle_fields_of_a_fen() {
    assert_eq!(" 1q2q1/q4q/6/6/Q4Q/1Q2Q1\tW - - 0 1\r\n".parse(), Ok(GameName::AMAZONS_6.start()));
}

#[test]
fn an_unknown_game_lists_the_known_ones() {
    let error = "chess".parse::<GameName>().unwrap_err().to_string();
    assert!(
        error.contains("amazons, amazons-8, amazons-6, neutron, neutron-7, coneutron, "),
        "{error}"
    );
}
