//! What an engine inherits, and what it can take from its opponent.

use std::fs;

use crate::support::*;

/// The log of a game of the rogue's, which holds what it found out.
pub fn probe_log(scratch: &Scratch) -> String {
    scratch.read("results/cup/logs/rogue~g1~1.log")
        + &scratch.read("results/cup/logs/g1~rogue~1.log")
}

#[test]
fn an_engine_inherits_three_descriptors_and_default_signals() {
    let scratch =
        Scratch::with_event(&format!("{PATIENT}logs = 'all'\n{}{}", greedies(1), rogue("probes")));
    let careless = "trap '' HUP INT USR1; exec \"$0\" run cup.toml 7< cup.toml";
    Running::from(scratch.program("sh").args(["-c", careless, AGON])).wait().exits(0);
    let log = probe_log(&scratch);
    assert!(log.contains("descriptors: [0, 1, 2]\nSigBlk: 0\nSigIgn: 0\n"), "{log}");
}

#[test]
fn an_engine_and_all_its_children_are_paused_on_the_opponents_turn() {
    let opponent = rogue("waits").replace("\"rogue\"", "'thinker'");
    let scratch = Scratch::with_event(&format!("{PATIENT}{}{opponent}", rogue("burns")));
    let run = scratch.start("run cup.toml");
    wait_until("the opponent is to move", || scratch.path("waiting").exists());
    let is_stopped_burner = |process: &&u32| {
        let read = |name| fs::read_to_string(format!("/proc/{process}/{name}")).unwrap_or_default();
        read("cmdline").contains("burn") && read("status").contains("State:\tT")
    };
    wait_until("all three are stopped", || {
        scratch.processes().iter().filter(is_stopped_burner).count() == 3
    });
    scratch.write("gate", "");
    run.wait().exits(0);
    assert_eq!(column(&scratch.table("standings"), "forfeits"), ["0", "0"]);
    assert!(scratch.processes().is_empty());
}

#[test]
fn the_processor_time_of_children_that_nobody_waits_for_is_charged() {
    // At each move, its children use 1.2 s.
    let rogue =
        rogue("has-unwaited-toilers") + "clock = 'cpu'\ntime = '0.5/move'\nwall_limit = 120";
    let scratch = Scratch::with_event(&format!("{PATIENT}{}{rogue}", greedies(1)));
    scratch.run();
    assert_eq!(column(&scratch.table("games"), "reason"), ["time"; 2]);
    assert!(scratch.journal().iter().all(|game| game["micros"].as_array().unwrap().len() < 2));
}

#[test]
fn memory_counts_after_the_main_thread_has_ended() {
    let rogue = rogue("hogs-without-its-main-thread") + "memory = '64MiB'";
    let scratch = Scratch::with_event(&format!("{PATIENT}{}{rogue}", greedies(1)));
    scratch.run();
    assert_eq!(column(&scratch.table("games"), "reason"), ["memory"; 2]);
}
