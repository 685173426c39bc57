//! The habits that show when the engine is to move.

use std::{
    env, fs,
    hint::black_box,
    io::{self, Write},
    path::Path,
    process::{self, Command},
    thread,
    time::Duration,
};

use agon_engines::Builtin;
use agon_model::rng::Rng;
use agon_protocol::{Player, SearchInfo, SearchLimits};
use agon_rules::{Game, Move, Position};

use crate::{die, fork, linger, sleep, system};

pub const MOST_PROCESSES: usize = 300;

/// What `is-chaotic` draws from.
const CHAOS: [&str; 12] = [
    "hangs",
    "exits",
    "is-killed",
    "stops-itself",
    "closes-output",
    "is-illegal",
    "floods",
    "floods-one-line",
    "floods-errors",
    "leaves-a-daemon",
    "kills-its-keeper",
    "hogs",
];

pub struct Rogue {
    habit: String,
    greedy: Box<dyn Player>,
    random: Box<dyn Player>,
}

impl Rogue {
    pub fn new(habit: &str) -> Self {
        Self {
            habit: habit.into(),
            greedy: Builtin::Greedy.player(1),
            random: Builtin::Random.player(1),
        }
    }
}

impl Player for Rogue {
    fn choose(
        &mut self,
        position: &Position,
        limits: &SearchLimits,
        report: &mut dyn FnMut(SearchInfo),
    ) -> Option<Move> {
        // By the position, so that it acts alike in every run, and in a new process each turn.
        let mut dice = Rng::for_position(1, position);
        let habit = match self.habit.as_str() {
            "is-chaotic" if dice.below(40) == 0 => CHAOS[dice.below(CHAOS.len() as u64) as usize],
            habit => habit,
        };
        misbehave(habit);
        match habit {
            "resigns" => None,
            // A move of the opponent's.
            "is-illegal" | "is-late-and-illegal" => {
                position.after(position.nth_move(0)?).nth_move(0)
            }
            "slips" if dice.below(50) == 0 => self.random.choose(position, limits, report),
            _ => self.greedy.choose(position, limits, report),
        }
    }
}

fn misbehave(habit: &str) {
    let info = "info depth 1 score cp 0 pv a1-a2/a3\n";
    match habit {
        "hangs" => sleep(),
        "is-late" | "is-late-and-illegal" => thread::sleep(Duration::from_millis(2500)),
        "exits" => die("out of ideas"),
        "closes-output" => {
            system::close_output();
            sleep();
        }
        "closes-errors" => system::close_errors(),
        "floods" => flood(io::stdout(), info, usize::MAX),
        "floods-one-line" => flood(io::stdout(), "x", usize::MAX),
        "floods-errors" => flood(io::stderr(), "x", usize::MAX),
        "chatters" => {
            flood(io::stdout(), info, 4);
            flood(io::stderr(), "thinking\n", 4);
        }
        "leaves-a-daemon" => {
            drop(fork("as-daemon"));
            die("the child has the pipes");
        }
        "hogs" => hog(),
        "has-a-hog" => {
            drop(fork("as-hog-daemon"));
            sleep();
        }
        "reserves-addresses" => std::mem::forget(black_box(Vec::<u8>::with_capacity(1 << 30))),
        "waits" => wait_at_gate(),
        "forks" => {
            let start = || Command::new(env::current_exe()?).arg("as-lingering-daemon").spawn();
            let _ = (0..MOST_PROCESSES).try_for_each(|_| start().map(drop));
            linger()
        }
        habit => system::misbehave(habit),
    }
}

fn flood(mut stream: impl Write, text: &str, pipefuls: usize) {
    let pipeful = text.repeat((1 << 16) / text.len());
    for _ in 0..pipefuls {
        stream.write_all(pipeful.as_bytes()).unwrap_or_else(|_| process::exit(0));
    }
}

pub fn hog() -> ! {
    let _held = black_box(vec![1u8; 200 << 20]);
    sleep()
}

/// Lets a test hold a game still: it writes `waiting`, and moves once `gate` is there.
fn wait_at_gate() {
    if !Path::new("gate").exists() {
        fs::write("waiting", process::id().to_string()).expect("a writable folder");
    }
    while !Path::new("gate").exists() {
        thread::sleep(Duration::from_millis(2));
    }
}
