//! What a sandboxed engine may touch, and what its author is told of that.

use std::{
    net::TcpListener,
    os::unix::net::{UnixDatagram, UnixListener},
};

use super::*;
use crate::isolation::probe_log;

const ALLOWED: [&str; 7] = [
    "read=own",
    "read=../../common/book",
    "read=/etc/passwd",
    "write=SCRATCH/file",
    "chmod=SCRATCH/file",
    "serve=SCRATCH/socket",
    "kill=child",
];
const DENIED: [&str; 12] = [
    "write=own",
    "read=../g1/own",
    "read=../../results/cup/journal.jsonl",
    "write=../../results/cup/x",
    "chmod=../g1",
    "truncate=../g1/own",
    "empty=own",
    "listen=tcp",
    "udp=any",
    "unix=../../stream",
    "datagram=../../datagram",
    "nice=keeper",
];

/// The log of a rogue that has tried everything, with or without the sandbox.
fn probe(machine: Machine, is_sandboxed: bool) -> (String, String) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!("connect={}", server.local_addr().unwrap().port());
    let habit = format!("probes {} {} {connect}", ALLOWED.join(" "), DENIED.join(" "));
    let scratch =
        class_of("logs = 'all'\nread = 'common'", &[("g1", "is-sound"), ("rogue", &habit)]);
    scratch.edit("cup.toml", "sandbox = true", &format!("sandbox = {is_sandboxed}"));
    scratch.write("common/book", "text");
    let _sockets =
        (UnixListener::bind(scratch.path("stream")), UnixDatagram::bind(scratch.path("datagram")));
    machine.agon(&scratch, "run cup.toml").exits(0);
    if is_sandboxed {
        assert_nothing_is_left(&scratch);
        assert_eq!([scratch.read("in/g1/own"), scratch.read("in/rogue/own")], ["text"; 2]);
    }
    (probe_log(&scratch), connect)
}

#[test]
fn an_engine_has_its_own_and_nothing_else_with_each_version_of_landlock() {
    for machine in machines() {
        let (free, _) = probe(machine, false);
        assert!(free.contains("udp=any: Ok") && !free.contains("Err("), "{machine:?}\n{free}");
        for landlock in if machine.has_namespaces { &[1, 2, 3, 4, 5, 6][..] } else { &[1, 6] } {
            let (log, connect) = probe(Machine { landlock: *landlock, ..machine }, true);
            let expected = ALLOWED.iter().chain(&["write scratch"]).map(|it| format!("{it}: Ok"));
            let denied = [&DENIED[..], &[&connect, "signal parent"]].concat();
            for line in
                expected.chain(denied.iter().map(|it| format!("{it}: Err(PermissionDenied)")))
            {
                assert!(log.contains(&line), "{machine:?} {landlock}: {line}\n{log}");
            }
        }
    }
}

#[test]
fn without_a_supervisor_the_filter_refuses_what_it_cannot_judge() {
    for machine in machines() {
        let habit = format!("probes {}", DENIED.join(" "));
        let scratch = class_of("logs = 'all'", &[("g1", "is-sound"), ("rogue", &habit)]);
        let run = machine.start(&scratch, "env AGON_SUPERVISOR=0 ./agon run cup.toml").wait();
        run.exits(0).says("so an engine can change the permissions of files");
        for attempt in DENIED.iter().chain(&["signal parent"]).filter(|it| !it.starts_with("chmod"))
        {
            let log = probe_log(&scratch);
            assert!(log.contains(&format!("{attempt}: Err(PermissionDenied)")), "{attempt}\n{log}");
        }
    }
}

#[test]
fn a_sandbox_that_would_hold_the_results_or_a_rival_is_refused() {
    for machine in machines().into_iter().take(1) {
        let scratch = class_of("", &[("g1", "is-sound"), ("rogue", "is-sound")]);
        let run = machine.agon(&scratch, "run cup.toml --out in/rogue/results");
        run.exits(2).says("which contains the results");
        scratch.write("cup.toml", scratch.read("cup.toml") + "read = 'in/g1'");
        for command in ["run cup.toml", "check cup.toml"] {
            machine.agon(&scratch, command).exits(2).says("which contains the folder of g1");
        }
        assert!(!scratch.path("results").exists());
    }
}

#[test]
fn a_forfeit_says_what_the_sandbox_refused_and_has_nothing_of_the_rival() {
    for machine in machines() {
        let scratch = class_of("", &[("ann", "chatters"), ("bo", "writes-to-its-folder")]);
        machine.agon(&scratch, "run cup.toml").exits(0);
        let log = scratch.read("results/cup/logs/ann~bo~1.log");
        assert!(
            log.contains("bo was killed by SIGABRT; the sandbox did not let it write `debug.txt`"),
            "{log}"
        );
        assert!(
            log.contains("Black > go") && !log.contains("thinking") && !log.contains("White <")
        );
    }
}

#[test]
fn check_says_what_is_enforced_and_a_run_what_is_weaker() {
    for machine in machines().into_iter().filter(|machine| !machine.has_namespaces) {
        let scratch =
            class_of("memory = '1GiB'\nprocesses = 50", &[("ann", "is-busy"), ("bo", "is-sound")]);
        let checked = machine.agon(&scratch, "check cup.toml").exits(0);
        let checked = checked.prints("uses Landlock 1 and a system call filter.");
        checked
            .prints("1 GiB of memory, 50 processes")
            .prints("However, this machine grants no namespaces");
        machine
            .agon(&scratch, "run cup.toml -q")
            .exits(0)
            .says("warning: this machine grants no namespaces");
        let without = Machine { landlock: 0, ..machine }.agon(&scratch, "run cup.toml");
        without.exits(2).says("it needs Linux 5.15 or later");
    }
}

#[test]
#[ignore = "needs /usr/bin/python3"]
fn pythons_multiprocessing_works_however_it_starts_its_workers() {
    let bot = "import json, multiprocessing, sys\n\
        if __name__ == '__main__':\n \
        for method in ['fork', 'spawn', 'forkserver']:\n  \
        context = multiprocessing.get_context(method)\n  \
        with context.Pool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]\n \
        with context.Manager() as manager: assert manager.list([1])[0] == context.Value('i', 1).value\n \
        for line in sys.stdin: print(json.loads(line)['legal'][0], flush=True)\n";
    for machine in machines() {
        let entry =
            "[[engine]]\neach = 'in/*'\ncommand = '/usr/bin/python3 bot.py'\nprotocol = 'json'\n";
        let scratch =
            Scratch::with_event(&format!("{PATIENT}sandbox = true\n{entry}{}", greedies(1)));
        scratch.write("in/ann/bot.py", bot);
        machine.agon(&scratch, "run cup.toml").exits(0);
        assert_eq!(forfeits(&scratch), [""; 0]);
        assert_nothing_is_left(&scratch);
    }
}
