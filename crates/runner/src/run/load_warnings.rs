//! Warns when this machine is too busy for its clocks to be fair.

use agon_process::load_per_processor;
use std::time::{Duration, Instant};

use agon_model::{ClockKind, TimeControl, Timing, units::counted};

use crate::plan::Plan;

/// From this load for each processor, engines clearly have to wait for one.
const HEAVY_LOAD: f64 = 1.5;
/// Such waits cannot lose a game whose moves may take this long, with the margin.
const SAFE_MOVE: Duration = Duration::from_secs(10);
/// About how many moves one side makes in a game.
const MOVES: u32 = 30;
const LOOK_EVERY: Duration = Duration::from_secs(5);

/// Gives each warning about this machine's load once.
pub struct LoadWarnings {
    crowding: Option<String>,
    is_load_a_risk: bool,
    next_look: Instant,
}

impl LoadWarnings {
    /// For a run that plays this many `games` at once.
    pub fn new(plan: &Plan, games: usize) -> Self {
        let processors = std::thread::available_parallelism().map_or(games, usize::from);
        let crowding = (games > processors).then(|| {
            format!(
                "{games} games at once are more than the {} here can serve, so engines wait while \
                 their clocks run; lower --concurrency to {processors}",
                counted(processors, "processor")
            )
        });
        let mut thinkers = plan.engines.iter().filter(|engine| !engine.is_instant());
        let is_load_a_risk = thinkers.any(|engine| is_tight(engine.timing));
        Self { crowding, is_load_a_risk, next_look: Instant::now() }
    }

    /// The next warning, if one is due. It is cheap to call often.
    pub fn due(&mut self) -> Option<String> {
        self.crowding.take().or_else(|| self.of_load(load_per_processor))
    }

    fn of_load(&mut self, load: impl FnOnce() -> Option<f64>) -> Option<String> {
        if !self.is_load_a_risk || Instant::now() < self.next_look {
            return None;
        }
        self.next_look = Instant::now() + LOOK_EVERY;
        let load = load().filter(|&load| load >= HEAVY_LOAD)?;
        self.is_load_a_risk = false;
        Some(format!(
            "this machine's load is {load:.1} for each processor, so engines are charged time that \
             they did not get; stop other work, lower --concurrency, or use clock = \"cpu\""
        ))
    }
}

/// Whether waiting for a processor can cost an engine a game.
fn is_tight(timing: Timing) -> bool {
    let a_move = match timing.time {
        TimeControl::Fischer { base, increment } => (base / MOVES).saturating_add(increment),
        TimeControl::PerMove(time) => time,
        TimeControl::Nodes(_) | TimeControl::Depth(_) => return false,
    };
    let allowed = a_move.saturating_add(Duration::from_millis(timing.margin_ms));
    timing.clock == ClockKind::Wall && allowed < SAFE_MOVE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_short_moves_on_the_wall_clock_mind_the_load() {
        for (time, margin_ms, clock, is_at_risk) in [
            ("10+0.1", 50, ClockKind::Wall, true),
            ("1/move", 50, ClockKind::Wall, true),
            ("1/move", 9000, ClockKind::Wall, false),
            ("10m+0", 50, ClockKind::Wall, false),
            ("10+0.1", 50, ClockKind::Cpu, false),
            ("depth 3", 50, ClockKind::Wall, false),
        ] {
            let timing = Timing { time: time.parse().unwrap(), margin_ms, clock };
            assert_eq!(is_tight(timing), is_at_risk, "{timing:?}");
        }
    }

    #[test]
    fn a_heavy_load_is_told_once() {
        let mut warnings =
            LoadWarnings { crowding: None, is_load_a_risk: true, next_look: Instant::now() };
        let warnings = [1.1, 2.0, 3.0].map(|load| {
            warnings.next_look = Instant::now();
            warnings.of_load(|| Some(load))
        });
        assert!(matches!(&warnings, [None, Some(told), None] if told.contains("load is 2.0")));
    }
}
