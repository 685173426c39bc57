//! How a game's result is settled between what the file says and what the board shows.

use super::*;

/// After White's `a1-b1/a1`, White has three moves left and Black one.
const SEPARATED: &str = "q1****/******/******/******/******/Q4* w";

/// After the same move, Black has none.
const LAST_TURN: &str = "q*****/******/******/******/******/Q4* w";

fn pgn(position: &str, tags: &str, end: &str) -> String {
    format!("[FEN \"{position}\"]{tags}\n1. a1-b1/a1 {end}")
}

#[test]
fn a_score_is_counted_wherever_the_board_agrees_with_the_record() {
    for (position, tags, end, expected) in [
        (SEPARATED, "", "*", "1-0 counted 2.5"),
        (SEPARATED, "[Score \"40.5\"]", "1-0", "1-0 counted 2.5"),
        (SEPARATED, "", "resigns", "1-0 counted 2.5"),
        (SEPARATED, "", "0-1", "0-1 reported"),
        (SEPARATED, "[Termination \"time forfeit\"]", "1-0", "1-0 time"),
        (SEPARATED, "[Termination \"resign\"]", "1-0", "1-0 resign"),
        (LAST_TURN, "", "*", "1-0 no-moves 3.5"),
        (LAST_TURN, "", "pass b1-c1/b1 pass", "1-0 no-moves 3.5"),
        (LAST_TURN, "[Termination \"ruling\"]", "0-1", "0-1 ruling"),
    ] {
        assert_eq!(ending(&game(pgn(position, tags, end))), expected, "{tags} {end}");
    }
}

#[test]
fn a_game_that_is_played_out_has_the_result_of_the_board_and_a_warning() {
    let reading = read(pgn(LAST_TURN, "", "0-1").as_bytes());
    assert_eq!(ending(&reading.games[0]), "1-0 no-moves 3.5");
    assert!(reading.problems[0].is_kept && reading.problems[0].problem.cause.contains("says 0-1"));
}

#[test]
fn a_result_at_odds_with_the_moves_stands_with_a_warning() {
    for (file, stored, warning) in [
        ("Result: 0-1\n1. d1-d7/g7 resigns", "0-1 resign", "in place of black's move"),
        ("1. d1-d7/g7 1/2-1/2", "1/2-1/2 reported", "no draws"),
    ] {
        let reading = read(file.as_bytes());
        assert_eq!(ending(&reading.games[0]), stored);
        assert!(reading.problems[0].is_kept && reading.problems[0].problem.cause.contains(warning));
    }
}

#[test]
fn a_mistyped_move_is_not_taken_for_prose() {
    let file = |line: &str| format!("d1-d7/g7\ng10-e8/i4\n{line}\nresigns");
    for typo in ["a4-5b/b9", "4a-b5/b9", "a4-bb5/b9", "a4 - 5b / b9", "My move: a4-5b/b9"] {
        let reading = read(file(typo).as_bytes());
        assert_eq!((reading.rejected, reading.games.len()), (1, 0), "{typo}");
        assert_eq!(reading.problems[0].line, 3, "{typo}");
    }
    for prose in ["d7 or e7/e8 was better", "2024-03-09", "https://club.test/a1-b2", "B52s - no"] {
        assert_eq!(ending(&game(file(prose))), "0-1 resign", "{prose}");
    }
}

#[test]
fn a_game_that_stops_early_has_the_stated_result_or_none() {
    for (file, expected) in [
        ("1. d1-d7/g7", "*"),
        ("#[AM][a][b][先/后手胜]2020.01.02 03:04;\n1 d1d7(g7)", "*"),
        ("(;GM[18]RE[Void];B[djddgd])", "*"),
        ("[Termination \"counted\"] d1-d7/g7 1-0", "1-0 reported"),
        ("1. d1-d7/g7 resigns", "1-0 resign"),
        ("1. d1-d7/g7\nWhite resigns.", "0-1 resign"),
        ("(;PB[a]PW[b];W[d1-d7/g7];B[resign])", "1-0 resign"),
        ("(;GM[18]RE[W+T];B[djddgd])", "0-1 time"),
        ("(;GM[Amazons]RE[+20.00:r]B[D1-D7-G7];)", "1-0 resign"),
        ("(;GM[Amazons]RE[-64.00:t]B[D1-D7-G7];)", "0-1 time"),
    ] {
        assert_eq!(ending(&game(file)), expected, "{file}");
    }
}

#[test]
fn a_stated_margin_and_an_unclear_date_are_kept_as_words() {
    let game = game("(;GM[Amazons]DT[01/02/2024]RE[-3.00]B[D1-D7-G7];)");
    assert_eq!((game.started, game.date.as_deref()), (None, Some("01/02/2024")));
    assert_eq!(game.end.unwrap().detail.as_deref(), Some("by 3, as recorded"));
}
