//! A league on the queue.

use std::io::{BufRead, BufReader};

use super::*;
use crate::league::{build, current, has_played, league_of_folders, seeds_played};

/// A machine with one folder for each of `entries`, which are a name and a seed.
fn machine(entries: &[(&str, u64)]) -> Scratch {
    let scratch = league_of_folders();
    entries.iter().for_each(|(name, seed)| build(&scratch, &format!("in/{name}/bot"), *seed));
    scratch
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_worker_that_lacks_a_version_says_so_and_plays_the_others() {
    let (database, home) = (Database::new(), machine(&[("ann", 1), ("bo", 2)]));
    home.run();
    let games = home.journal().len();
    build(&home, "in/ann/bot", 3);
    let away = machine(&[("ann", 3), ("bo", 2)]);
    let (coordinator, worker) = (coordinate(&home, &database), work(&away, &database));
    coordinator.wait().exits(0);
    worker.wait().exits(0).says("this worker lacks 1 version, and plays the others: ann@1");

    let later = &home.journal()[games..];
    assert!(!later.is_empty() && later.iter().all(|game| game["white"] != "ann@1"));
    assert_eq!(Vec::from_iter(seeds_played(&home, &[1, 2, 3]).into_values()), [1, 3, 2]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_watched_league_waits_for_a_worker_to_get_the_very_build() {
    let database = Database::new();
    let [home, away] = [(); 2].map(|()| machine(&[("ann", 1), ("bo", 2)]));
    let mut coordinator = home.start(&format!("run cup.toml --watch --queue {}", database.url()));
    let _worker = work(&away, &database);
    wait_until("it is idle", || home.path("results/cup/history.csv").exists());

    build(&away, "in/ann/bot", 4);
    build(&home, "in/ann/bot", 3);
    let unfit = || database.sql("select unfit from agon.workers");
    wait_until("the worker lacks the version", || unfit().contains("ann@2"));
    assert!(!has_played(&home, "ann@2"));
    build(&away, "in/ann/bot", 3);
    wait_until("it has played", || has_played(&home, "ann@2"));

    coordinator.signal(Signal::INT);
    coordinator.wait().exits(130);
    assert_eq!(current(&home), ["bo@1", "ann@2"]);
    assert_eq!(seeds_played(&home, &[1, 2, 3, 4])["ann@2"], 3);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_league_is_not_complete_while_no_worker_has_a_current_version() {
    let database = Database::new();
    let home = machine(&[("ann", 1), ("bo", 2), ("cy", 3)]);
    let away = machine(&[("ann", 1), ("bo", 2)]);
    let mut coordinator = coordinate(&home, &database);
    let worker = work(&away, &database);
    let mut errors = BufReader::new(coordinator.child().stderr.take().unwrap()).lines();
    assert!(errors.any(|line| line.unwrap().contains("waiting for a worker that has both")));
    assert!(!has_played(&home, "cy@1"));

    let [from, to] = [&home, &away].map(|machine| machine.path("results/cup/versions"));
    Running::from(home.program("cp").arg("-rn").arg(from.join(".")).arg(to)).wait();
    assert!(errors.all(|line| !line.unwrap().contains("error")));
    coordinator.wait().exits(0);
    worker.wait().exits(0);
    assert_eq!(seeds_played(&home, &[1, 2, 3])["cy@1"], 3);
}
