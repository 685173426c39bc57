//! An engine that takes too much loses its own games, and leaves nothing behind.

use super::*;

const LIMITS: &str = "memory = '64MiB'\nprocesses = 20\ndisk = '8MiB'";

/// Each way to take too much, and the reason for which it loses.
const HABITS: [(&str, &str); 10] = [
    ("forks", "processes"),
    ("starts-threads", "processes"),
    ("fills-a-file", "disk"),
    ("fills-files", "disk"),
    ("fills-deleted-files", "disk"),
    ("makes-empty-files", "disk"),
    ("hoards-dev-shm", "memory"),
    ("hoards-memfds", "memory"),
    ("hoards-mappings", "memory"),
    ("hogs-without-its-main-thread", "memory"),
];

#[test]
fn in_a_class_of_30_only_the_third_that_misbehaves_forfeits() {
    let sound = Vec::from_iter((0..20).map(|number| format!("sound{number}")));
    let habits = ["is-busy", "locks-its-scratch-folder"].into_iter().cycle();
    let mut entries = Vec::from_iter(sound.iter().map(String::as_str).zip(habits));
    entries.extend(HABITS.map(|(habit, _)| (habit, habit)));
    let mut expected = HABITS.map(|(habit, reason)| format!("{habit} {reason}"));
    expected.sort();
    for machine in machines() {
        let scratch =
            class_of(&format!("{LIMITS}\nformat = 'gauntlet'\nconcurrency = 3"), &entries);
        scratch.edit("cup.toml", "name = 'sound0'", "name = 'sound0'\nhero = true");
        machine.agon(&scratch, "run cup.toml").exits(0);
        assert_eq!(forfeits(&scratch), expected, "{machine:?}");
        let all = column(&scratch.table("standings"), "forfeits")
            .into_iter()
            .map(|it| it.parse::<u32>().unwrap())
            .sum::<u32>();
        assert_eq!((scratch.table("games").len(), all), (58, 20));
        assert_nothing_is_left(&scratch);
    }
}

#[test]
fn system_v_memory_is_counted_or_else_refused() {
    for machine in machines() {
        let scratch = class_of(LIMITS, &[("ann", "is-sound"), ("bo", "hoards-system-v")]);
        let run = machine.agon(&scratch, "run cup.toml").exits(0);
        let is_refused = run.err.contains("grants no namespaces");
        assert_eq!(forfeits(&scratch), [if is_refused { "bo crash" } else { "bo memory" }]);
        let log = scratch.read("results/cup/logs/ann~bo~1.log");
        assert_eq!(log.contains("did not let it use System V shared memory"), is_refused);
    }
}

#[test]
fn the_default_limits_hold_unless_the_event_was_begun_without_them() {
    for machine in machines().into_iter().take(1) {
        let scratch = class_of("", &[("ann", "is-sound"), ("bo", "starts-threads")]);
        machine.agon(&scratch, "run cup.toml").exits(0);
        assert_eq!(forfeits(&scratch), ["bo processes"]);

        // Without that mark, this is a journal of a release that had no such limits.
        scratch.edit("results/cup/journal.jsonl", "\"has_default_limits\":true,", "");
        scratch.edit("cup.toml", "sandbox = true", "sandbox = true\npairs = 2");
        let mut run = machine.start(&scratch, "./agon run cup.toml");
        let has_all_threads = |process: &u32| {
            fs::read_to_string(format!("/proc/{process}/status"))
                .is_ok_and(|it| it.contains("Threads:\t301\n"))
        };
        wait_until("it has all its threads", || scratch.processes().iter().any(has_all_threads));
        run.signal(Signal::INT);
        run.wait().exits(130).says("begun without limits on processes and disk");
        assert_eq!(scratch.journal().len(), 2);
    }
}

#[test]
fn a_limit_on_disk_needs_the_sandbox() {
    let scratch = Scratch::with_event(&format!("{PATIENT}disk = '1GiB'\n{}", greedies(2)));
    scratch.agon("run cup.toml").exits(2).says("only the sandbox can limit").says("disk = '1GiB'");
}

#[test]
fn an_entry_that_writes_to_its_own_folder_stops_nobody_else() {
    let scratch = class_of("", &[("ann", "is-sound"), ("bo", "is-sound"), ("cy", "is-sound")]);
    scratch.edit("cup.toml", "sandbox = true", "pairs = 1");
    let event = scratch.read("cup.toml");
    let event = event[..event.rfind("is-sound").unwrap()].to_owned()
        + "writes-to-its-folder\"\nfiles = '.'";
    scratch.write("cup.toml", event);
    let machine = Machine { landlock: 0, has_namespaces: false, user: None };
    // Its file is watched only from the second run, when it has games already.
    machine.agon(&scratch, "run cup.toml").exits(0);
    scratch.edit("cup.toml", "pairs = 1", "pairs = 2");
    let run = machine.agon(&scratch, "run cup.toml --replay cy").exits(1);
    run.says("cy is left out of this run: it changed during the run");
    scratch.edit("cup.toml", "pairs = 2", "pairs = 3");
    machine.agon(&scratch, "run cup.toml").exits(1).says("cy is left out");
    assert_eq!(scratch.table("games").len(), 6);
}

#[test]
fn an_entry_that_changes_after_some_games_stays_out_and_the_others_resume() {
    let scratch = class_of("", &[("ann", "is-sound"), ("bo", "is-sound"), ("cy", "waits")]);
    scratch.edit("cup.toml", "sandbox = true", "concurrency = 1\npairs = 1");
    scratch.edit("cup.toml", "waits\"\nfiles = []", "waits\"\nfiles = 'own'");
    scratch.write("in/cy/gate", "");
    let machine = Machine { landlock: 0, has_namespaces: false, user: None };
    machine.agon(&scratch, "run cup.toml").exits(0);

    fs::remove_file(scratch.path("in/cy/gate")).unwrap();
    scratch.edit("cup.toml", "pairs = 1", "pairs = 2");
    let run = machine.start(&scratch, "./agon run cup.toml");
    wait_until("cy is to move", || scratch.path("in/cy/waiting").exists());
    scratch.write("in/cy/own", "changed");
    scratch.write("in/cy/gate", "");
    run.wait().exits(1).says("cy is left out");
    scratch.edit("cup.toml", "pairs = 2", "pairs = 3");
    machine.agon(&scratch, "run cup.toml").exits(1).says("cy is left out");
    assert_eq!(scratch.table("games").len(), 6 + 2 + 2);
    machine.agon(&scratch, "run cup.toml --replay cy").exits(0);
    assert_eq!(scratch.table("games").len(), 18);
}
