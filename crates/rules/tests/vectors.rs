//! Checks perft counts, scores and whole games against two independent reference programs for each
//! game.

use std::collections::HashMap;

use agon_rules::{Color, Count, Game, GameName, Position, amazons::Run};

type Row = HashMap<String, String>;

fn rows(file: &str) -> Vec<Row> {
    let path = format!("{}/tests/vectors/{file}.csv", env!("CARGO_MANIFEST_DIR"));
    let mut reader = csv::Reader::from_path(path).unwrap();
    let rows: Vec<Row> = reader.deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}

/// The positions of a game, from the start to the end.
fn replay(row: &Row) -> Vec<Position> {
    let mut position = row["game"].parse::<GameName>().unwrap().start();
    let mut positions = vec![position];
    for text in row["moves"].split(' ') {
        assert_eq!(position.ending(), None);
        let mv = position.parse_move(text).unwrap();
        assert_eq!(mv.to_string(), text);
        position.try_play(mv).unwrap();
        positions.push(position);
    }
    assert_eq!(position.to_string(), row["final_position"]);
    assert_eq!(position.ending().unwrap().winner().to_string(), row["winner"]);
    positions
}

#[test]
fn perft() {
    for row in ["amazons_perft", "neutron_perft"].into_iter().flat_map(rows) {
        let nodes: u64 = row["nodes"].parse().unwrap();
        if nodes <= 100_000_000 || !cfg!(debug_assertions) {
            let position = Position::parse(row["game"].parse().unwrap(), &row["position"]).unwrap();
            assert_eq!(position.perft(row["depth"].parse().unwrap()), nodes, "{row:?}");
        }
    }
}

#[test]
fn scores() {
    for row in rows("amazons_score") {
        let position: Position = row["position"].parse().unwrap();
        let Some(count) = position.count() else {
            assert_eq!(row["kind"], "open", "{position}");
            continue;
        };
        let [white, black] = Color::ALL.map(|color| count.moves(color).to_string());
        let expected = ["white_moves", "black_moves", "score"].map(|column| row[column].clone());
        assert_eq!([white, black, count.score().to_string()], expected, "{position}");
        assert!(count.is_exact(), "{position}");
        assert!(row["kind"] != "smothered" || !position.is_separated(), "{position}");
    }
}

#[test]
fn amazons_games() {
    for row in rows("amazons_games") {
        let positions = replay(&row);
        let mut counts = positions.iter().enumerate().filter_map(|(i, at)| Some((i, at.count()?)));
        let (turns, first) = counts.next().unwrap();
        assert_eq!(turns.to_string(), row["counted_after"]);
        assert_eq!(first.score().to_string(), row["counted_score"]);
        let last = positions.last().unwrap().count().unwrap().score();
        assert_eq!(last.to_string(), row["final_score"]);
        assert_eq!(last.winner().to_string(), row["winner"]);
    }
}

#[test]
fn neutron_games() {
    for row in rows("neutron_games") {
        let ending = replay(&row).last().unwrap().ending().unwrap();
        assert_eq!(ending.cause().to_string(), row["reason"]);
    }
}

#[test]
fn following_the_longest_run_plays_every_counted_move() {
    for row in rows("amazons_score").iter().filter(|row| row["kind"] != "open") {
        let Ok(Position::Amazons(position)) = row["position"].parse() else { panic!("{row:?}") };
        let (mut amazons, mut empty) = (position.amazons(Color::White), position.empty());
        let mut played = 0;
        while let Some(mv) = Run::longest(amazons, empty, Count::DEFAULT_BUDGET).first_move() {
            assert!(amazons.contains(mv.from()) && mv.from().queen_reach(empty).contains(mv.to()));
            assert!(mv.to().queen_reach(empty | mv.from()).contains(mv.arrow()));
            amazons = (amazons - mv.from()) | mv.to();
            empty = (empty | mv.from()) - mv.to() - mv.arrow();
            played += 1;
        }
        assert_eq!(played.to_string(), row["white_moves"], "{position}");
    }
}
