//! An engine for agon's tests, with one bad habit: `rogue HABIT`. Otherwise it plays as `greedy`.
//!
//! A habit shows in one of three places: as it starts and ends (here), when it is to move
//! (`moves.rs`), or in what it reads and writes (`streams.rs`). `guest.rs` gives it a dialect,
//! `options.rs` has the habits that need options, and `resources.rs` those that a sandbox limits.

mod guest;
mod moves;
mod options;
#[cfg(target_os = "linux")]
mod probe;
#[cfg(target_os = "linux")]
mod resources;
mod streams;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::{
    env, fs, io,
    process::{self, Child, Command},
    thread,
    time::Duration,
};

use agon_protocol::{Player, run_engine};

fn main() -> io::Result<()> {
    let habit = env::args().nth(1).unwrap_or_default();
    match habit.as_str() {
        "fails-to-start" => die("the weights are missing"),
        "fails-to-start-twice"
            if ["first", "second"].iter().any(|f| fs::File::create_new(f).is_ok()) =>
        {
            die("not yet")
        }
        "is-mute" => sleep(),
        "is-stubborn" => {
            system::ignore_requests_to_end();
            drop(fork("as-daemon"));
        }
        "burns" => drop([fork("as-burner"), fork("as-burning-daemon")]),
        #[cfg(target_os = "linux")]
        "probes" => probe::report(),
        #[cfg(windows)]
        "presses-ctrl-c" => system::press_ctrl_c(),
        helper if helper.starts_with("as-") => help(helper),
        _ => {}
    }
    let player: &mut dyn Player = match habit.as_str() {
        "has-options" | "dies-of-an-option" => &mut options::WithOptions::default(),
        _ => &mut guest::Guest { rogue: moves::Rogue::new(&habit), habit: habit.clone() },
    };
    let (input, mut output) = (streams::Input::new(&habit), streams::Output::new(&habit));
    run_engine(guest::protocol(), player, "rogue", input, &mut output)?;
    if habit == "is-stubborn" {
        sleep();
    }
    Ok(())
}

/// What a child process of the engine does.
fn help(role: &str) -> ! {
    if role.ends_with("daemon") {
        system::become_daemon();
    }
    if role.contains("toil") {
        (0..if role.contains("long") { 10 } else { 1 }).for_each(|_| guest::toil());
        process::exit(0);
    }
    if role.contains("quitter") {
        process::exit(0);
    }
    if role.contains("lingering") {
        linger();
    }
    if role.contains("hog") {
        moves::hog();
    }
    if role.contains("burn") {
        loop {
            std::hint::spin_loop();
        }
    }
    sleep()
}

/// Starts a child that shares the engine's pipes.
fn fork(role: &str) -> Child {
    Command::new(env::current_exe().expect("own path")).arg(role).spawn().expect("a child")
}

fn die(last_words: &str) -> ! {
    eprintln!("{last_words}");
    process::exit(3)
}

/// Gives the keeper time to notice, and then ends.
fn linger() -> ! {
    thread::sleep(Duration::from_secs(100));
    process::exit(0)
}

fn sleep() -> ! {
    loop {
        thread::park();
    }
}
