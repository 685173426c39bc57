//! A machine that has less to give than the default limits, or runs out during a game.

use super::*;

/// The machines on which the test is an ordinary user's, whose limits only root can set up.
fn ordinary_users() -> Vec<Machine> {
    let all = Vec::from_iter(machines().into_iter().filter(|machine| machine.user.is_some()));
    if all.is_empty() {
        skip("it needs root, to act as a user who has no other process");
    }
    all
}

/// Starts `./agon` with `arguments`, where the folder for temporary files holds only 64 MiB.
fn start_with_small_disk(machine: Machine, scratch: &Scratch, arguments: &str) -> Running {
    let user = machine.user.unwrap();
    // This gives the user the folder.
    machine.start(scratch, "true").wait();
    let mount = format!("mount -t tmpfs -o size=64m,uid={user} small tmp");
    let agon = format!("setpriv --reuid {user} --regid {user} --clear-groups ./agon {arguments}");
    Machine { user: None, ..machine }
        .start(scratch, &format!("unshare -m sh -c '{mount} && exec {agon}'"))
}

#[test]
#[ignore = "needs util-linux"]
fn the_limit_on_processes_shrinks_to_what_the_user_may_have() {
    for machine in ordinary_users() {
        let entries =
            [("ann", "is-busy"), ("bo", "is-busy"), ("cy", "forks"), ("di", "starts-threads")];
        let scratch = class_of("concurrency = 8", &entries);
        let run =
            machine.start(&scratch, "prlimit --nproc=150 ./agon run cup.toml").wait().exits(0);
        run.says("so it plays 1 game at once and not 8")
            .says("can give each sandboxed engine only 3");
        assert_eq!(forfeits(&scratch), ["cy processes", "di processes"], "{machine:?}");
        assert_nothing_is_left(&scratch);
    }
}

#[test]
#[ignore = "needs util-linux"]
fn the_limit_on_disk_shrinks_and_leaves_room_for_the_results() {
    for machine in ordinary_users() {
        let scratch = class_of(
            "concurrency = 1",
            &[("ann", "is-busy"), ("bo", "is-busy"), ("cy", "fills-a-file")],
        );
        let run = start_with_small_disk(machine, &scratch, "run cup.toml --out tmp/cup --json");
        let run =
            run.wait().exits(0).says("only 16 MiB of disk").says("cy wrote more than the 16 MiB");
        let rows = run.json()["standings"].take();
        let forfeits = rows.as_array().unwrap().iter().map(|row| row["forfeits"].as_u64().unwrap());
        assert_eq!(Vec::from_iter(forfeits), [0, 0, 4]);
    }
}

#[test]
#[ignore = "needs util-linux"]
fn a_game_is_not_scored_if_the_machine_has_run_out() {
    for machine in ordinary_users().into_iter().take(1) {
        let scratch = class_of("concurrency = 1", &[("ann", "needs-disk"), ("bo", "waits")]);
        scratch.edit("cup.toml", "sandbox = true", "");
        let mut run = start_with_small_disk(machine, &scratch, "run cup.toml");
        wait_until("bo is to move", || scratch.path("in/bo/waiting").exists());
        let its_view = format!("/proc/{}/cwd/tmp/filler", run.child().id());
        fs::write(its_view, vec![1; 65 << 20]).unwrap_err();
        scratch.write("in/bo/gate", "");
        let run = run.wait().exits(1).says("ann~bo~1 is not scored, and is played again");
        run.says("this machine cannot run the engines: the machine ran out of room in");
        assert!(scratch.journal().is_empty());
    }
}

#[test]
fn a_run_plays_no_more_games_at_once_than_fit_into_memory() {
    let engines = format!("memory = '100000GiB'\nconcurrency = 4\n{}", greedies(3));
    let run = Scratch::with_event(&format!("{PATIENT}{engines}")).run();
    run.says("so it plays 1 game at once and not 4").says("less than two engines may take");
}

#[test]
fn idle_engines_are_shut_down_if_they_do_not_fit() {
    let names = ["a", "b", "c", "d"]
        .map(|name| rogue("is-sound").replace("\"rogue\"", &format!("'{name}'")));
    let running_at_the_gate = |settings: &str| {
        let event =
            format!("{PATIENT}concurrency = 1\n{settings}\n{}{}", names.concat(), rogue("waits"));
        let scratch = Scratch::with_event(&event);
        let run = scratch.start("run cup.toml");
        wait_until("the last engine is to move", || scratch.path("waiting").exists());
        let is_engine = |process: &&u32| {
            fs::read_link(format!("/proc/{process}/exe")).is_ok_and(|it| it.ends_with("rogue"))
        };
        let count = scratch.processes().iter().filter(is_engine).count();
        scratch.write("gate", "");
        run.wait().exits(0);
        count
    };
    assert_eq!([running_at_the_gate(""), running_at_the_gate("memory = '100000GiB'")], [5, 2]);
}
