use std::time::Duration;

use agon_record::{Format, Tally, TimeControl};

use super::Run;
use crate::{Contestant, Venue};

/// What a run has before it.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The games to play: for an SPRT the most, and for a knockout the fewest.
    pub games: u64,
    /// How many are played at once, unless that is up to the workers of a queue.
    pub concurrency: Option<usize>,
    /// About how long they will take, where anything tells.
    pub time: Option<Duration>,
}

impl Run {
    /// How much there is to play.
    pub fn outlook(&self) -> Outlook {
        let (tally, event) = (Tally::of(self.ledger()), &self.plan.event);
        let engines = self.plan.contestants.len() as u64;
        let matches_to_come = match (&event.format, tally.bracket()) {
            (Format::Swiss { rounds }, _) => {
                u64::from(*rounds).saturating_sub(self.ledger().rounds().len() as u64)
                    * (engines / 2)
            }
            (_, Some(bracket)) => bracket.rounds.last().map_or(0, |round| round.len() as u64 - 1),
            _ => 0,
        };
        let due = self.plan.venue.missing(&tally).map(|games| games.len() as u64).sum::<u64>();
        let games = due + matches_to_come * 2 * u64::from(event.pairs);

        let seconds_a_game = if tally.games.len() >= 4 {
            let seconds = tally.games.iter().flat_map(|game| game.seconds()).map(f64::from);
            Some(seconds.sum::<f64>() / tally.games.len() as f64)
        } else {
            // A game fills about half the board before it is decided; Neutron's are shorter still.
            let turns_each = f64::from(event.game.size()).powi(2) / 3.5;
            let each = self.plan.contestants.iter().map(|engine| seconds_for(engine, turns_each));
            each.sum::<Option<f64>>().map(|all| 2.0 * all / engines as f64)
        };
        let at_once = (self.plan.concurrency as u64).min(games.div_ceil(2)).max(1);
        let seconds = seconds_a_game.map(|each| each * games as f64 / at_once as f64);
        let concurrency =
            (!matches!(self.plan.venue, Venue::Queue(_))).then_some(self.plan.concurrency);
        Outlook {
            games,
            concurrency,
            time: seconds.and_then(|all| Duration::try_from_secs_f64(all).ok()),
        }
    }
}

/// The time that an engine takes for its side of a game, if it uses what it is given.
fn seconds_for(engine: &Contestant, turns: f64) -> Option<f64> {
    match engine.timing.time {
        _ if engine.is_instant() => Some(turns * 1e-4),
        TimeControl::Fischer { base, increment } => {
            Some(base.as_secs_f64() + turns * increment.as_secs_f64())
        }
        TimeControl::PerMove(time) => Some(turns * time.as_secs_f64()),
        TimeControl::Nodes(_) | TimeControl::Depth(_) => None,
    }
}
