//! Each kind of table gives the right games, or is refused with its line.

use std::path::Path;

use agon_model::FileError;
use agon_rating::{Game, Outcome};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{ResultsFile, parse_results};

#[track_caller]
fn read(table: &str) -> ResultsFile {
    parse_results(table.as_bytes(), Path::new("t"), Default::default()).unwrap()
}

/// Each game as `winner>loser`, or as `first=second` if it was drawn, and then each bye.
fn summary(file: &ResultsFile) -> String {
    let name = |engine| file.results.name(engine);
    let game = |game: &Game| match (game.outcome(), name(game.white()), name(game.black())) {
        (Outcome::WhiteWins, winner, loser) | (Outcome::BlackWins, loser, winner) => {
            format!("{winner}>{loser}")
        }
        (Outcome::Draw, first, second) => format!("{first}={second}"),
    };
    let byes = file.results.byes().iter().map(|&(to, points)| format!("{}+{points}", name(to)));
    Vec::from_iter(file.results.games().iter().map(game).chain(byes)).join(" ")
}

#[test]
fn every_kind_of_table_gives_the_same_games_and_knows_whether_it_has_colours() {
    let with_colours = [
        "white,black,result\nAnn,Bo,1-0\nBo,Cy,0-1\nAnn,Cy,½",
        "White Player,Black Player,Outcome\nAnn,Bo,Ann\nBo,Cy,cy\nAnn,Cy,draw",
        "black_id,white_id,winner\nBo,Ann,white\nCy,Bo,B\nCy,Ann,draw",
        "white,black,result,winner\nAnn,Bo,resign,Ann\nBo,Cy,time,Cy\nAnn,Cy,draw,",
        "white,black,white wins,draws,black wins\nAnn,Bo,1,0,0\nBo,Cy,0,0,1\nAnn,Cy,0,1,0",
        "White | Black | Result\n:-- | --- | :-:\nAnn | Bo | 1–0\nBo | Cy | 0–1\nAnn | Cy | ½–½",
        " white | black | result\n-------+-------+---\n Ann | Bo | 1\n Bo | Cy | 0\n Ann | Cy | .5\n(3 rows)",
    ];
    let without = [
        "Winner,Loser,Result\nAnn,Bo,2-1\nCy,Bo,\nAnn,Cy,draw",
        "loser_name;winner_name;tie\nBo;Ann;no\nwinner;loser;draw\nCy;Bo;0\nAnn;Cy;TRUE",
        "Player 1,Player 2,Result\nAnn,Bo,1-0\nBo,Cy,0-1\nAnn,Cy,0.5",
        "player1_name,player2_name,winner\nAnn,Bo,1\nBo,Cy,Cy\nAnn,Cy,Draw",
        "model_a,model_b,winner\nAnn,Bo,model_a\nBo,Cy,model_b\nAnn,Cy,tie",
        "player,opponent,colour,result\nAnn,Bo,black,W\nBo,Cy,white,loss\nAnn,Cy,white,D",
        "engine1,engine2,wins,draws,losses\nAnn,Bo,1,0,0\nBo,Cy,,-,1.0\nAnn,Cy,0,1,0\nTotal,,1,1,1",
        "A,B,p1,p2,p1_wins,p2_wins,ties,winner\n,,Ann,Bo,1,0,0,Ann\n,,Bo,Cy,0,1,0,Cy\n,,Ann,Cy,0,0,1,",
        "engine,opponent,games,W-L-D\nAnn,Bo,1,1-0-0\nBo,Cy,1,0/1/0\nAnn,Cy,1,0 – 0 – 1",
        "white,black,result\nAnn,Bo,1-0\nwinner,loser,result\nCy,Bo\nAnn,Cy,=",
    ];
    for (tables, has_colours) in [(&with_colours[..], true), (&without, false)] {
        for table in tables {
            let file = read(table);
            assert_eq!(summary(&file), "Ann>Bo Cy>Bo Ann=Cy", "{table}");
            assert_eq!((file.has_colours, file.warnings), (has_colours, vec![]), "{table}");
        }
    }
}

#[test]
fn a_document_gives_its_tables_of_results_and_nothing_else() {
    let file = read(
        "# Cup\n\n| Player | Wins | Losses |\n|---|---|---|\n| Ann | 2 | 0 |\n\n## Round 1\n\n\
         | # | White | Black | Result |\n|--:|---|---|:-:|\n| 1 | **Ann** | [Bo](bo.md) | `1-0` |\n\n\
         | 2 | a\\|b | snake\\_case | _0-1_ |\n\nRun `a | b` to see more.\n\n\
         | Player | Club | Town | Age |\n|-|-|-|-|\n| Ann | x | y | 1 |\n\n\
         | Black | White | Result |\n|-|-|-|\n| \"Al\" B | Ann | 1-0 |\n\n\
         | Player | Opponent | Wins | Losses |\n|-|-|-|-|\n| Ann | Bo | 1 | 0 |\n",
    );
    assert_eq!(summary(&file), "Ann>Bo snake_case>a|b Ann>\"Al\" B");
    assert!(file.has_colours);
    let [warning] = &file.warnings[..] else { panic!("{:?}", file.warnings) };
    assert!(warning.starts_with("t:25: this table is left out"), "{warning}");
}

