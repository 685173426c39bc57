//! What an engine inherits, what it may touch, and what it can take from its opponent.

use std::{
    fs,
    io::{self, Write},
    net::TcpListener,
    path::Path,
    thread,
};

use crate::support::*;

/// The log of a game of the rogue's, which holds what it found out.
fn probe_log(scratch: &Scratch) -> String {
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
    let is_stopped_burner = |process: &&std::path::PathBuf| {
        let read = |name| fs::read_to_string(process.join(name)).unwrap_or_default();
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

/// An event whose rogue, in the folder `mine`, tries each of `attempts`.
fn with_prober(attempts: &str, settings: &str) -> Scratch {
    let rival = rogue("is-sound").replace("\"rogue\"", "'g1'") + "dir = 'rival'\n";
    let prober = rogue(&format!("probes {attempts}")) + "dir = 'mine'\nfiles = []\n" + settings;
    let scratch = Scratch::with_event(&format!("{PATIENT}logs = 'all'\n{rival}{prober}"));
    for file in ["mine/own", "rival/secret", "common/book"] {
        scratch.write(file, "text");
    }
    scratch
}

/// If the kernel has no sandbox, checks that agon refuses one, and says that the rest is skipped.
fn is_refused_for_its_kernel(scratch: &Scratch) -> bool {
    let Some(why) = agon_process::why_no_sandbox() else { return false };
    scratch.agon("run cup.toml").exits(2).says("this machine cannot give a sandbox");
    // The test runner hides `eprintln!` in a test that passes, but not a direct write.
    let test = thread::current().name().unwrap_or_default().to_owned();
    let notice = format!("SKIPPED {test}: this machine has no sandbox, as {why}\n");
    io::stderr().write_all(notice.as_bytes()).unwrap();
    true
}

#[test]
fn the_sandbox_allows_an_engine_its_own_and_nothing_else() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!("connect={}", server.local_addr().unwrap().port());
    let allowed = ["read=own", "read=../common/book", "read=/etc/passwd"];
    let denied = [
        "write=own",
        "read=../rival/secret",
        "read=../results/cup/journal.jsonl",
        "write=../results/cup/x",
        &connect,
    ];
    let attempts = [&allowed[..], &denied].concat().join(" ");

    let free = with_prober(&attempts, "");
    free.run();
    assert!(!probe_log(&free).contains("Err("), "{}", probe_log(&free));

    let confined = with_prober(&attempts, "sandbox = true\nread = ['common']");
    if is_refused_for_its_kernel(&confined) {
        return;
    }
    confined.run();
    let log = probe_log(&confined);
    for attempt in allowed.iter().chain(&["write scratch"]) {
        assert!(log.contains(&format!("{attempt}: Ok")), "{attempt}\n{log}");
    }
    for attempt in denied.iter().chain(&["signal parent"]) {
        assert!(log.contains(&format!("{attempt}: Err(PermissionDenied)")), "{attempt}\n{log}");
    }
    let scratch_folder = log.lines().find_map(|line| line.strip_prefix("scratch: ")).unwrap();
    assert!(!Path::new(scratch_folder).exists());
}

#[test]
fn a_sandbox_that_would_hold_the_results_or_a_rival_is_refused() {
    let scratch = with_prober("", "sandbox = true");
    if is_refused_for_its_kernel(&scratch) {
        return;
    }
    scratch.agon("run cup.toml --out mine/results").exits(2).says("which contains the results");
    scratch.edit("cup.toml", "sandbox = true", "sandbox = true\nread = 'rival'");
    scratch.agon("run cup.toml").exits(2).says("which contains the folder of g1");
    scratch.agon("check cup.toml").exits(2).says("which contains the folder of g1");
    assert!(!scratch.path("results").exists());
}
