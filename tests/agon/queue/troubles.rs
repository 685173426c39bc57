//! Interruptions, and engines that fail on the workers.

use std::{fs, os::unix::fs::PermissionsExt};

use super::*;

#[test]
#[ignore = "needs PostgreSQL"]
fn either_side_can_be_interrupted_and_an_event_has_one_coordinator() {
    let database = Database::new();
    let scratch = Scratch::with_event(&format!("{PATIENT}{}{}", rogue("waits"), greedies(2)));
    let (mut coordinator, mut worker) =
        (coordinate(&scratch, &database), work(&scratch, &database));
    wait_for_rogue(&scratch);
    let rival = Scratch::with_event(&scratch.read("cup.toml"));
    coordinate(&rival, &database).wait().exits(2).says("another agon runs an event called cup");

    let leased = "select count(*) from agon.jobs where leased_until > now()";
    let first_lease = database.sql("select max(leased_until) from agon.jobs");
    let is_renewed = format!("{leased} and now() > '{first_lease}'");
    wait_until("the job is held past its first lease", || database.sql(&is_renewed) == "1");
    worker.signal(Signal::INT);
    worker.wait().exits(130).says("go to others");
    assert_eq!(database.sql("select count(worker) from agon.jobs"), "0");

    let worker = work(&scratch, &database);
    wait_for_rogue(&scratch);
    coordinator.signal(Signal::INT);
    coordinator.wait().exits(130).says("Interrupted");
    wait_until("the worker drops its game", || scratch.processes().len() == 1);
    scratch.write("gate", "");
    coordinate(&scratch, &database).wait().exits(0);
    worker.wait().exits(0);
    assert_same_as_a_local_run(&scratch);
    work(&scratch, &database).wait().exits(0).says("played 0 games");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_pair_that_two_workers_play_counts_once_and_a_lost_queue_is_posted_again() {
    let mut database = Database::new();
    let event = format!("{PATIENT}pairs = 3\n{}{}", rogue("waits"), greedies(1));
    let [home, slow, quick] = [(); 3].map(|()| Scratch::with_event(&event));
    let (mut coordinator, slow_worker) = (coordinate(&home, &database), work(&slow, &database));
    wait_for_rogue(&slow);
    // The database comes back without its jobs, as an old copy would.
    coordinator.signal(Signal::STOP);
    database.sql("delete from agon.jobs");
    database.stop();
    database.start();
    coordinator.signal(Signal::CONT);
    let quick_worker = work(&quick, &database);
    wait_for_rogue(&quick);
    [&slow, &quick].iter().for_each(|scratch| scratch.write("gate", ""));
    for process in [coordinator, slow_worker, quick_worker] {
        process.wait().exits(0);
    }
    assert_same_as_a_local_run(&home);
}

/// An event whose engine `bot` has this habit, and starts only where there is a file `library`.
fn with_bot(habit: &str) -> Scratch {
    let bot = "[[engine]]\nname = 'bot'\ncommand = './bot'\n";
    let scratch = Scratch::with_event(&format!("{PATIENT}{bot}{}", greedies(2)));
    let rogue = rogue_program();
    let script = format!(
        "#!/bin/sh\necho \"password=$PGPASSWORD\" >&2\ncat library || exit\nexec '{}' {habit}\n",
        rogue.display()
    );
    scratch.write("bot", script);
    fs::set_permissions(scratch.path("bot"), PermissionsExt::from_mode(0o755)).unwrap();
    scratch
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_engine_that_starts_on_no_worker_is_left_out_and_else_is_left_to_those_that_can() {
    let database = Database::new();
    let [home, broken, sound] = [(); 3].map(|()| with_bot("waits"));
    let broken_worker = work(&broken, &database);
    coordinate(&home, &database).wait().exits(1).says("bot cannot play on").says("are unplayed");
    assert_eq!(home.journal().len(), 2);
    assert!(home.read("results/cup/logs/bot~start.log").contains("library"));
    drop(broken_worker);

    sound.write("library", "");
    let (coordinator, sound_worker) = (coordinate(&home, &database), work(&sound, &database));
    wait_for_rogue(&sound);
    let broken_worker = work(&broken, &database);
    let given_up = "select count(*) from agon.workers where 'bot' = any(unfit)";
    wait_until("the worker gives up on the engine", || database.sql(given_up) == "1");
    sound.write("gate", "");
    coordinator.wait().exits(0).says("bot cannot play on");
    sound_worker.wait().exits(0).says("played 4 games");
    broken_worker.wait().exits(0).says("bot is left to other workers");
    assert_eq!(column(&home.table("standings"), "forfeits"), ["0"; 3]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn another_build_is_refused_and_forfeits_bring_their_logs_without_the_password() {
    let database = Database::new();
    let [home, away, other] = ["exits", "exits", "resigns"].map(with_bot);
    let coordinator = coordinate(&home, &database);
    work(&other, &database).wait().exits(2).says("bot: the file bot changed");

    away.write("library", "");
    let url = database.url().replace(&format!(":{}", database::PASSWORD), "");
    let mut worker = away.program(AGON);
    worker.args(["worker", &url, "--event", "cup.toml"]).env("PGPASSWORD", database::PASSWORD);
    let worker = Running::from(&mut worker).wait().exits(0);
    let run = coordinator.wait().exits(0).says("forfeit (crash): bot");
    let log = home.read("results/cup/logs/bot~g1~1.log");
    assert!(log.contains("password=\nout of ideas"), "{log}");
    for text in [worker.err, run.err, run.out, home.read("results/cup/journal.jsonl")] {
        assert!(!text.contains(database::PASSWORD), "{text}");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_worker_runs_nothing_that_its_own_file_does_not_name() {
    let database = Database::new();
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    let _coordinator = coordinate(&scratch, &database);
    wait_until("the tables are made", || {
        !database.sql("select to_regclass('agon.jobs')").is_empty()
    });
    let rename =
        "with changed as (update agon.jobs set white = 'touch ran' returning 1) table changed";
    wait_until("the job is posted", || database.sql(rename) == "1");
    work(&scratch, &database).wait().exits(1).says("touch ran and g2, which is not in this event");
    assert!(!scratch.path("ran").exists());
}