#[test]
fn a_bye_has_the_points_that_its_row_gives_or_else_one() {
    for (table, byes) in [
        (
            "white,black,result\nAnn,BYE,1-0\nbye,Bo,0-1\nCy,(Bye),½\nDi,BYE,0",
            "Ann+1 Bo+1 Cy+0.5 Di+0",
        ),
        ("white,black,result\nAnn,BYE,\nBYE,Bo,-\nCy,,bye\nBYE,BYE,", "Ann+1 Bo+1 Cy+1"),
        ("winner,loser\nAnn,BYE", "Ann+1"),
        ("p1,p2,winner\nAnn,BYE,Ann\nBYE,Bo,", "Ann+1 Bo+1"),
        ("p1,p2,wins,draws,losses\nAnn,BYE,2,1,0\nBYE,Bo,0,0,2\nCy,BYE,,,", "Ann+2.5 Bo+2 Cy+1"),
    ] {
        let file = read(table);
        assert_eq!(summary(&file), byes, "{table}");
        assert_eq!(file.results.engines().len(), file.results.byes().len(), "{table}");
    }
    assert_eq!(summary(&read("winner,loser\nByers,Goodbye")), "Byers>Goodbye");
}

#[test]
fn a_pairings_wins_draws_and_losses_are_spread_evenly() {
    for counts in [[1_200, 300, 500], [7, 0, 7], [1, 50, 2], [0, 0, 3]] {
        let [wins, draws, losses] = counts;
        let file = read(&format!("p1,p2,wins,draws,losses\na,b,{wins},{draws},{losses}"));
        let (games, mut so_far) = (file.results.games(), [0.0; 3]);
        for (played, game) in (1..).zip(games) {
            so_far[2 - (2.0 * game.outcome().white_points()) as usize] += 1.0;
            let share = f64::from(played) / games.len() as f64;
            assert!(
                (0..3).all(|kind| (so_far[kind] - share * f64::from(counts[kind])).abs() < 1.0)
            );
        }
        assert_eq!(so_far, counts.map(f64::from));
    }
    assert_eq!(read("p1;p2;wins;losses\na;b;1,200 (55%);1 000").results.len(), 2200);
}

#[test]
fn a_result_may_have_a_remark() {
    let file = read("white;black;result\na;b;1-0 (time)\na;b;0–1, mate (Re1#)\na;b (2);b (2)");
    assert_eq!(summary(&file), "a>b b>a b (2)>a");
    assert!(file.results.games().iter().map(Game::is_forfeit).eq([true, false, false]));
}

#[test]
fn a_margin_is_the_winners_and_a_score_needs_colours() {
    let file = read("p1,p2,winner,margin\nAnn,Bo,Ann,3.5\nAnn,Bo,Bo,2\nAnn,Bo,Bo,-1\nAnn,Bo,Bo,");
    let scores = Vec::from_iter(file.results.games().iter().map(Game::score));
    assert_eq!(scores, [Some(3.5), Some(-2.0), Some(-1.0), None]);
    let file = read("winner,loser,score\nAnn,Bo,21-15");
    assert_eq!(file.results.games()[0].score(), None);
    assert!(file.warnings[0].contains("`score` is not read"));
}

#[test]
fn a_table_that_lists_everything_from_both_sides_gets_a_warning() {
    let both = "p1,p2,wins,draws,losses\na,b,3,1,2\nb,a,2,1,3";
    assert!(read(both).warnings[0].contains("both are counted"));
    assert!(read("player,opponent,result\na,b,W\nb,a,L").warnings[0].contains("both are counted"));
    assert!(read(&both.replace("2,1,3", "3,1,2")).warnings.is_empty());
}

