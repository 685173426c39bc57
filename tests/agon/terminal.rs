//! Help, completions, and what a terminal is shown.

use crate::support::*;

const WIDE_NAME: &str = "亚马逊棋的一个很长很长很长很长的名字-2";

/// The cells that `line` takes, if its only wide characters are Chinese.
fn width(line: &str) -> usize {
    line.chars().map(|c| if c >= '\u{4e00}' { 2 } else { 1 }).sum()
}

fn commands(scratch: &Scratch) -> Vec<String> {
    let help = scratch.agon("--help").exits(0).out;
    let listed = help.lines().skip_while(|&line| line != "Getting started:");
    let names = listed
        .take_while(|&line| line != "Options:")
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names =
        Vec::from_iter(names.filter(|&name| !["", "help"].contains(&name)).map(String::from));
    assert!(names.len() >= 16, "{help}");
    names
}

#[test]
fn every_command_has_an_example() {
    let scratch = Scratch::new();
    for command in commands(&scratch) {
        let help = scratch.agon(&format!("{command} --help")).exits(0).out;
        let example = help.split_once("\nExample").map_or("", |(_, example)| example);
        assert!(example.contains(&format!("agon {command}")), "{help}");
    }
}

#[test]
fn completions_offer_every_command_but_the_hidden() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = scratch.agon(&format!("completions {shell}")).exits(0).out;
        assert!(commands(&scratch).iter().all(|command| script.contains(command)), "{shell}");
        assert!(script.contains("concurrency") && !script.contains("keeper"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_is_a_normal_end() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    for command in ["run cup.toml", "show results g1~g2", "report results", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut agon = scratch.program(AGON);
        agon.args(command.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer);
        Running::from(&mut agon).wait().exits(0);
    }
}

#[test]
fn tables_fit_a_narrow_terminal() {
    let scratch =
        Scratch::with_event(&(PATIENT.to_owned() + &greedies(1) + &builtin(WIDE_NAME, "greedy")));
    scratch.run().prints(WIDE_NAME);
    for command in ["standings", "ratings"] {
        let mut agon = scratch.program(AGON);
        let table = Running::from(agon.args([command, "results"]).env("COLUMNS", "40")).wait();
        let table = table.prints("名字-2").prints("Points").out;
        assert!(
            table.lines().filter(|l| !l.starts_with('≥')).all(|line| width(line) <= 40),
            "{table}"
        );
    }
}

/// All that `agon` writes to a terminal of 40 columns.
fn on_a_terminal(scratch: &Scratch, variables: &str, command: &str) -> String {
    let line = format!("stty cols 40 rows 20; {variables} '{AGON}' {command}");
    let mut script = scratch.program("script");
    script.args(["-qec", &line, "/dev/null"]).env("TERM", "xterm-256color").env_remove("NO_COLOR");
    Running::from(&mut script).wait().exits(0).out
}

#[test]
#[ignore = "needs util-linux's script"]
fn a_terminal_gets_a_bar_and_colours_unless_it_says_no() {
    let has_colour = |text: &str| {
        let is_style =
            |code: &str| code.trim_start_matches(|c| matches!(c, '0'..='9' | ';')).starts_with('m');
        text.split("\x1b[").skip(1).any(is_style)
    };
    let scratch = Scratch::with_event(
        &(PATIENT.to_owned() + &builtin(WIDE_NAME, "greedy") + &rogue("exits")),
    );
    for (variables, is_coloured) in [("", true), ("NO_COLOR=1", false)] {
        let run = on_a_terminal(&scratch, variables, "run cup.toml --fresh");
        for text in ["░   0%", "0/2 games", "名字-2 0, rogue 0", "forfeit (crash): rogue", "/logs/"]
        {
            assert!(run.replace("\x1b[0m", "").contains(text), "`{text}` is not in {run:?}");
        }
        let board = on_a_terminal(&scratch, variables, "show results rogue~1");
        assert_eq!([&run, &board].map(|text| has_colour(text)), [is_coloured; 2]);
    }
}
