//! Decides whether `agon run --replay` starts a new replay, or continues an earlier one.

use agon_model::{Decision, Ruling};
use agon_tournament::{EventState, JournalIndex};

use crate::plan::Plan;

/// Whether `--replay` should make the stored games of the engine `name` stop counting. The answer
/// is no if the engine has no games. It is also no if an earlier replay of the same build is
/// unfinished: repeating an interrupted command must continue that replay, not restart it.
pub fn has_games_to_replay(index: &JournalIndex, plan: &Plan, name: &str) -> bool {
    let Some(player) = index.player(name) else { return false };
    let [before, now] = [index.event(), &plan.event].map(|event| event.entrant(name));
    let was_set_aside = |ruling: &Ruling| ruling.decision == Decision::ReplayEngine(name.into());
    let is_under_way = before == now
        && index.rulings().iter().any(was_set_aside)
        && plan.missing(&EventState::of(index)).any(|games| games[0].players.contains(&player));
    !is_under_way && index.games().iter().any(|summary| summary.key.players.contains(&player))
}
