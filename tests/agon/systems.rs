//! What must hold alike on Linux, macOS and Windows.

use std::{collections::BTreeSet, fs};

use crate::support::*;

/// Windows has no file of some of these names, and takes others for the same.
pub const AWKWARD_NAMES: [&str; 6] = ["CON", "nul.1", "a:b", "Ann", "ann", "春天."];

/// A gauntlet of engines with awkward names, in which every game has a log.
pub fn awkward_event() -> String {
    let engines = String::from_iter(AWKWARD_NAMES.map(|name| builtin(name, "random")));
    format!("{PATIENT}format = 'gauntlet'\nlogs = 'all'\n{engines}{}hero = true\n", greedies(1))
}

/// The different texts of the files in `folder` that have this `ending`.
fn texts(scratch: &Scratch, folder: &str, ending: &str) -> BTreeSet<String> {
    let paths = fs::read_dir(scratch.path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == ending));
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn every_name_has_its_own_logs_and_its_own_page() {
    let scratch = Scratch::with_event(&awkward_event());
    scratch.run();
    assert_eq!(texts(&scratch, "results/cup/logs", "log").len(), 2 * AWKWARD_NAMES.len());
    scratch.agon("merge results/cup --out copy").exits(0);
    assert_eq!(texts(&scratch, "copy/logs", "log"), texts(&scratch, "results/cup/logs", "log"));
    for _ in 0..2 {
        scratch.agon("grade results/cup --out marks").exits(0);
        assert_eq!(texts(&scratch, "marks", "html").len(), AWKWARD_NAMES.len());
    }
}

#[test]
fn every_event_has_its_own_folder() {
    let scratch = Scratch::new();
    for expected in ["2 games to play", "nothing is left to play"] {
        for name in AWKWARD_NAMES {
            scratch.write("cup.toml", format!("name = '{name}'\n{PATIENT}{}", greedies(2)));
            scratch.run().says(expected);
        }
    }
}

#[test]
fn what_powershell_has_redirected_is_read_back() {
    let scratch =
        Scratch::with_event(&format!("{PATIENT}{}{}", greedies(1), builtin("Zoë", "random")));
    let redirect = |command: &str, file: &str| {
        let printed = scratch.agon(command).exits(0).out;
        scratch.write(file, &savings(&printed)[0]);
        printed
    };
    let book = redirect("openings amazons-6 --count 1", "book.txt");
    scratch.edit("cup.toml", "game", "openings.file = 'book.txt'\ngame");
    scratch.run();
    let opening = book.lines().find(|line| !line.starts_with('#')).unwrap();
    assert!(scratch.table("games")[0]["moves"].starts_with(opening), "{book}");

    let standings = scratch.agon("standings results/cup --csv").exits(0).out;
    redirect("export results/cup --to pgn", "games.pgn");
    assert_eq!(scratch.agon("standings games.pgn --csv").exits(0).out, standings);
}

#[test]
fn a_backslash_in_double_quotes_is_explained() {
    for line in [
        "name = 'a'\ncommand = \"bots\\new.exe\"",
        r#"each = "in\bots""#,
        r#"command = "C:\Users\a""#,
    ] {
        let scratch = Scratch::with_event(&format!("{PATIENT}{}[[engine]]\n{line}\n", greedies(1)));
        scratch.agon("run cup.toml").exits(2).says("put it in single quotes");
    }
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}{}[[engine]]\nname = 'a'\ncommand = 'no\\ne'\n",
        greedies(1)
    ));
    assert!(
        !scratch.agon("run cup.toml").exits(2).says("no program").err.contains("single quotes")
    );
}

#[test]
fn a_path_with_a_space_and_no_quotes_is_explained() {
    let entry = "[[engine]]\nname = 'a'\ncommand = 'my own bots/bot --fast'\n";
    let scratch = Scratch::with_event(&format!("{PATIENT}{}{entry}", greedies(1)));
    scratch.agon("run cup.toml").exits(2).says("install it");
    scratch.install("my own bots/bot", "exit 1");
    scratch.agon("run cup.toml").exits(2).says("needs quotes of its own");
}

#[test]
fn without_a_sandbox_nothing_runs_unconfined_unless_that_is_asked_for() {
    let scratch = Scratch::with_event(&format!("{PATIENT}sandbox = true\n{}", greedies(2)));
    let agon = |line: &str| {
        // On Linux, this hides the sandbox.
        Running::from(scratch.program(AGON).env("AGON_LANDLOCK", "0").args(line.split(' '))).wait()
    };
    agon("run cup.toml").exits(2).says("cannot give a sandbox: it needs Linux");

    scratch.install("mine/bot", &format!("exec '{AGON}' engine greedy"));
    agon("check mine").exits(2).says("it needs Linux").says("--no-sandbox");
    agon("check mine --no-sandbox --for 0").exits(0).prints("It is ready.");

    agon("init --template class").exits(0).says("so the template has sandbox = false");
    assert!(scratch.read("class.toml").contains("\nsandbox = false "));
}

#[test]
#[ignore = "needs Python"]
fn the_templates_with_python_run_as_they_stand() {
    let scratch = Scratch::new();
    scratch.agon("init --template class").exits(0);
    scratch.agon("check class.toml --for 0").exits(0).prints("speaks json");
    scratch.agon("init --template league").exits(0);
    scratch.edit("starter.py", "id name ", "id name 引擎");
    scratch.agon("check league.toml --for 0").exits(0).prints("speaks ugi");
}
