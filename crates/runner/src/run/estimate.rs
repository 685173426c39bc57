//! Estimates how many games a run has to play, and how long they will take.

use std::{collections::BTreeSet, time::Duration};

use agon_model::TimeControl;
use agon_tournament::{
    EventState,
    format::{interface::Length, properties_of},
};

use crate::{plan::Plan, resolved_engine::ResolvedEngine};

/// The work that a run has to do.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The number of games to play. The format's `Length` says whether this number is exact, a
    /// bound or a guess.
    pub games: u64,

    /// Further games that are due, but have an engine that is already known to be left out.
    pub unplayable: u64,

    /// About how long the games will take, if that can be estimated.
    pub time: Option<Duration>,

    /// Whether `time` comes from stored games. If not, it assumes that engines use all their time.
    pub is_measured: bool,
}

impl Estimate {
    pub(super) fn of(plan: &Plan, state: &EventState) -> Self {
        let (event, engines) = (&plan.event, plan.engines.len() as u64);
        let unfit = plan.engines.iter().filter(|engine| engine.unfit.is_some());
        let unfit = BTreeSet::from_iter(unfit.filter_map(|it| state.index.player(&it.name)));
        let (mut due, mut unplayable) = (0, 0);
        for games in plan.missing(state) {
            match games[0].players.iter().any(|player| unfit.contains(player)) {
                true => unplayable += games.len() as u64,
                false => due += games.len() as u64,
            }
        }
        // A run stops at the first round that waits for a person.
        let pairings = if event.has_people() { 0 } else { state.format.later_pairings() };
        let mut later = pairings * event.meeting_games();
        // After a ruling, stored games of later rounds may count again, and so need no playing.
        if properties_of(event).length == Length::AtLeast {
            later = later.saturating_sub((state.index.games().len() - state.games.len()) as u64);
        }
        let games = due + later + state.format.games_to_choose(state.index);

        let is_measured = state.games.len() >= 4;
        let seconds_a_game = if is_measured {
            let seconds = state.games.iter().flat_map(|game| game.seconds()).map(f64::from);
            Some(seconds.sum::<f64>() / state.games.len() as f64)
        } else {
            // Too few games are stored to take an average, so guess each side's number of turns
            // from the board's area. An Amazons game fills about half the board before it is
            // decided. Neutron games are shorter, so the guess is high for them.
            let turns_each = f64::from(event.game.size()).powi(2) / 3.5;
            let each = plan.engines.iter().map(|engine| seconds_for(engine, turns_each));
            each.sum::<Option<f64>>().map(|all| 2.0 * all / engines as f64)
        };
        let at_once =
            (plan.concurrency as u64).min(games.div_ceil(event.meeting_games().clamp(1, 2))).max(1);
        let seconds = seconds_a_game.map(|each| each * games as f64 / at_once as f64);

        let time = seconds.and_then(|all| Duration::try_from_secs_f64(all).ok());
        Estimate { games, unplayable, time, is_measured }
    }
}

/// The seconds that an engine needs for `turns` moves if it uses all its time. Returns `None` under
/// a limit in nodes or depth.
fn seconds_for(engine: &ResolvedEngine, turns: f64) -> Option<f64> {
    match engine.timing.time {
        _ if engine.is_instant() => Some(turns * 1e-4),
        TimeControl::Fischer { base, increment } => {
            Some(base.as_secs_f64() + turns * increment.as_secs_f64())
        }
        TimeControl::PerMove(time) => Some(turns * time.as_secs_f64()),
        TimeControl::Nodes(_) | TimeControl::Depth(_) => None,
    }
}
