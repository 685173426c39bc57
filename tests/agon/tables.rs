//! Tables without colours, byes and record files, as the source of a command.

use crate::support::*;

const COLOURED: &str = "white,black,result\nAnn,Bo,1-0\nCy,Ann,0-1\nBo,Ann,1-0\nBo,Cy,0-1\n";
const WINNERS: &str = "Winner,Loser\nAnn,Bo\nAnn,Cy\nBo,Ann\nCy,Bo\n";

fn with_files(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    files.iter().for_each(|(name, text)| scratch.write(name, text));
    scratch
}

fn printed(scratch: &Scratch, command: &str) -> String {
    scratch.agon(command).exits(0).out
}

#[test]
fn every_kind_of_file_gives_the_same_standings_and_ratings() {
    let games = COLOURED.lines().skip(1).map(|row| Vec::from_iter(row.split(',')));
    let chess = |game: Vec<&str>| {
        format!("[White \"{}\"]\n[Black \"{}\"]\n\n1. e4 c5 {}\n\n", game[0], game[1], game[2])
    };
    let files = [
        ("coloured.csv", COLOURED),
        ("winners.csv", WINNERS),
        (
            "pairings.csv",
            "engine1,engine2,wins,draws,losses\nAnn,Bo,1,0,1\nAnn,Cy,1,0,0\nBo,Cy,0,0,1",
        ),
        ("cup.md", &COLOURED.replace(',', " | ").replacen('\n', "\n--|--|--\n", 1)),
        ("chess.pgn", &String::from_iter(games.map(chess))),
    ];
    let scratch = with_files(&files);
    let ratings = printed(&scratch, "ratings coloured.csv --csv");
    for (name, _) in files {
        let standings = rows(&printed(&scratch, &format!("standings {name} --csv")));
        assert_eq!(column(&standings, "engine"), ["Ann", "Cy", "Bo"], "{name}");
        assert_eq!(column(&standings, "points"), ["2", "1", "1"], "{name}");
        assert_eq!(printed(&scratch, &format!("ratings {name} --csv")), ratings, "{name}");
    }
}

#[test]
fn nothing_is_said_of_colours_that_a_table_does_not_give() {
    let scratch = with_files(&[("coloured.csv", COLOURED), ("winners.csv", WINNERS)]);
    scratch.agon("ratings coloured.csv --first-move").exits(0).prints("White's advantage");
    scratch
        .agon("ratings coloured.csv winners.csv --first-move")
        .exits(2)
        .says("who moved first, which winners.csv does not say");
    for (source, has_colours) in [("coloured.csv", true), ("winners.csv", false)] {
        scratch.agon(&format!("report {source}")).exits(0);
        let page = scratch.read("report.html");
        for claim in ["White won 50%", "White won 100%", "\"coloured\":true"] {
            assert_eq!(page.contains(claim), has_colours && !claim.contains("100"), "{claim}");
        }
    }
}

#[test]
fn a_bye_gives_a_point_and_is_never_rated() {
    let scratch =
        with_files(&[("plain.csv", COLOURED), ("byes.csv", &format!("{COLOURED}Bo,BYE,\n"))]);
    let standings = rows(&printed(&scratch, "standings byes.csv --csv"));
    assert_eq!(standings.len(), 3);
    let bo = standings.iter().find(|row| row["engine"] == "Bo").unwrap();
    assert_eq!([&bo["games"], &bo["points"], &bo["wins"]], ["3", "2", "1"]);
    assert_eq!(printed(&scratch, "ratings byes.csv"), printed(&scratch, "ratings plain.csv"));
}

#[test]
fn an_exported_record_gives_its_events_standings() {
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = 2\n{}", greedies(3)));
    scratch.run();
    let standings = printed(&scratch, "standings results/cup --csv");
    for file_type in ["pgn", "sgf", "ggf"] {
        scratch.write("games", printed(&scratch, &format!("export results --to {file_type}")));
        assert_eq!(printed(&scratch, "standings games --csv"), standings, "{file_type}");
    }
    scratch.write("neutron.txt", "White: g1\nBlack: g2\n1. a1-a4 1-0\n");
    scratch.agon("ratings results neutron.txt").exits(2).says("neutron.txt: is neutron, but");
}
