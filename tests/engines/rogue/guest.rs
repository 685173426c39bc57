//! The rogue in the other dialects, and the habits that bear on clocks and openings.

use std::{
    env,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use agon_engines::Builtin;
use agon_protocol::{Player, Protocol, SearchInfo, SearchLimits};
use agon_rules::{Game, Move, Position};

use crate::{fork, moves::Rogue, sleep, system};

static HAS_THOUGHT: AtomicBool = AtomicBool::new(false);

/// The dialect that `ROGUE_PROTOCOL` names.
pub fn protocol() -> Protocol {
    env::var("ROGUE_PROTOCOL").map_or(Protocol::Ugi, |name| name.parse().expect("a protocol"))
}

/// Whether it is the kind of Botzone bot that reads all of its input, answers and exits.
pub fn lives_for_one_turn() -> bool {
    env::var_os("ROGUE_ONE_TURN").is_some()
}

/// Whether it has been asked for a move in a dialect other than UGI, past any trial move.
pub fn has_thought() -> bool {
    protocol() != Protocol::Ugi && HAS_THOUGHT.load(Ordering::Relaxed)
}

pub struct Guest {
    pub habit: String,
    pub rogue: Rogue,
}

impl Player for Guest {
    fn choose(
        &mut self,
        position: &Position,
        limits: &SearchLimits,
        report: &mut dyn FnMut(SearchInfo),
    ) -> Option<Move> {
        let start = position.name().start();
        // Some handshakes have a trial move, which it must pass to get into a game.
        if protocol() != Protocol::Ugi && *position == start {
            return Builtin::Greedy.player(1).choose(position, limits, report);
        }
        let is_first = !HAS_THOUGHT.swap(true, Ordering::Relaxed);
        match self.habit.as_str() {
            "ignores-openings" if is_first => return self.rogue.choose(&start, limits, report),
            "closes-input" => system::close_input(),
            "naps" if is_first => thread::sleep(Duration::from_secs(1)),
            "toils" => toil(),
            "has-a-burner" => {
                drop(fork("as-burning-daemon"));
                sleep();
            }
            "has-brief-toilers" => loop {
                fork("as-toiler").wait().ok()?;
            },
            _ => {}
        }
        self.rogue.choose(position, limits, report)
    }
}

/// Uses 10 ms of processor time.
pub fn toil() {
    let used = system::processor_time;
    let end = used() + Duration::from_millis(10);
    while used() < end {}
}
