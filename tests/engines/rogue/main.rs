//! An engine for agon's tests, with one bad habit: `rogue HABIT`. Otherwise it plays as `greedy`.
//!
//! A habit shows in one of three places: as it starts and ends (here), when it is to move
//! (`moves.rs`), or in what it reads and writes (`streams.rs`). `guest.rs` gives it a dialect,
//! `options.rs` has the habits that need options, and `resources.rs` those that a sandbox limits.

mod guest;
mod moves;
mod options;
mod probe;
mod resources;
mod streams;

use std::{
    env, fs, io,
    process::{self, Child, Command},
    sync::Arc,
    thread,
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
            signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::default())?;
            drop(fork("as-daemon"));
        }
        "burns" => drop([fork("as-burner"), fork("as-burning-daemon")]),
        "probes" => probe::report(),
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
        rustix::process::setsid().expect("a new session");
    }
    if role.contains("toil") {
        (0..if role.contains("long") { 10 } else { 1 }).for_each(|_| guest::toil());
        process::exit(0);
    }
    if role.contains("quitter") {
        process::exit(0);
    }
    if role.contains("lingering") {
        resources::linger();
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

fn sleep() -> ! {
    loop {
        thread::park();
    }
}