#[test]
fn a_row_whose_meaning_is_in_doubt_is_refused_with_its_line() {
    for (table, complaint) in [
        ("winner,loser\na,b\nc,", "lacks a player's name"),
        ("winner,loser\na,b\nDraw,Draw", "does not say who drew"),
        ("winner,loser,margin\na,b,1\na,b,-1", "contradicts the result"),
        ("p1,p2,winner\na,b,a\na,b,c", "`c` is neither of the row's players"),
        ("p1,p2,winner\na,b,a\na,b,", "has no winner"),
        ("p1,p2,result\na,b,1\na,b,white", "no column says who that was"),
        ("player,opponent,color,result\na,b,w,1\na,b,b,1-0", "may be from White's side"),
        ("p1,p2,wins,losses\na,b,1,1\na,b,0.6,0.4", "`0.6` is not a number of games"),
        ("p1;p2;wins;losses\na;b;1;1\na;b;0,625;0", "`0,625` is not a number of games"),
        ("p1,p2,wins,losses\na,b,1,1\na,b,2.000,0", "`2.000` is not a number of games"),
        ("p1,p2,wins,losses\na,b,1,1\na,b,-1,0", "`-1` is not a number of games"),
        ("p1,p2,wins,losses\na,b,1,1\na,b,NaN,3", "`NaN` is not a number of games"),
        ("p1,p2,games,wins,losses\na,b,2,1,1\na,b,5,1,1", "has 5 games, but"),
        ("p1,p2,wdl\na,b,1-0-1\na,b,1-0", "`1-0` is not 3 numbers"),
        ("p1,p2,wins,losses\na,b,99999999,0\na,b,1,1", "past the limit"),
        ("p1,p2,wins,losses\na,b,1,1\na,b,99999999999999999999999,1", "past the limit"),
        ("|white|black|result|\n|-|-|-|\n|a|b|2-0|", "`2-0` is not a result"),
        ("|white|black|result|\n|-|-|-|\n|a|b|c|1-0|", "more cells than the header"),
        ("Cup\n\nwinner,loser,Winner", "two columns are called `winner`"),
    ] {
        let error = parse_results(table.as_bytes(), Path::new("t"), Default::default())
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("t:3: ") && error.contains(complaint), "{table}\n{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_rows_give_named_players_or_an_error_with_a_line(
        header in select(vec![
            "winner|loser|margin",
            "p1|p2|winner",
            "p1|p2|wins|losses",
            "p1|p2|wdl",
            "white|black|result",
        ]),
        rule in select(vec!["", "-|-\n"]),
        rows in r"(((a|é|BYE|\*|\\|)\|){2}(a|0|1|½|1-0|1-2-0|-|,|\(|\[|\x22|\|){0,3}\n){0,4}",
    ) {
        match parse_results(format!("{header}\n{rule}{rows}").as_bytes(), Path::new("t"), Default::default()) {
            Ok(ResultsFile { results, .. }) => {
                prop_assert!(results.engines().all(|id| !["", "BYE"].contains(&results.name(id))));
            }
            Err(error) => {
                prop_assert!(matches!(error, FileError::BadFile { line: Some(2..=6), .. }), "{}", error);
            }
        }
    }
}

#[test]
fn a_result_beside_a_winner_is_a_win_only_if_it_says_so() {
    let table = |result: &str| format!("winner,loser,result\nAnn,Bo,\"{result}\"");
    for win in ["", "win", "1-0 (t)", "0-1", "6-4 6-2", "resigned", "Ann"] {
        assert_eq!(summary(&read(&table(win))), "Ann>Bo", "{win}");
    }
    for draw in ["draw (agreed)", "Draw by repetition", "½-½, stalemate"] {
        assert_eq!(summary(&read(&table(draw))), "Ann=Bo", "{draw}");
    }
    let unclear = ["postponed", "*", "1-1", "L", "Bo"].map(table);
    let contradictory = ["white,black,result,winner\nAnn,Bo,1-0,Bo", "winner,loser\nAnn,-"];
    for table in unclear.iter().map(String::as_str).chain(contradictory) {
        let refusal =
            parse_results(table.as_bytes(), Path::new("t"), Default::default()).unwrap_err();
        assert!(refusal.to_string().starts_with("t:2: "), "{refusal}");
    }
}

#[test]
fn what_looks_like_results_and_is_not_read_is_warned_of() {
    let rounds =
        "|White|Black|Result|\n|-|-|-|\n|`__a__`|b|1-0|\n\n|White|Blak|Result|\n|-|-|-|\n|a|b|1-0|";
    for (table, games, warning) in [
        (rounds, "__a__>b", "t:5: this table is left out"),
        ("white,black,result,margin\na,b,1-0,3.5", "a>b", "`margin` is not read"),
        ("winner,loser,games\na,b,12", "a>b", "`games` is not read"),
    ] {
        let file = read(table);
        assert_eq!(summary(&file), games);
        assert!(file.warnings.concat().contains(warning), "{:?}", file.warnings);
    }
    assert_eq!(summary(&read("player1,player2,W,T,L\na,b,0,1,0")), "a=b");
}
