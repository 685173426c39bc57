//! The main job: an event file in, games and tables out.

use std::collections::{BTreeMap, BTreeSet};

use agon_rules::{Game, GameName};

use agon_engines::ladder::rungs;

use crate::support::*;

#[test]
fn a_round_robin_gives_every_pairing_the_same_openings_with_both_colours() {
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = 3\n{}", greedies(5)));
    scratch.run().says("60 games to play").prints("Points").prints("Rating");

    let games = scratch.table("games");
    let mut openings = BTreeMap::<_, Vec<_>>::new();
    for game in &games {
        let opening: Vec<&str> = game["moves"].split(' ').take(2).collect();
        openings.entry((&game["white"], &game["black"])).or_default().push(opening);
    }
    assert_eq!(openings.len(), 20);
    let lists: BTreeSet<_> = openings.values().collect();
    assert_eq!(lists.len(), 1);
    assert_eq!(lists.first().unwrap().iter().collect::<BTreeSet<_>>().len(), 3);
}

#[test]
fn the_tables_have_their_columns() {
    let scratch =
        Scratch::with_event(&format!("{PATIENT}{}{}", builtin("r", "random"), greedies(1)));
    scratch.run();
    assert_eq!(
        scratch.tables().map(|table| table.lines().next().unwrap().to_owned()),
        [
            "id,white,black,result,score,reason,turns,opening,moves",
            "rank,engine,games,points,wins,draws,losses,forfeits,score,direct,sonneborn_berger,buchholz,\
             unplayed,status",
            "rank,engine,elo,error95,games,points,group,bound",
            "engine,g1,r",
        ]
    );
    assert_eq!(scratch.tables()[3], "engine,g1,r\ng1,,2\nr,0,\n");
    assert!(
        scratch.read("results/cup/journal.jsonl").starts_with(r#"{"type":"event","format":1,"#)
    );
    assert_eq!(scratch.agon("standings results/cup --csv").exits(0).out, scratch.tables()[1]);
    assert_eq!(scratch.agon("ratings results/cup --csv").exits(0).out, scratch.tables()[2]);
    assert_eq!(
        scratch.agon("standings results/cup/games.csv --csv").exits(0).out,
        scratch.tables()[1]
    );
    assert!(!scratch.path("results/cup/logs").exists());
}

#[test]
fn every_game_replays_to_its_result_and_score() {
    for (game, adjudicate) in GameName::ALL.iter().flat_map(|game| [(game, true), (game, false)]) {
        let event =
            format!("game = '{game}'\ntime = '120/move'\nadjudicate = {adjudicate}\npairs = 2\n");
        let scratch = Scratch::with_event(&(event + &greedies(2)));
        scratch.run();
        for row in scratch.table("games") {
            let mut position = game.start();
            assert_eq!(row["opening"], position.to_string());
            for text in row["moves"].split(' ') {
                position.try_play(position.parse_move(text).unwrap()).unwrap();
            }
            let score = position.count().map(|count| count.score());
            assert_eq!(row["score"], score.map_or(String::new(), |score| score.to_string()));
            let winner = position.ending().map(|end| end.winner()).or(score.map(|s| s.winner()));
            assert_eq!(
                row["result"],
                winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()])
            );
            assert!(adjudicate || row["reason"] != "counted");
        }
    }
}

#[test]
fn each_engine_is_told_its_own_time_control() {
    let controls = [
        ("5m+2s", "go p1time 300000 p2time 300000 p1inc 2000 p2inc 2000"),
        ("0+90", "go p1time 90000 p2time 90000 p1inc 90000 p2inc 90000"),
        ("99/move", "go movetime 99000"),
        ("5000 nodes", "go nodes 5000"),
        ("depth 3", "go depth 3"),
    ];
    for (time, go) in controls {
        let scratch =
            Scratch::with_event(&format!("{PATIENT}logs = 'all'\n{}time = '{time}'", greedies(2)));
        scratch.run();
        let log = scratch.read("results/cup/logs/g2~g1~1.log");
        assert!(
            log.contains(&format!("White > {go}\n"))
                && log.contains("Black > go movetime 120000\n"),
            "{log}"
        );
    }
}

#[test]
#[cfg(unix)]
fn an_engine_is_started_once_for_all_its_games() {
    let scratch =
        Scratch::with_event(&format!("{PATIENT}pairs = 4\nconcurrency = 1\n{}", greedies(1)));
    let command = format!("echo >> starts; exec {AGON} engine random");
    scratch.edit(
        "cup.toml",
        "[[engine]]",
        &format!("[[engine]]\nname = 'a'\ncommand = ['sh', '-c', '{command}']\n[[engine]]"),
    );
    scratch.run();
    assert_eq!((scratch.table("games").len(), scratch.read("starts").len()), (8, 1));
}

#[test]
#[cfg(unix)]
fn start_up_is_not_on_the_clock() {
    let slow = format!(
        "[[engine]]\nname = 'slow'\ncommand = ['sh', '-c', 'sleep 3; exec {AGON} engine random']\n"
    );
    let scratch =
        Scratch::with_event(&format!("{PATIENT}{slow}time = '2.5/move'\n{}", greedies(1)));
    scratch.run();
    assert_eq!(column(&scratch.table("standings"), "forfeits"), ["0", "0"]);
}

