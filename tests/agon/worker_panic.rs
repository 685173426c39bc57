//! A worker thread that panics ends the run with an error, and does not hang it.

use std::{
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
};

use agon_model::Error;
use agon_process::StopFlag;
use agon_runner::{Run, load_event};

use crate::support::*;

#[test]
fn a_panic_in_one_worker_halts_the_run_and_keeps_the_finished_games() {
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = 50\n{}", greedies(2)));
    let mut plan = load_event(&scratch.path("cup.toml"), Path::new(AGON), &|_| {}).unwrap();
    plan.concurrency = 2;
    let mut run = Run::open(plan, &scratch.path("results/cup"), &[]).unwrap();

    // The watcher runs on a worker's thread. It panics once, in the fifth pair.
    let calls = AtomicUsize::new(0);
    let ended = run.play(&StopFlag::default(), &mut |_, _| {}, &|id, _| {
        assert!(id.pair != 5 || calls.fetch_add(1, Ordering::SeqCst) > 0, "a planted bug");
    });
    let Err(Error::Halted(problem)) = ended else { panic!("{ended:?}") };
    assert!(problem.cause.contains("a worker thread failed"), "{problem}");
    assert!(run.index().games().len() >= 6);
    assert!(scratch.processes().is_empty());

    drop(run);
    scratch.run();
    assert_eq!(scratch.table("games").len(), 100);
}
