//! `pin`, and the warning of more games than processors.

use std::{collections::BTreeSet, fs, os::unix::fs::PermissionsExt, thread};

use rustix::thread::{CpuSet, sched_getaffinity};

use crate::support::*;

fn processors() -> usize {
    sched_getaffinity(None).unwrap().count() as usize
}

#[test]
fn pinned_games_have_processors_of_their_own_from_their_engines_start() {
    let games = processors().min(2);
    let engines =
        ["a", "b"].map(|name| format!("[[engine]]\nname = '{name}'\ncommand = './bot'\n"));
    let scratch =
        Scratch::with_event(&format!("{PATIENT}pin = true\npairs = 2\n{}", engines.concat()));
    let rogue = rogue_program();
    let note = "grep Cpus_allowed_list /proc/self/status >> allowed";
    scratch.write("bot", format!("#!/bin/sh\n{note}\nexec '{}' waits\n", rogue.display()));
    fs::set_permissions(scratch.path("bot"), PermissionsExt::from_mode(0o755)).unwrap();

    let run = scratch.start(&format!("run cup.toml --concurrency {games}"));
    let starts = || fs::read_to_string(scratch.path("allowed")).unwrap_or_default();
    wait_until("every game has its engines", || starts().lines().count() == 2 * games);
    scratch.write("gate", "");
    run.wait().exits(0);

    let starts = starts();
    let lists = BTreeSet::from_iter(starts.lines().filter_map(|line| line.split('\t').nth(1)));
    assert_eq!(lists.len(), games, "{starts}");
    let mut taken = CpuSet::new();
    for range in lists.iter().flat_map(|list| list.split(',')) {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        for processor in first.parse().unwrap()..=last.parse().unwrap() {
            assert!(!taken.is_set(processor), "{starts}");
            taken.set(processor);
        }
    }
}

#[test]
fn more_games_than_processors_get_a_warning_and_cannot_be_pinned() {
    let served = thread::available_parallelism().unwrap().get();
    let games = processors() + 1;
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = {games}\n{}", greedies(2)));
    let run = |games| scratch.agon(&format!("run cup.toml --fresh --concurrency {games}"));
    assert!(!run(served).exits(0).err.contains("warning"));
    run(games).exits(0).says(&format!("warning: {games} games at once"));
    scratch.edit("cup.toml", "pairs", "pin = true\npairs");
    run(games).exits(2).says("need a processor each");
}
