//! The commands that play no event.

use std::{fs::File, io::Read};

use crate::support::*;

#[test]
fn perft_prints_the_count_alone() {
    let scratch = Scratch::new();
    assert_eq!(scratch.agon("perft amazons 2").exits(0).out, "4307152\n");
    assert_eq!(
        scratch.agon("perft neutron 2 --position 'pp1pp/P4/P4/3NP/1P1pP b -'").exits(0).out,
        "1659\n"
    );
    scratch.agon("perft amazons 1 --position 'ppppp/5/2N2/5/PPPPP w first'").exits(2);
    scratch.agon("perft chess 1").exits(2).says("neutron-7");
}

#[test]
fn score_answers_its_argument_or_each_line() {
    let scratch = Scratch::new();
    let separated = "q*****/******/******/**1***/*Q****/1***** w";
    assert_eq!(scratch.agon(&format!("score '{separated}'")).exits(0).out, "2 0 1.5\n");
    scratch.write(
        "in",
        format!("\u{feff}{separated}\r\n\n1q2q1/q4q/6/6/Q4Q/1Q2Q1 w\nnonsense\n{separated}"),
    );
    let input = File::open(scratch.path("in")).unwrap();
    let scored = Running::from(scratch.program(AGON).arg("score").stdin(input))
        .wait()
        .exits(2)
        .says("line 4");
    assert_eq!(scored.out, "2 0 1.5\n\nopen\nerror\n2 0 1.5\n");
}

fn three_to_one() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "games.csv",
        "white,black,result\nash,elm,1-0\nelm,ash,0-1\nash,elm,1-0\nelm,ash,1-0\n",
    );
    scratch
}

#[test]
fn ratings_take_an_anchor_a_system_and_several_sources() {
    let scratch = three_to_one();
    let rated =
        |more: &str| rows(&scratch.agon(&format!("ratings games.csv --csv {more}")).exits(0).out);
    assert_eq!(column(&rated("--anchor elm=1000"), "elo"), ["1190.85", "1000.00"]);
    assert_eq!(column(&rated("--system elo"), "error95"), ["", ""]);
    scratch.write("more.csv", "white,black,result\noak,ash,draw\n");
    assert_eq!(column(&rated("more.csv"), "games"), ["5", "1", "4"]);

    scratch.agon("ratings games.csv --first-move").exits(0).prints("White's advantage");
    scratch.agon("ratings games.csv --first-move --csv").exits(0).says("White's advantage");
    scratch.agon("ratings games.csv --anchor oak=0").exits(2).says("oak");
    scratch.agon("ratings games.csv --first-move --system glicko2").exits(2);
    scratch.agon("ratings nowhere").exits(2).says("no such file or folder");
}

#[test]
fn los_tells_how_likely_each_engine_is_to_be_stronger() {
    let scratch = three_to_one();
    assert_eq!(
        scratch.agon("ratings games.csv --los --csv").exits(0).out,
        "engine,ash,elm\nash,,0.8293\nelm,0.1707,\n"
    );
    scratch.agon("ratings games.csv --los").exits(0).prints("82.9%");
}

#[test]
fn a_closed_pipe_is_a_normal_end() {
    let scratch = Scratch::new();
    let games = (0..20_000).map(|n| format!("a{n},b{n},1-0\n"));
    scratch.write("games.csv", "white,black,result\n".to_owned() + &games.collect::<String>());
    let mut command = scratch.start("standings games.csv --csv");
    command.child().stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    assert_eq!(command.wait().exits(0).err, "");
}

#[test]
fn the_help_lists_every_command_once_under_a_heading() {
    let scratch = Scratch::new();
    let help = scratch.agon("--help").exits(0).prints("For engine authors:").out;
    let completions = scratch.agon("completions fish").exits(0).out;
    let offers = completions.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let commands = Vec::from_iter(offers.map(|line| line.split('"').nth(3).unwrap()));
    assert!(commands.len() > 20, "{completions}");
    for command in commands.into_iter().filter(|command| *command != "help") {
        assert_eq!(help.matches(&format!("\n  {command}  ")).count(), 1, "{command}\n{help}");
    }
}

#[test]
#[cfg(unix)]
fn a_bad_flag_of_a_match_is_named_as_the_user_typed_it() {
    let scratch = Scratch::new();
    for (arguments, message) in [
        ("random greedy --pairs 0", "--pairs: `0` will not do here; write a whole number from 1"),
        ("random greedy --elo1 500", "--elo1: 500 will not do here"),
        ("random greedy --elo0 20", "--elo1: elo0 (20) is not below elo1 (10)"),
        ("random greedy --random-turns 90", "--random-turns: an opening of amazons has at most"),
        ("random greedy --game neutron --model margin", "--model: neutron has no score to test"),
        ("./new greedy", "the candidate: there is no program `./new`; build it"),
        ("random \"sh 'x\"", "the baseline: this command has a missing closing quote"),
        ("random ./old", "the baseline: there is no program `./old`"),
        ("sh greedy --files nothing", "--files: no file fits this"),
        ("sh sh --protocol botzone", "--game: candidate speaks botzone, which cannot play amazons"),
    ] {
        let refusal = scratch.agon(&format!("match {arguments}")).exits(2).says(message).err;
        assert_eq!(refusal.lines().count(), 1, "{refusal}");
    }
}
