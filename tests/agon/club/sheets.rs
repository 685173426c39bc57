//! `agon result --from`: a round's sheet, filled in.

use super::{club, five};
use crate::support::*;

const FILLED: &str =
    "round,board,white,black,result,margin\n1,1,Ann,Cé,0-1,3.5\n1,2,Di,Bo,1-0,\n1,3,Ed,,,\n";

#[test]
fn a_sheet_as_spreadsheets_save_it_gives_the_same_results() {
    let typed = [
        "sep=;\nClub night\n\nRound;Board;White;Black;Result;Margin;\n1,0;1;ann;CÉ;0:1;3,5;\n;;;;;;\n1;2;Di;Bo;'1-0;-;\n1;3;Ed;BYE;1;;\n",
        "\"black\"\t\"white\"\t\"margin\"\t\"result\"\tnote\nDi\tBo\t\t0-1\tswapped\nCé \t Ann\t3.50\tCé\n",
    ];
    for bytes in savings(FILLED).into_iter().chain(typed.map(Vec::from)) {
        let scratch = club("format = 'swiss'", "['Ann', 'Bo', 'Cé', 'Di', 'Ed']");
        scratch.sheet("");
        scratch.write("sheet.csv", bytes);
        scratch.result("--from sheet.csv").exits(0).says("Round 1 is complete");
        assert_eq!(
            scratch.cells("games", &["id", "result", "score"]),
            "Ann~Cé~r1~1:0-1:-3.5 Di~Bo~r1~1:1-0:"
        );
    }
}

#[test]
fn a_sheet_is_taken_whole_or_not_at_all() {
    let scratch = five();
    let before = scratch.stored();
    for (row, cause) in [
        ("1,2,Di,Bo,Jan-00,", "turned it into a date"),
        ("1,2,Di,Bo,1-0,03.Mai", "in the column `margin`"),
        ("1,2,Di,Bo,1-0,3,5", "more cells than the header"),
        ("1,2,Di,Bo,,3.5", "a margin and no result"),
        ("1,2,Di,Boe,1-0,", "did you mean `Bo`?"),
        ("1,2,Di,Ed,1-0,", "Di plays Bo on board 2"),
        ("2,2,Di,Bo,1-0,", "round 2 has not been drawn"),
        ("1,2,Di,,1-0,", "the row has no Black, but Di plays Bo"),
        ("1,2,,Bo,1-0,", "lacks White's name"),
        ("1,3,Ed,,0.5,", "Ed has a bye"),
        ("1,1,Cy,Ann,1-0,", "comes twice"),
    ] {
        scratch.write(
            "sheet.csv",
            format!("round,board,white,black,result,margin\n1,1,Ann,Cy,1-0,\n{row}\n"),
        );
        scratch.result("--from sheet.csv").exits(2).says("sheet.csv:3: ").says(cause);
    }
    scratch.write("sheet.csv", scratch.agon("pair cup.toml --csv").out);
    scratch.result("--from sheet.csv").exits(2).says("has no result");
    scratch.write("sheet.csv", "white,black\nAnn,Cy\n");
    scratch.result("--from sheet.csv").exits(2).says("the columns white, black, result");
    assert_eq!(scratch.stored(), before);
}

#[test]
fn a_sheet_may_come_again_but_an_old_one_undoes_nothing() {
    let scratch = five();
    let sheet = FILLED.replace('é', "y");
    scratch.write("sheet.csv", sheet.replace("Bo,1-0", "Bo,"));
    scratch.result("--from sheet.csv").exits(0).says("waits for 1 result: Di - Bo");
    scratch.write("sheet.csv", &sheet);
    scratch.result("--from sheet.csv").exits(0).prints("by 3.5. It was entered already.");
    assert_eq!(scratch.agon("pair cup.toml --csv --round 1").out, sheet);

    scratch.write("mended.csv", sheet.replace("3.5", "5.5"));
    scratch.result("--from mended.csv").exits(0).prints("Corrected from 0-1 by 3.5");
    scratch.result("--from sheet.csv").exits(2).says("sheet.csv:2").says("changed to 0-1 by 5.5");
}
