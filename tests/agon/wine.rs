//! The build for Windows beside the one for Linux, and engines for Windows on Linux.
//!
//! `tests/wine/run` builds the programs for Windows, and sets Wine up.

use std::{env, fs, path::PathBuf};

use crate::{
    league::{current, head},
    support::*,
    systems::awkward_event,
};

/// A file of the build for Windows.
fn built(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("AGON_WINDOWS_BUILD").expect("run this with tests/wine/run"))
        .join(name)
}

fn start_on_windows(scratch: &Scratch, arguments: &str) -> Running {
    let arguments = shell_words::split(arguments).unwrap();
    Running::from(scratch.program("wine").arg(built("agon.exe")).args(arguments))
}

fn on_windows(scratch: &Scratch, arguments: &str) -> Finished {
    start_on_windows(scratch, arguments).wait()
}

/// Runs `event` once on each system. Its program `./rogue` is that system's own.
fn on_both(event: &str) -> [Scratch; 2] {
    let [linux, windows] = [(); 2].map(|()| Scratch::with_event(event));
    fs::copy(rogue_program(), linux.path("rogue")).unwrap();
    fs::copy(built("examples/rogue.exe"), windows.path("rogue.exe")).unwrap();
    linux.run();
    on_windows(&windows, "run cup.toml").exits(0);
    [linux, windows]
}

#[test]
#[ignore = "needs Wine; run it with tests/wine/run"]
fn the_quickstart_has_the_same_games() {
    let quickstart = fs::read_to_string(repository("tournaments/quickstart.toml")).unwrap();
    let [linux, windows] = on_both(&quickstart);
    assert_eq!(linux.table("games").len(), 240);
    assert_eq!(windows.tables(), linux.tables());
}

#[test]
#[ignore = "needs Wine; run it with tests/wine/run"]
fn a_league_has_the_same_games() {
    // With several games at once, a league's choices would depend on which of them ends first.
    let head = head().replace("concurrency = 2", "concurrency = 1");
    let slipping = "[[engine]]\nname = 'ann'\ncommand = './rogue slips'\n";
    let [linux, windows] =
        on_both(&format!("{head}{slipping}{}{}", greedies(1), builtin("r", "random")));
    assert_eq!(current(&windows).len(), 3);
    assert_eq!(windows.tables(), linux.tables());
}

#[test]
#[ignore = "needs Wine; run it with tests/wine/run"]
fn each_fault_costs_the_same() {
    let hurried = ["hangs", "stops-reading", "floods", "floods-one-line", "floods-errors"];
    let others = [
        "exits",
        "is-killed",
        "closes-output",
        "closes-input",
        "leaves-a-daemon",
        "is-illegal",
        "talks-nonsense",
        "resigns",
        "hogs",
        "has-a-hog",
        "forks",
        "exits-between-games",
        "answers-twice",
        "is-noisy",
        "stammers",
        "is-stubborn",
    ];
    let entry =
        |habit: &str| format!("[[engine]]\nname = '{habit}'\ncommand = './rogue {habit}'\n");
    let limit = |habit| if habit == "forks" { "processes = 8\n" } else { "memory = '100MiB'\n" };
    let engines = hurried.map(|it| entry(it) + "time = '0.2/move'\n").concat()
        + &others.map(|it| entry(it) + limit(it)).concat();
    let [linux, windows] =
        on_both(&format!("{PATIENT}format = 'gauntlet'\n{engines}{}hero = true", greedies(1)));
    let games = linux.table("games");
    for reason in ["time", "crash", "illegal", "resign", "memory", "processes"] {
        assert!(column(&games, "reason").contains(&reason), "{reason}");
    }
    assert_eq!(windows.tables(), linux.tables());
}

#[test]
#[ignore = "needs Wine; run it with tests/wine/run"]
fn a_run_that_is_killed_goes_on_under_either_system() {
    let event = format!("{PATIENT}pairs = 40\n{}", greedies(4));
    let [calm, troubled] = [(); 2].map(|()| Scratch::with_event(&event));
    calm.run();
    for (games, is_on_windows) in [(60, true), (140, false), (240, true)] {
        let start = if is_on_windows { start_on_windows } else { Scratch::start };
        let mut run = start(&troubled, "run cup.toml");
        wait_until("games are played", || troubled.journal().len() >= games);
        run.signal(Signal::KILL);
        run.wait();
        wait_until("no process is left", || troubled.processes().is_empty());
    }
    on_windows(&troubled, "run cup.toml").exits(0);
    assert_eq!(troubled.tables(), calm.tables());
}

#[test]
#[ignore = "needs Wine; run it with tests/wine/run"]
fn a_folder_from_windows_opens_on_linux_with_its_logs_and_versions() {
    let [linux, windows] = on_both(&awkward_event());
    windows.run().says("nothing is left to play");
    assert_eq!(windows.tables(), linux.tables());
    let logs = |scratch: &Scratch| fs::read_dir(scratch.path("copy/logs")).unwrap().count();
    for scratch in [&linux, &windows] {
        scratch.agon("merge results/cup --out copy").exits(0);
    }
    assert_eq!([logs(&linux), logs(&windows)], [12; 2]);

    // The engine is the same on both systems, since an interpreter is no part of a version.
    let entry = "[[engine]]\nname = 'ann'\ncommand = 'bin/node is-sound'\nfiles = 'nets/deep/*'\n";
    let league = Scratch::with_event(&format!("{}{entry}{}", head(), greedies(1)));
    league.write("nets/deep/a.bin", "weights");
    league.write("bin/node", "");
    fs::copy(built("examples/rogue.exe"), league.path("bin/node.exe")).unwrap();
    on_windows(&league, "run cup.toml").exits(0);
    let versions = fs::read_dir(league.path("results/cup/versions")).unwrap().flatten();
    let manifests = String::from_iter(versions.filter_map(|it| fs::read_to_string(it.path()).ok()));
    assert!(manifests.contains("\"nets/deep/a.bin\""), "{manifests}");
    let ratings = on_windows(&league, "ratings results/cup --csv").exits(0).out;
    assert_eq!(league.agon("ratings results/cup --csv").exits(0).out, ratings);
}

#[test]
#[ignore = "needs Wine; run it with tests/wine/run"]
fn engines_under_wine_do_not_pause_or_kill_each_others_server() {
    // A prefix of its own has no server yet, so the first engine would start one.
    let entry = |name: &str| {
        let command = "command = 'wine rogue.exe toils'\nrestart = true";
        format!("[[engine]]\nname = '{name}'\n{command}\n")
    };
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = 2\n{}{}", entry("a"), entry("b")));
    fs::copy(built("examples/rogue.exe"), scratch.path("rogue.exe")).unwrap();
    let shim = PathBuf::from(env::var_os("WINEPREFIX").unwrap())
        .join("drive_c/windows/system32/bcryptprimitives.dll");
    fs::copy(shim, scratch.path("bcryptprimitives.dll")).unwrap();
    let mut agon = scratch.program(AGON);
    agon.args(["run", "cup.toml"]).env("WINEPREFIX", scratch.path("prefix"));
    Running::from(&mut agon).wait().exits(0);
    assert_eq!(column(&scratch.table("standings"), "games"), ["4"; 2]);
    assert_eq!(column(&scratch.table("standings"), "forfeits"), ["0"; 2]);
    wait_until("no process is left", || scratch.processes().is_empty());
}
