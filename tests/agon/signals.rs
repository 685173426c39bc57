//! Interruptions that only Unix has: its signals, and the limits of `ulimit`.

use std::{
    fs,
    io::{BufRead, BufReader},
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};

use crate::{
    interruptions::{has_no_forfeit, held_up},
    support::*,
};

#[test]
fn sigquit_lets_the_running_game_end_and_begins_no_other() {
    let (scratch, mut run) = held_up("");
    run.signal(Signal::QUIT);
    let mut errors = BufReader::new(run.child().stderr.take().unwrap()).lines();
    assert!(errors.any(|line| line.unwrap().starts_with("Finishing the running games")));
    scratch.write("gate", "");
    run.wait().exits(130);
    assert_eq!(scratch.table("games").len(), 3);
    scratch.run().says("3 games to play");
}

#[test]
fn a_shutdown_that_signals_every_process_scores_no_crash() {
    let (scratch, mut run) = held_up("");
    let engine = Pid::from_raw(scratch.read("waiting").parse().unwrap()).unwrap();
    run.signal(Signal::STOP);
    kill_process(engine, Signal::TERM).unwrap();
    run.signal(Signal::TERM);
    run.signal(Signal::CONT);
    run.wait().exits(130);
    assert!(has_no_forfeit(&scratch));
}

#[test]
fn no_engine_loses_on_time_for_agons_suspension() {
    let (scratch, mut run) = held_up("time = '5+0.5'\n");
    run.signal(Signal::STOP);
    // The suspension has to outlast the engine's whole clock; nothing is being waited for.
    thread::sleep(Duration::from_millis(5500));
    run.signal(Signal::CONT);
    scratch.write("gate", "");
    run.wait().exits(0);
    assert!(has_no_forfeit(&scratch));
}

/// Runs the event under a shell's `ulimit`, and then without it.
fn stops_and_resumes_under(limit: &str, complaint: &str) {
    let event = format!("{PATIENT}pairs = 4\nconcurrency = 3\n{}", greedies(4));
    let [scratch, calm] = [(); 2].map(|()| Scratch::with_event(&event));
    let limited = format!("ulimit {limit}; exec \"$0\" run cup.toml");
    Running::from(scratch.program("sh").args(["-c", &limited, AGON]))
        .wait()
        .exits(1)
        .says(complaint);
    assert!(scratch.processes().is_empty());
    assert!(!scratch.run().err.contains("torn"));
    calm.run();
    assert_eq!(scratch.tables(), calm.tables());
}

#[test]
fn a_full_disk_stops_the_run() {
    stops_and_resumes_under("-f 16", "cannot write results/cup/journal.jsonl");
}

#[test]
fn too_few_descriptors_stop_the_run() {
    for descriptors in [7, 10, 13, 16, 24] {
        stops_and_resumes_under(&format!("-n {descriptors}"), "Too many open files");
    }
}

#[test]
#[ignore = "needs root and util-linux, to run as a user who may have few processes"]
fn a_failed_fork_stops_the_run() {
    for processes in 1..=5 {
        let scratch = Scratch::with_event(&format!("{PATIENT}concurrency = 1\n{}", greedies(2)));
        fs::copy(AGON, scratch.path("agon")).unwrap();
        let user = 61_000 + processes;
        let limited = format!(
            "chown -R {user} . && exec setpriv --reuid {user} --regid {user} --clear-groups \
             prlimit --nproc={processes} ./agon run cup.toml"
        );
        Running::from(scratch.program("sh").args(["-c", &limited]))
            .wait()
            .exits(1)
            .says("--concurrency");
        assert!(scratch.journal().is_empty() && scratch.processes().is_empty());
    }
}

#[test]
fn under_a_limit_on_file_size_every_command_fails_and_leaves_no_draft() {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    scratch.run();
    scratch.write("game.txt", "White: a\nBlack: b\n1. d1-d7/g7\n1-0\n");
    let names = |folder: &str| {
        let entries = std::fs::read_dir(scratch.path(folder)).unwrap();
        std::collections::BTreeSet::from_iter(entries.map(|entry| entry.unwrap().file_name()))
    };
    let (before, tables) = (names("results/cup"), scratch.tables());
    for command in [
        "run cup.toml",
        "run cup.toml --out new",
        "match greedy random",
        "report results/cup",
        "merge results/cup --out merged",
        "rule results/cup g1~g2 --void --note x",
        "import game.txt --out club",
        "init first",
        "standings results/cup > out",
        "ratings results/cup --csv > out",
        "export results/cup --to pgn > out",
        "openings amazons-6 --count 2 > out",
        "schema > out",
        "completions bash > out",
    ] {
        let limited = format!("ulimit -f 0; exec \"$0\" {command}");
        let run = Running::from(scratch.program("sh").args(["-c", &limited, AGON])).wait();
        run.exits(1).says("File too large");
    }
    assert_eq!((names("results/cup"), scratch.tables()), (before, tables));
    assert!(names("first").is_empty());
}
