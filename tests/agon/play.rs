//! `agon play`, by typed input.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use agon_rules::{Game, GameName};

use crate::support::*;

pub fn typing(scratch: &Scratch, arguments: &str, input: &str) -> Finished {
    scratch.write("typed.txt", input);
    let input = std::fs::File::open(scratch.path("typed.txt")).unwrap();
    Running::from(scratch.program(AGON).args(shell_words::split(arguments).unwrap()).stdin(input))
        .wait()
}

fn saved(scratch: &Scratch, game: &str) -> Vec<serde_json::Value> {
    let journal = scratch.read(&format!("results/play-{game}/journal.jsonl"));
    let lines =
        journal.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    lines.filter(|line| line["type"] == "game").collect()
}

/// Answers each prompt with a legal move, and returns the moves of both sides and all that was printed.
fn whole_game(scratch: &Scratch, game: GameName, arguments: &str) -> (Vec<String>, String) {
    let mut command = scratch.program(AGON);
    command.args(["play", game.as_str()]).args(shell_words::split(arguments).unwrap());
    let mut running = Running::from(command.stdin(Stdio::piped()));
    let mut keyboard = running.child().stdin.take().unwrap();
    let screen = BufReader::new(running.child().stdout.take().unwrap());
    let (mut position, mut moves, mut shown) = (game.start(), Vec::new(), String::new());
    for text in screen.split(b'>').map(|text| String::from_utf8(text.unwrap()).unwrap()) {
        for (_, played) in text.lines().filter_map(|line| line.split_once(" plays ")) {
            position.try_play(position.parse_move(played).unwrap()).unwrap();
            moves.push(played.to_owned());
        }
        if text.ends_with(&position.side_to_move().to_string()) {
            let played = position.nth_move(position.count_moves() / 2).unwrap();
            writeln!(keyboard, "{}", played.to_string().to_uppercase().replace(['-', '/'], " "))
                .unwrap();
            position.play_unchecked(played);
            moves.push(played.to_string());
        }
        shown += &text;
    }
    running.wait().exits(0).says("Saved in");
    (moves, shown)
}

#[test]
fn a_whole_game_is_played_counted_and_saved() {
    let scratch = Scratch::new();
    let (moves, shown) = whole_game(&scratch, GameName::AMAZONS_6, "--time '2000 nodes'");
    assert!(shown.contains("Count: White ") && shown.contains("You lose: 0-1"), "{shown}");
    let [game] = &saved(&scratch, "amazons-6")[..] else { panic!("not one game") };
    assert_eq!((&game["id"], &game["moves"]), (&"you~search~1".into(), &moves.join(" ").into()));
    scratch.agon("analyse results/play-amazons-6").exits(0).prints("lost on turn");
    assert!(!scratch.agon("standings results/play-amazons-6").exits(0).out.contains("Unplayed"));

    whole_game(&scratch, GameName::AMAZONS_6, "--against greedy --colour black --play-out");
    assert_eq!(saved(&scratch, "amazons-6")[1]["reason"], "no-moves");
    let standings = rows(&scratch.agon("standings results/play-amazons-6 --csv").exits(0).out);
    assert_eq!((standings[2]["engine"].as_str(), standings[2]["losses"].as_str()), ("you", "2"));
}

#[test]
fn the_opponent_may_be_any_engine_of_an_event_file() {
    let event = PATIENT.to_owned() + &builtin("sparring", "random") + &builtin("other", "greedy");
    let scratch = Scratch::with_event(&event);
    whole_game(&scratch, GameName::AMAZONS_6, "--event cup.toml --against sparring --color black");
    assert_eq!(saved(&scratch, "amazons-6")[0]["white"], "sparring");
    scratch
        .agon("play amazons-6 --event cup.toml --against x")
        .exits(2)
        .says("its engines are sparring, other");
    scratch
        .agon("play neutron --event cup.toml --against sparring")
        .exits(2)
        .says("is an event of amazons-6");
    assert!(scratch.processes().is_empty());
}

#[test]
fn mistakes_are_explained_and_moves_can_be_taken_back() {
    let scratch = Scratch::new();
    let typed = "undo\r\nb1-b3\nwhat\nhelp\na1a4\nUNDO\nhint\nb1 b4\nresign\n";
    typing(&scratch, "play neutron --against random", typed)
        .exits(0)
        .prints("You have made no move to take back")
        .prints("b1-b3 is illegal: the piece from b1 stopped short on b3: it must slide on to b4")
        .prints("That is no move or command")
        .prints("undo     takes back")
        .prints("Try d1-d4. You win in 11 turns")
        .prints("You lose: 0-1 (resign)");
    assert!(saved(&scratch, "neutron")[0]["moves"].as_str().unwrap().starts_with("b1-b4 c3-"));
}

#[test]
fn an_unfinished_game_can_be_taken_up_again() {
    let scratch = Scratch::new();
    let left = typing(&scratch, "play bobail --against greedy", "a1-a4\n")
        .exits(0)
        .says("--moves 'a1-a4 c3-");
    assert!(!scratch.path("results").exists());
    let moves = left.err.lines().last().unwrap();
    typing(&scratch, &format!("play bobail {moves}"), "resign\n").exits(0).prints("3 white>");
    scratch.agon("play bobail --moves 'a1-a2'").exits(2).says("--moves: turn 1 is `a1-a2`, but");
}

#[test]
fn another_event_is_never_written_to() {
    let scratch = Scratch::with_event(&(PATIENT.to_owned() + &greedies(2)));
    scratch.run();
    scratch.agon("play amazons-6 --out results/cup").exits(2).says("holds another event");
}
