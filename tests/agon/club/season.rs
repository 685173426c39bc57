//! Ratings and standings over a season.

use super::five;
use crate::support::*;

fn list(scratch: &Scratch, arguments: &str, columns: &[&str]) -> String {
    let printed = rows(&scratch.agon(&format!("ratings {arguments} --csv")).exits(0).out);
    let row = |row: &Row| Vec::from_iter(columns.iter().map(|it| row[*it].as_str())).join(":");
    Vec::from_iter(printed.iter().map(row)).join(" ")
}

#[test]
fn a_folder_may_hold_tables_records_and_events() {
    let scratch = five();
    scratch.play_round();
    scratch.write("results/march.csv", "white,black,result\nAnn,Bo,1-0\n");
    scratch.write("results/post.PGN", "[White \"Cy\"]\n[Black \"Ann\"]\n[Result \"0-1\"]\n\n0-1\n");
    scratch.write("results/members.csv", "name,phone\nAnn,1\n");
    scratch.write("results/april.xlsx", "PK");
    scratch.write("results/.~lock.march.csv#", "x");
    let standings = scratch.agon("standings results --csv").exits(0).prints("1,Ann,3,3,");
    assert_eq!(standings.err.matches("left out").count(), 2, "{}", standings.err);
    let standings =
        standings.says("members.csv is left out").says("april.xlsx is left out: save it as CSV");
    let each = scratch.agon("standings results/march.csv results/post.PGN results/cup --csv");
    assert_eq!(each.exits(0).out, standings.out);
    assert!(list(&scratch, "results", &["engine", "games"]).starts_with("Ann:3"));

    scratch.write("results/round-1.csv", scratch.agon("pair cup.toml --round 1 --csv").out);
    scratch.agon("ratings results").exits(0).says("count twice: results/round-1.csv");
    scratch.write("results/may.csv", "white,black,result\nAnn,Bo,2\n");
    scratch.agon("ratings results").exits(2).says("may.csv:2");
}

#[test]
fn games_are_ordered_by_date_across_files_and_events() {
    let scratch = five();
    scratch.result("ann cy 1-0 --date 2020-03-12").exits(0);
    scratch
        .write("a.csv", "Date,White,Black,Result\n19/03/2020,Ann,Cy,0-1\n05/03/2020,Ann,Bo,1-0\n");
    scratch.write(
        "b.pgn",
        "[Date \"2020.02.01\"]\n[White \"Bo\"]\n[Black \"Cy\"]\n[Result \"1-0\"]\n\n1-0\n",
    );
    scratch.write("2020-04-01 blitz.csv", "white,black,result\nCy,Bo,1-0\n");
    scratch.write(
        "all.csv",
        "white,black,result\nBo,Cy,1-0\nAnn,Bo,1-0\nAnn,Cy,1-0\nAnn,Cy,0-1\nCy,Bo,1-0\n",
    );
    let sources = "'2020-04-01 blitz.csv' a.csv results b.pgn --system elo";
    let elo = |arguments: &str| list(&scratch, arguments, &["engine", "elo"]);
    assert_eq!(elo(&format!("{sources} --by-date")), elo("all.csv --system elo"));
    assert_ne!(elo(sources), elo("all.csv --system elo"));
    assert_eq!(
        list(
            &scratch,
            &format!("{sources} --by-date --history --min-games 3"),
            &["date", "event", "engine"]
        ),
        "2020-03-19:a:Ann 2020-03-19:a:Cy 2020-04-01:2020-04-01 blitz:Ann 2020-04-01:2020-04-01 blitz:Cy \
         2020-04-01:2020-04-01 blitz:Bo"
    );

    scratch.agon("ratings all.csv --by-date").exits(2).says("all.csv: has no dates");
    scratch.edit("a.csv", "19/03", "09/03");
    scratch.agon("ratings a.csv --by-date").exits(2).says("a.csv:2: `09/03/2020` could be 9 March");
    scratch.agon("ratings a.csv").exits(0);
}

#[test]
fn a_list_goes_on_from_the_last_with_its_games_and_changes() {
    let scratch = Scratch::new();
    scratch
        .write("last.csv", "Player;Rating;Games\nAnn;1500;10\nBo;1500;2\nIdle;1600;30\nNone;;\n");
    scratch.write("march.csv", "white,black,result\nAnn,Bo,1-0\n");
    scratch.write("april.csv", "white,black,result\nCy,Di,0-1\n");
    let flags = "march.csv april.csv --system elo --k 20 --start last.csv";
    let columns = ["rank", "engine", "elo", "games", "change"];
    assert_eq!(
        list(&scratch, flags, &columns),
        "1:Idle:1600.00:30:0.00 2:Ann:1510.00:11:10.00 3:Bo:1490.00:3:-10.00 1:Di:1010.00:1: 2:Cy:990.00:1:"
    );
    assert_eq!(list(&scratch, &format!("{flags} --min-games 11"), &columns[..2]), "1:Idle 2:Ann");
    scratch
        .agon(&format!("ratings {flags}"))
        .exits(0)
        .prints("+10.0")
        .prints("new")
        .says("starts at 1000: Cy, Di");

    let history = scratch.agon(&format!("ratings {flags} --history --min-games 4")).exits(0).out;
    assert_eq!(
        history,
        "date,event,engine,elo,error95,games,change,bound\n,march,Idle,1600.00,,30,0.00,\n\
         ,march,Ann,1510.00,,11,10.00,\n,april,Idle,1600.00,,30,0.00,\n,april,Ann,1510.00,,11,0.00,\n"
    );
    scratch.agon("ratings march.csv --k 20").exits(2).says("add --system elo");
    scratch.edit("last.csv", "Bo;1500", "bo;1500");
    scratch.agon("ratings march.csv --start last.csv").exits(0).says("`Bo` and `bo`");
    scratch.edit("last.csv", "bo;1500", "Ann;1500");
    scratch
        .agon("ratings march.csv --start last.csv")
        .exits(2)
        .says("last.csv:3: Ann has a rating on line 2");
}

#[test]
fn every_system_carries_its_own_list_over() {
    let scratch = Scratch::new();
    scratch.write(
        "one.csv",
        format!("white,black,result\n{}", "A,B,1-0\nB,C,1-0\nC,A,1-0\nA,C,1-0\n".repeat(5)),
    );
    scratch.write("two.csv", "white,black,result\nB,A,1-0\nB,A,1-0\n");
    for system in ["bradley-terry", "elo", "glicko2", "trueskill", "weng-lin"] {
        scratch.write(
            "list.csv",
            scratch.agon(&format!("ratings one.csv --system {system} --csv")).out,
        );
        let next = scratch
            .agon(&format!("ratings two.csv --system {system} --start list.csv --json"))
            .json();
        let row = |name: &str| {
            next["ratings"].as_array().unwrap().iter().find(|row| row["engine"] == name).unwrap()
        };
        let change = |name: &str| row(name)["change"].as_f64().unwrap();
        assert!(change("A") < 0.0 && change("B") > 0.0 && change("C") == 0.0, "{system}: {next}");
        assert_eq!(row("A")["games"], 17);
    }
}
