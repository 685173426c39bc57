//! Every file type gives the same game, however it was saved.

use agon_rules::GameName;
use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};
use serde_json::json;

use super::{MOVES, *};

const BOARD: &str = "---*--*--- ---------- ---------- *--------* ---------- \
                     ---------- O--------O ---------- ---------- ---O--O---";

/// The same game in each file type and style. Ann moves first, and Bo wins.
pub fn samples() -> Vec<String> {
    let swapped = BOARD.replace('*', "x").replace('O', "*").replace('x', "O");
    let ggf = "B[D1-D7-G7/11.50/5.04]W[G10-E8-I4//2.10]B[A4-B5-B9/];)";
    let others = [
        "(;EV[null]PB[Ann]PW[Bo]SO[site];W[d1-d7/g7];B[g10-e8/i4];W[a4-b5/b9]RE[W+])",
        "(;FF[4]GM[18]PB[Ann]PW[Bo]RE[W+];B[djddgd]C[;W[aaaaaa\\])](;W[gaecig];B[agbfbb])(;W[x]))",
        // Black starts at the top.
        "(;GM[18]PB[Ann]PW[Bo]RE[W+]AB[ad][da][ga][jd]AW[ag][dj][gj][jg];B[dadggg];W[gjehid]\
         ;B[adbebi])",
        // White moves first.
        "(;GM[18]PW[Ann]PB[Bo]RE[B+];W[dadggg];B[gjehid];W[adbebi])",
        "#[AM][Ann][Bo][后手胜][2020.01.02 03:04 某地][赛];\n1 d1d7(g7) g10e8(i4)\n2 a4b5(b9)",
        "#[AM][Ann][Bo]后手胜[2020 / 1 / 2 3:4:5][赛]；执黑\n1 DJDDGD GAECIG\n2 AGBFBB\n",
        "[White \"Ann\"] [Black \"Bo\"]\n% a note\n[Result \"0-1\"]\n\n1.d1-d7/g7! {a\n[%b} g10-e8/i4 $2 \
         (1... a7-a6/a7 {)} (1... x)) ; or not\n2. a4-b5 (b9) 0-1\n\nSent from my phone",
        "[White “Ann”]\n[Black “Bo”]\n1. d1–d7/g7 g10–e8/i4 2. a4–b5/b9 0–1",
        "Hi Bo (;-) what about a7-a6/a7?\nWhite: Ann\nBlack: Bo\n\n> 1. d1-d7 (g7)  G10 - E8 / I4\n\
         > 2) a4 b5 b9\nResult: 0-1\n2 more games to go",
        "white: Ann\nblack: Bo\n1,d1-d7xg7,g10e8i4\n2,a4b5(b9); 0-1",
        "White: Ann\nBlack: Bo\n1. d1-d7/g7\n1... g10-e8/i4\nMy move: a4-b5/b9\n0-1",
    ];
    let ggfs = [
        format!("1 (;GM[Amazons]PB[Ann]PW[Bo]RE[-3.00]BO[10 {BOARD} *]{ggf}"),
        format!("(;GM[Amazons]PW[Ann]PB[Bo]RE[+3.00]BO[10 {swapped} O]{ggf}"),
    ];
    others.map(String::from).into_iter().chain(ggfs).collect()
}

#[test]
fn every_format_gives_the_same_game() {
    for sample in samples() {
        let game = game(&sample);
        assert_eq!(game.names, ["Ann", "Bo"], "{sample}");
        assert_eq!(game.opening, GameName::AMAZONS.start(), "{sample}");
        assert_eq!(
            (moves(&game), ending(&game)),
            (MOVES.into(), "0-1 reported".into()),
            "{sample}"
        );
    }
}

