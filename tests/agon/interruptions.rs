//! What goes wrong around agon stops a run or holds it up, and scores nothing.

use std::fs;

use crate::support::*;

/// A run that has finished two games, and whose rogue is to move until `gate` is written.
pub fn held_up(rogue_settings: &str) -> (Scratch, Running) {
    let stubborn = rogue("is-stubborn").replace("\"rogue\"", "'stubborn'");
    let engines = format!("{}{rogue_settings}{stubborn}{}", rogue("waits"), greedies(1));
    let scratch = Scratch::with_event(&format!("{PATIENT}concurrency = 1\n{engines}"));
    let run = scratch.start("run cup.toml");
    wait_until("the rogue is to move", || {
        fs::metadata(scratch.path("waiting")).is_ok_and(|file| file.len() > 0)
    });
    wait_until("the first pair is stored", || scratch.journal().len() == 2);
    (scratch, run)
}

pub fn has_no_forfeit(scratch: &Scratch) -> bool {
    column(&scratch.table("standings"), "forfeits") == ["0"; 3]
}

#[test]
fn a_signal_drops_the_running_game_and_writes_the_tables() {
    for &signal in STOP_SIGNALS {
        let (scratch, mut run) = held_up("");
        run.signal(signal);
        run.wait().exits(130).prints("Unplayed").says("Interrupted");
        assert!(scratch.processes().is_empty());
        assert_eq!(scratch.table("games").len(), 2);

        scratch.write("gate", "");
        scratch.run().says("4 games to play");
        assert!(has_no_forfeit(&scratch));
    }
}

#[test]
fn after_kill_9_no_engine_or_daemon_is_left() {
    let (scratch, mut run) = held_up("");
    // agon, two engines and the daemon are up in any case, and on Unix two keepers.
    assert!(scratch.processes().len() >= if cfg!(unix) { 6 } else { 4 });
    run.signal(Signal::KILL);
    wait_until("no process is left", || scratch.processes().is_empty());
}

#[test]
fn a_second_run_on_the_folder_is_refused() {
    let (scratch, run) = held_up("");
    for command in
        ["run cup.toml", "run cup.toml --fresh", "rule results/cup g1~stubborn --void --note x"]
    {
        scratch.agon(command).exits(1).says("in use by another agon");
    }
    scratch.agon("standings results/cup").exits(0);
    scratch.write("gate", "");
    run.wait().exits(0);
    assert_eq!(scratch.journal().len(), 6);
}

#[test]
fn a_rebuilt_engine_stops_the_run_with_nothing_scored() {
    let scratch = Scratch::with_event(&format!(
        "{PATIENT}{}{}files = 'net.bin'",
        greedies(1),
        rogue("waits")
    ));
    scratch.write("net.bin", "old");
    let run = scratch.start("run cup.toml");
    wait_until("the rogue is to move", || scratch.path("waiting").exists());
    scratch.write("net.bin", "new");
    scratch.write("gate", "");
    run.wait().exits(1).says("rogue changed during the run").says("net.bin");
    assert!(scratch.journal().is_empty());
}

#[test]
fn a_file_that_is_only_written_again_stops_nothing() {
    let (scratch, run) = held_up("files = 'cup.toml'\n");
    scratch.write("cup.toml", scratch.read("cup.toml"));
    scratch.write("gate", "");
    run.wait().exits(0);
}

#[test]
fn after_an_interrupted_fresh_start_the_advice_is_to_leave_out_fresh() {
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = 1000000\n{}", greedies(2)));
    let mut run = scratch.start("run cup.toml --fresh");
    wait_until("a game is played", || !scratch.journal().is_empty());
    run.signal(Signal::INT);
    let said = run.wait().exits(130).says("To go on, leave out --fresh").err;
    assert!(!said.contains("same command"), "{said}");
}
