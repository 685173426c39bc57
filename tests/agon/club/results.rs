//! `agon result` for one game, and the taking back of results and rulings.

use super::{club, five};
use crate::support::*;

/// White has 2 moves left and Black none, so White wins by 1.5 with the move.
const POSITION: &str = "'q*****/******/******/**1***/*Q****/1***** w'";

#[test]
fn players_are_found_in_any_order_case_and_part() {
    let scratch = club("", "['Ann Lee', 'Joanna Black', 'Hélène', 'Ann']");
    assert_eq!(scratch.boards(""), "Ann Lee-Ann Joanna Black-Hélène");
    scratch.result("ANN lee 1-0 --margin 3,5").exits(0).prints("Ann Lee - Ann: Ann wins by 3.5.");
    scratch.result("helene jo white").exits(0).prints("Joanna Black wins.");
    assert_eq!(scratch.cells("games", &["result", "score"]), "0-1:-3.5 1-0:");
    scratch.result("helene jo hél").exits(0).prints("Hélène wins. Corrected from 1-0.");
}

#[test]
fn a_slip_is_refused_and_nothing_is_stored() {
    let scratch = five();
    let before = scratch.stored();
    for (arguments, cause) in [
        ("anne cy 1-0", "nobody is called `anne`; did you mean `Ann`?"),
        ("d cy 1-0", "`d` fits several players: Di, Ed"),
        ("ann bo 1-0", "Ann plays Cy on board 1, and Bo plays Di on board 2"),
        ("ann ed 1-0", "Ed has a bye"),
        ("ann an 1-0", "are both Ann"),
        ("ann cy 2-0", "`2-0` is not a result"),
        ("ann cy bo", "`bo` is not a result"),
        ("ann cy 1-0 --round 2", "round 2 has not been drawn"),
        ("ann cy 0-1 --margin -3.5", "give the winner's"),
        ("ann cy 1-0 --margin 35.25", "no game of amazons-6 is won by 35.25"),
        ("ann cy +- --margin 1.5", "has no margin"),
        ("ann cy 1-0 --position startpos", "still open"),
        (&format!("ann cy 0-1 --position {POSITION}"), "a win for Ann by 1.5"),
        ("ann cy 1-0 --date 2962-01-01", "has not come yet"),
        ("ann cy 1-0 --date 05/03/2026", "5 March 2026 or 3 May 2026"),
    ] {
        scratch.result(arguments).exits(2).says(cause);
    }
    assert_eq!(scratch.stored(), before);
}

#[test]
fn a_position_or_a_record_is_counted_exactly() {
    let scratch = five();
    scratch.result(&format!("cy ann --position {POSITION}")).exits(0).prints("Ann wins by 1.5");

    let engines = Scratch::with_event(&format!(
        "{PATIENT}{}{}",
        builtin("Di", "greedy"),
        builtin("Bo", "random")
    ));
    engines.run();
    let (pgn, played) = (engines.agon("export results/cup --to pgn").out, engines.table("games"));
    let (first, second) = pgn.split_at(pgn.rfind("[Event").unwrap());
    scratch.write("both.pgn", &pgn);
    scratch.write("return.pgn", second);
    scratch.write("broken.pgn", first.replacen("1. ", "1. a1-a1/a1 ", 1));
    scratch.result("bo di --record return.pgn").exits(2).says("has Bo as White against Di");
    scratch.result("bo di --record broken.pgn").exits(2).says("broken.pgn:");
    scratch.result("bo di 1-0 --record both.pgn").exits(2).says("a win for Di");
    scratch.result("bo di --record both.pgn").exits(0);
    let games = scratch.table("games");
    let entered = games.iter().find(|game| game["white"] == "Di").unwrap();
    for column in ["result", "score", "reason", "moves"] {
        assert_eq!(entered[column], played[0][column]);
    }
}

#[test]
fn a_default_counts_in_the_standings_and_in_no_rating() {
    let scratch = five();
    scratch.result("cy ann 1-0 --default").exits(0).prints("Cy wins by default");
    scratch.result("di bo 0-0").exits(0).prints("Neither player came");
    let standings = scratch.cells("standings", &["engine", "games", "points", "forfeits"]);
    assert_eq!(standings, "Cy:1:1:0 Ed:0:1:0 Ann:1:0:1 Bo:0:0:0 Di:0:0:0");
    scratch.write("sheet.csv", scratch.agon("pair cup.toml --round 1 --csv").out);
    for source in ["results/cup", "results/cup/games.csv", "sheet.csv"] {
        scratch.agon(&format!("ratings {source}")).exits(0).prints("No games");
        scratch.agon(&format!("standings {source} --csv")).exits(0).prints("Cy,1,1,1,0,0,0");
    }
}