#[test]
fn line_ends_marks_and_wide_characters_change_nothing() {
    for sample in samples() {
        let windows = format!("\u{feff}{}\r\n", sample.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [windows.into_bytes(), wide, sample.replace('\n', "\r").into_bytes()] {
            assert_eq!(game(saved), game(&sample), "{sample}");
        }
    }
}

#[test]
fn joined_files_give_every_game() {
    for sample in samples() {
        assert_eq!(games(format!("{sample}\n\n\u{feff}{sample}\n")), vec![game(&sample); 2]);
    }
}

#[test]
fn old_encodings_keep_the_names() {
    // In GBK the second byte of 乚 is `]`; in Shift JIS that of 表 is `\`.
    for (encoding, name, file) in [
        (GBK, "乚队", "#[AM][乚队][b][先手胜][][];\n1 d1d7(g7)"),
        (GBK, "张三", "[White \"张三\"]\n1. d1-d7/g7"),
        (SHIFT_JIS, "表", "(;GM[18]CA[Shift_JIS]PB[表];B[djddgd])"),
        (WINDOWS_1252, "Conceição", "(;GM[18]PB[Conceição];B[djddgd])"),
        (WINDOWS_1252, "José", "#[AM][José][b][][][];\n1 d1d7(g7)"),
    ] {
        assert_eq!(game(encoding.encode(file).0).names[0], name);
    }
}

#[test]
fn a_list_shows_its_game_by_its_moves() {
    let lists = games("1. c1-c6/f6\n\n1. a1-a4 c3-a3, b5-b2\n\n1. b1-b3/c3\n\n1. d1-d7/g7");
    let names: Vec<&str> = lists.iter().map(|sheet| sheet.game().as_str()).collect();
    assert_eq!(names, ["amazons-8", "neutron", "amazons-6", "amazons"]);
    assert_eq!(moves(&lists[1]), "a1-a4 c3-a3,b5-b2");
    assert_eq!(lists[0].names, ["unnamed White", "unnamed Black"]);
}

#[test]
fn a_botzone_forfeit_is_no_part_of_the_game() {
    let first = json!({"x0": "2", "y0": 0.0, "x1": 2, "y1": 5, "x2": 5, "y2": 5}).to_string();
    for (last, reason) in [
        (json!({"verdict": "TLE"}), "time"),
        (json!({"verdict": "RE"}), "crash"),
        (json!({"verdict": "OK", "response": first}), "illegal"),
    ] {
        let finish = json!({"command": "finish", "display": {"winner": 0, "err": "INVALIDMOVE"}});
        let log =
            json!([{"output": {}}, {"0": {"response": first}}, {"1": last}, {"output": finish}]);
        let players = json!([{"type": "bot", "bot": "a"}, {"type": "human"}]);
        let record = json!({"_id": "7", "players": players, "log": log});
        for file in [format!("```json\n{record}\n```"), format!("{:#}", json!([record]))] {
            let game = game(file);
            assert_eq!(game.names, ["a", "unnamed Black"]);
            assert_eq!((moves(&game), ending(&game)), ("c1-c6/f6".into(), format!("1-0 {reason}")));
        }
    }
}

#[test]
fn a_bad_game_is_named_and_the_next_is_kept() {
    let (sgf, pgn) = ("(;GM[18];B[djddgd])", "[White \"a\"]\n1. d1-d7/g7 {good} *");
    for (bad, good, line, message) in [
        ("(;GM[18];B[djddgd]\n;W[djddgd])", sgf, 2, "turn 2, `d1-d7/g7`, is illegal: there is no"),
        ("(;GM[18];B[djddgd]", sgf, 1, "cut off"),
        ("(;GM[18];B[djd", sgf, 1, "cut off"),
        ("(;GM[1];B[dd])", sgf, 1, "GM[1] is not Amazons"),
        ("(;GM[18]SZ[12])", sgf, 1, "the size `12`"),
        ("(;GM[18];B[djddgd];AA[aa])", sgf, 1, "after the first move"),
        ("(;GM[Amazons]BO[10 --- *];)", sgf, 1, "BO needs"),
        ("[Result \"1-0\"]\n1. d1-d7/g7 0-1", pgn, 2, "two results"),
        ("[Variant \"go\"]\n*", pgn, 1, "unknown game"),
        ("[Event \"x\"]\n1. d1-d7/g7 {so", pgn, 2, "`{` is never closed"),
        ("1. d1-d7/g7 g10-e8/i4\n2. a4-b/b9", "1. d1-d7/g7", 2, "turn 3, `a4-b/b9`, is not a move"),
        ("{\"log\": [", r#"{"log": []}"#, 1, "not whole JSON"),
    ] {
        let reading = read(format!("{bad}\n{good}").as_bytes());
        assert_eq!((reading.games.len(), reading.rejected), (1, 1), "{bad}");
        let problem = &reading.problems[0];
        assert!(
            problem.problem.to_string().starts_with("game 1")
                && problem.problem.to_string().contains(message),
            "{problem:?}"
        );
        assert_eq!(problem.line, line, "{bad}");
    }
}

#[test]
fn deep_nesting_needs_no_stack() {
    let [open, close] = ["(;C[]", ")"].map(|part| part.repeat(100_000));
    assert_eq!(moves(&game(format!("(;GM[18];B[djddgd]{open}{close})"))), "d1-d7/g7");
    let open = "(".repeat(100_000);
    assert_eq!(moves(&game(format!("[Event \"x\"] d1-d7/g7 {open}{close} *"))), "d1-d7/g7");
    assert_eq!(read(format!("{{\"log\":{}", "[".repeat(100_000)).as_bytes()).rejected, 1);
}
