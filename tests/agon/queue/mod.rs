//! `agon run --queue` and `agon worker`, with a real PostgreSQL.

mod access;
mod authors;
mod beside_psql;
mod certificates;
mod database;
mod dead_coordinator;
mod league;
mod logins;
mod schema;
mod troubles;

use std::fs;

use database::Database;

use crate::support::*;

fn coordinate(scratch: &Scratch, database: &Database) -> Running {
    scratch.start(&format!("run cup.toml --queue {}", database.url()))
}

fn work(scratch: &Scratch, database: &Database) -> Running {
    scratch.start(&format!("worker {} --event cup.toml --concurrency 1 --lease 3s", database.url()))
}

/// A finished event, whose run only connects to the queue and tells it so.
fn finished_event() -> Scratch {
    let scratch = Scratch::with_event(&format!("{PATIENT}{}", greedies(2)));
    scratch.run();
    scratch
}

/// Returns once the rogue that `waits` is to move in this folder.
fn wait_for_rogue(scratch: &Scratch) {
    wait_until("the rogue is to move", || fs::remove_file(scratch.path("waiting")).is_ok());
}

#[track_caller]
fn assert_same_as_a_local_run(queued: &Scratch) {
    let local = Scratch::with_event(&queued.read("cup.toml"));
    local.write("gate", "");
    local.run();
    assert_eq!(queued.tables(), local.tables());
    let mut ids = Vec::from_iter(queued.journal().iter().map(|game| game["id"].to_string()));
    ids.sort();
    assert!(ids.windows(2).all(|two| two[0] != two[1]), "a game is stored twice");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_worker_the_coordinator_and_the_database_are_killed_and_the_tables_are_a_local_runs() {
    const GAMES: usize = 720;
    let mut database = Database::new();
    let event = format!("{PATIENT}pairs = 60\n{}{}", rogue("waits"), greedies(3));
    let [home, doomed, others] = [(); 3].map(|()| Scratch::with_event(&event));
    others.write("gate", "");
    let play_on = || {
        let before = home.journal().len();
        wait_until("more games are stored", || home.journal().len() >= before + 20);
        assert!(home.journal().len() < GAMES, "the run ended too soon");
    };

    let (mut coordinator, mut worker) = (coordinate(&home, &database), work(&doomed, &database));
    wait_for_rogue(&doomed);
    let workers = [(); 3].map(|()| work(&others, &database));
    play_on();
    let held = "select min(number) from agon.jobs";
    let its_job = database.sql(held);
    worker.signal(Signal::KILL);
    // With the gate shut the others soon stand still, so the run cannot end while the lease lasts.
    fs::remove_file(others.path("gate")).unwrap();
    let is_leased = format!("select leased_until > now() from agon.jobs where number = {its_job}");
    wait_until("the lease runs out", || database.sql(&is_leased) != "t");
    others.write("gate", "");
    wait_until("its job is played again", || database.sql(held) != its_job);

    coordinator.signal(Signal::KILL);
    assert_eq!(coordinator.wait().code, None);
    let coordinator = coordinate(&home, &database);
    play_on();

    database.kill();
    database.start();
    coordinator.wait().exits(0).says("trying again").says("The queue is back");
    for worker in workers {
        worker.wait().exits(0).says("cup is complete");
    }
    assert_eq!(home.journal().len(), GAMES);
    assert_same_as_a_local_run(&home);
    assert_eq!(database.sql("select count(*) from agon.jobs"), "0");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn events_of_every_format_share_one_database_and_names_stay_text() {
    let database = Database::new();
    let odd = builtin("x'); drop table agon.jobs; --\"{é,$1}\\", "random");
    let events = [
        ("name = \"robin's; --\"\npairs = 2", greedies(2) + &odd),
        ("name = 'gauntlet'\nformat = 'gauntlet'\npairs = 2", greedies(3) + "hero = true"),
        ("name = 'swiss'\nformat = 'swiss'\nrounds = 3", greedies(5)),
        ("name = 'knockout'\nformat = 'knockout'", greedies(5)),
        ("name = 'sprt'\nformat = 'sprt'\nsprt.elo1 = 100", greedies(1) + &odd),
    ];
    let runs = events.map(|(settings, engines)| {
        let scratch = Scratch::with_event(&format!("{PATIENT}{settings}\n{engines}"));
        let worker = work(&scratch, &database);
        let run =
            scratch.start(&format!("run cup.toml --out results/cup --queue {}", database.url()));
        (scratch, worker, run)
    });
    for (scratch, worker, run) in runs {
        run.wait().exits(0);
        worker.wait().exits(0);
        let queued = scratch.tables();
        scratch.agon("run cup.toml --out results/cup --fresh").exits(0);
        assert_eq!(queued, scratch.tables());
    }
}
