//! Whether this machine can play fairly: cores for each game, and warnings where it cannot.

use std::time::{Duration, Instant};

use agon_protocol::os;
use agon_record::{Clock, TimeControl, Timing, units::counted};

use crate::{Error, Plan};

/// The load for each processor from which engines plainly wait for their turn on one.
const HEAVY_LOAD: f64 = 1.5;
/// A move that may take this long, with its margin, is not lost by such waits.
const SAFE_MOVE: Duration = Duration::from_secs(10);
/// About the moves that one side makes in a game.
const MOVES: u32 = 30;
const LOOK_EVERY: Duration = Duration::from_secs(5);

/// The processors of each game that `plan` plays at once; none unless it asks for `pin`.
pub fn places(plan: &Plan) -> Result<Vec<Vec<usize>>, Error> {
    if !plan.pin {
        return Ok(Vec::new());
    }
    let refusal = |cause| Error::Refused(format!("`pin = true` cannot be had: {cause}"));
    let cores = os::cores().map_err(|cause| refusal(format!("{cause}; take the key out")))?;
    share_out(&cores, plan.concurrency).ok_or_else(|| {
        refusal(format!(
            "{} games at once need a processor each, and agon may use {}; lower --concurrency",
            plan.concurrency,
            cores.concat().len()
        ))
    })
}

/// Equal shares, of whole cores while there are enough: threads of one core slow each other.
fn share_out(cores: &[Vec<usize>], games: usize) -> Option<Vec<Vec<usize>>> {
    let threads = Vec::from_iter(cores.iter().flatten().map(|&thread| vec![thread]));
    let units = if games <= cores.len() { cores } else { &threads };
    let each = units.len().checked_div(games).filter(|&each| each > 0)?;
    Some(units.chunks(each).take(games).map(<[_]>::concat).collect())
}

/// Finds what makes this machine's clocks doubtful, and says each thing once.
pub struct Doubts {
    crowding: Option<String>,
    minds_load: bool,
    next_look: Instant,
}

impl Doubts {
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
        let mut thinkers = plan.contestants.iter().filter(|engine| !engine.is_instant());
        let minds_load = thinkers.any(|engine| is_tight(engine.timing));
        Self { crowding, minds_load, next_look: Instant::now() }
    }

    /// A warning that is due. It is cheap to ask often.
    pub fn due(&mut self) -> Option<String> {
        self.crowding.take().or_else(|| self.of_load(os::load))
    }

    fn of_load(&mut self, load: impl FnOnce() -> Option<f64>) -> Option<String> {
        if !self.minds_load || Instant::now() < self.next_look {
            return None;
        }
        self.next_look = Instant::now() + LOOK_EVERY;
        let load = load().filter(|&load| load >= HEAVY_LOAD)?;
        self.minds_load = false;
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
    timing.clock == Clock::Wall && allowed < SAFE_MOVE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_get_equal_shares_and_whole_cores_while_there_are_enough() {
        let cores = [vec![0, 3], vec![1, 4], vec![2, 5]];
        assert_eq!(share_out(&cores, 1).unwrap(), [[0, 3, 1, 4, 2, 5]]);
        assert_eq!(share_out(&cores, 2).unwrap(), [[0, 3], [1, 4]]);
        assert_eq!(share_out(&cores, 4).unwrap(), [[0], [3], [1], [4]]);
        assert_eq!(share_out(&cores, 7), None);
    }

    #[test]
    fn only_short_moves_on_the_wall_clock_mind_the_load() {
        for (time, margin_ms, clock, minds) in [
            ("10+0.1", 50, Clock::Wall, true),
            ("1/move", 50, Clock::Wall, true),
            ("1/move", 9000, Clock::Wall, false),
            ("10m+0", 50, Clock::Wall, false),
            ("10+0.1", 50, Clock::Cpu, false),
            ("depth 3", 50, Clock::Wall, false),
        ] {
            let timing = Timing { time: time.parse().unwrap(), margin_ms, clock };
            assert_eq!(is_tight(timing), minds, "{timing:?}");
        }
    }

    #[test]
    fn a_heavy_load_is_told_once() {
        let mut doubts = Doubts { crowding: None, minds_load: true, next_look: Instant::now() };
        let warnings = [1.1, 2.0, 3.0].map(|load| {
            doubts.next_look = Instant::now();
            doubts.of_load(|| Some(load))
        });
        assert!(matches!(&warnings, [None, Some(told), None] if told.contains("load is 2.0")));
    }
}