#[test]
fn a_tie_break_that_decided_a_place_is_shown() {
    let scratch = Scratch::new();
    scratch.write("games.csv", "white,black,result,score\nash,elm,1-0,0.5\nelm,ash,1-0,7.5\n");
    let table = scratch.agon("standings games.csv").exits(0).out;
    let rows: Vec<Vec<&str>> =
        table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[1], ["1", "elm", "2", "1", "1", "1", "7", "score"]);
}

#[test]
fn the_list_across_events_holds_the_rated_ones() {
    let scratch = Scratch::new();
    let event = |settings: &str, engines: String| {
        scratch.write("cup.toml", format!("{PATIENT}{settings}\n{engines}"));
        scratch.run()
    };
    let list = || rows(&scratch.read("results/ratings-amazons-6.csv"));
    event("name = 'first'\nanchor = { g1 = 1000 }", greedies(2));
    event(
        "name = 'second'\nanchor = { g1 = 1500 }",
        greedies(1) + &builtin("mine", "random") + "version = 1.10",
    );
    event("name = 'friendly'\nrated = false", greedies(3));
    assert_eq!(BTreeSet::from_iter(column(&list(), "engine")), ["g1", "g2", "mine@1.10"].into());
    let anchor = list().into_iter().find(|row| row["engine"] == "g1").unwrap();
    assert_eq!((&*anchor["elo"], &*anchor["games"]), ("1500.00", "4"));

    // Neither a copy of an event nor a folder that was set aside counts again.
    let before = list();
    scratch.write("results/copy/journal.jsonl", scratch.read("results/first/journal.jsonl"));
    scratch.write(
        "cup.toml",
        format!(
            "{PATIENT}name = 'second'\nanchor = {{ g1 = 1500 }}\n{}{}version = 1.10",
            greedies(1),
            builtin("mine", "random")
        ),
    );
    scratch.agon("run cup.toml --fresh").exits(0).says("set-aside");
    assert_eq!(list(), before);
}

#[test]
fn events_of_two_games_are_not_blended() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    scratch.run();
    scratch.edit("cup.toml", "\"amazons-6\"", "'neutron'\nname = 'other'");
    scratch.run();
    scratch.agon("ratings results").exits(2).says("--game");
    assert_eq!(
        scratch.agon("ratings results --game amazons-6 --csv").exits(0).out,
        scratch.tables()[2]
    );
}

#[test]
fn init_writes_an_event_that_runs_and_overwrites_nothing() {
    let scratch = Scratch::new();
    scratch.write("starter.py", "mine");
    scratch.agon("init").exits(0).says("starter.py exists");
    assert_eq!(scratch.read("starter.py"), "mine");
    scratch.agon("run tournament.toml").exits(0).prints("greedy");
    assert_eq!(rows(&scratch.read("results/tournament/games.csv")).len(), 120);
    assert_are_real_ratings(&scratch.read("results/tournament/ratings.csv"));
}

/// Checks that no rating is a bound, and that the anchor has the rating of the rung of its name.
#[track_caller]
fn assert_are_real_ratings(table: &str) {
    let (ratings, rungs) = (rows(table), rungs(GameName::AMAZONS).unwrap());
    assert!(ratings.iter().all(|row| row["bound"].is_empty()), "{table}");
    let anchor = ratings.iter().find(|row| row["error95"] == "0.00").unwrap();
    let rung = rungs.iter().find(|rung| rung.name == anchor["engine"]).unwrap();
    assert_eq!(anchor["elo"].parse(), Ok(rung.elo));
}

#[test]
#[ignore = "needs Python"]
fn init_writes_a_league_that_rates_the_starter() {
    let scratch = Scratch::new();
    scratch.agon("init --template league").exits(0).says("agon run league.toml");
    scratch.edit("league.toml", "1+0.01", "120/move");
    scratch.edit("league.toml", "precision = 50", "precision = 200");
    scratch.agon("run league.toml").exits(0).prints("mine@1").prints("on agon's scale");
}

#[test]
fn the_examples_run_as_they_stand() {
    for name in [
        "quickstart",
        "neutron",
        "gauntlet",
        "swiss",
        "knockout",
        "sprt",
        "dialects",
        "ladder",
        "tune",
        "self-play",
    ] {
        let scratch = Scratch::new();
        let event = repository(&format!("tournaments/{name}.toml"));
        let run = scratch.agon(&format!("run '{}'", event.display())).exits(0);
        let run = run.prints(match name {
            "sprt" => "Elo +",
            "tune" => "Keep the tuned values",
            "self-play" => "self-2",
            _ => "Rating",
        });
        if name == "quickstart" {
            assert_are_real_ratings(&scratch.read("results/quickstart/ratings.csv"));
        }
        // The examples have short moves, for which a busy machine rightly gets a warning.
        let mut warnings = run.err.lines().filter(|line| line.contains("warning"));
        assert!(warnings.all(|line| line.contains("machine's load")), "{}", run.err);
    }
}