#[test]
fn a_correction_is_one_step_and_leaves_later_rounds_as_they_were() {
    let scratch = five();
    scratch.play_round();
    let (second, first_results) = (scratch.boards(""), scratch.stored());
    scratch.result("ann cy 0-1").exits(2).says("for their game of round 1");
    scratch.result("ann cy 1-0 --round 1").exits(0).prints("entered already");
    assert_eq!(scratch.stored(), first_results);

    let corrected = scratch.result("ann cy 0-1 --margin 4 --round 1").exits(0);
    corrected.prints("Cy wins by 4. Corrected from 1-0 by 1.5.");
    assert!(scratch.cells("games", &["white", "result", "score"]).contains("Ann:0-1:-4"));
    assert_eq!(scratch.boards(""), second);
    assert!(scratch.stored().starts_with(&first_results));
    scratch.agon("standings results/cup").prints("Ann~Cy~r1~1 is corrected: it was 1-0 by 1.5");
}

#[test]
fn any_ruling_is_taken_back_with_the_exact_score() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(3)));
    scratch.run();
    let rule = |flags: &str| scratch.agon(&format!("rule results/cup {flags}"));
    let mut earlier = Vec::new();
    for flags in ["--result 0-1 --margin 30.5", "--margin 7", "--void", "--result 1-0", "--replay"]
    {
        earlier.push(scratch.tables());
        rule(&format!("g1~g2 {flags} --note why")).exits(0);
        assert_ne!(earlier.last(), Some(&scratch.tables()), "{flags}");
    }
    assert!(earlier[2][0].contains("g1,g2,0-1,-7,ruling"), "{}", earlier[2][0]);
    scratch.run();
    while let Some(tables) = earlier.pop() {
        rule("G1~G2 --undo").exits(0).prints("no longer in force");
        assert_eq!(scratch.tables(), tables);
    }
    rule("g1~g2 --undo").exits(2).says("no ruling in force");
    rule("--undo").exits(2).says("no ruling in force");

    let tables = scratch.tables();
    scratch.agon("run cup.toml --replay g3").exits(0);
    rule("--undo").exits(0);
    assert_eq!(scratch.tables(), tables);
    scratch.write("cup.toml", scratch.read("cup.toml") + "random_moves = 50\n");
    scratch.agon("run cup.toml --replay g3").exits(0);
    rule("--undo").exits(2).says("another build of g3");
}

#[test]
fn a_typed_margin_comes_back_from_an_export() {
    let scratch = five();
    scratch.result("ann cy 0-1 --margin 1").exits(0);
    scratch.result("di bo +-").exits(0);
    for kind in ["pgn", "sgf", "ggf"] {
        scratch.write("games", scratch.agon(&format!("export results/cup --to {kind}")).out);
        scratch.agon(&format!("import games --out {kind}")).exits(0);
        let mut games = rows(&scratch.read(&format!("{kind}/games.csv")));
        games.sort_by_key(|game| game["white"].clone());
        assert_eq!(column(&games, "score"), ["-1", ""], "{kind}");
        assert_eq!(column(&games, "reason"), ["reported", "default"], "{kind}");
    }
    scratch.agon("analyse results/cup").exits(0).prints("No games with moves");
}

#[test]
fn a_backup_from_before_a_correction_undoes_nothing() {
    let scratch = five();
    scratch.result("ann cy 1-0").exits(0);
    scratch.write("a-backup/journal.jsonl", scratch.stored());
    scratch.result("ann cy 1-0 --margin 2").exits(0);
    scratch.write("b-backup/journal.jsonl", scratch.stored());
    scratch.agon("rule results/cup --undo").exits(0);
    scratch.result("ann cy 0-1").exits(0);
    scratch.agon("merge a-backup b-backup results/cup --out merged").exits(1);
    assert_eq!(scratch.read("merged/games.csv"), scratch.read("results/cup/games.csv"));
    scratch.agon("standings a-backup results/cup --csv").exits(0).prints("1,Cy,1,1,1,0,0");
}

#[test]
fn a_wrong_day_is_corrected_like_a_wrong_result() {
    let scratch = five();
    scratch.result("ann cy 1-0 --margin 2 --date 2020-03-05").exits(0);
    scratch.result("ann cy 1-0 --date 2020-03-06").exits(0).prints("1-0 by 2 on 2020-03-05");
    assert_eq!(scratch.cells("games", &["score", "date"]), "2:2020-03-06");
    scratch.result("ann cy 0-1").exits(0);
    assert_eq!(scratch.cells("games", &["result", "date"]), "0-1:2020-03-06");
}
