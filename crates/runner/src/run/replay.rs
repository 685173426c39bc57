//! `agon run --replay`: checks its names, and starts a new replay or continues an earlier one.

use agon_model::{Decision, Error, Event, Ruling, keyword::nearest};
use agon_store::{Journal, JournalLine};
use agon_tournament::{EventState, JournalIndex};
use rustc_hash::FxHashSet;

use crate::plan::Plan;

/// Refuses a name that is not that of an engine that plays in `event`.
pub fn check_replays(names: &[String], event: &Event) -> Result<(), Error> {
    let is_person = |name: &&String| event.entrant(name).is_some_and(|it| it.person.is_some());
    if let Some(person) = names.iter().find(is_person) {
        let remedy = "to have one game played again, use `agon rule --replay`";
        return Err(Error::refused(format!("{person} is no engine"), remedy));
    }
    let known = || event.field().map(|entrant| entrant.name.as_str());
    let Some(unknown) = names.iter().find(|name| known().all(|known| known != *name)) else {
        return Ok(());
    };
    if event.entrant(unknown).is_some() {
        let cause = format!("{unknown} has withdrawn, so it cannot be replayed");
        return Err(Error::refused(cause, "take its `withdrawn` out first"));
    }
    let nearest = nearest(unknown, known()).unwrap_or_default();
    let cause = format!("there is no engine `{unknown}` to replay");
    Err(Error::refused(cause, format!("did you mean `{nearest}`?")))
}

/// Those of `names` whose replay has yet to begin. `plan` gets a warning for each other one.
pub fn new_replays(mut names: Vec<String>, index: &JournalIndex, plan: &mut Plan) -> Vec<String> {
    for name in take_unfinished_replays(&mut names, index, plan) {
        plan.warnings.push(format!(
            "this build of {name} was replayed before and the event is unfinished, so none of its \
             games is set aside; it can be replayed anew once the event is complete"
        ));
    }
    names
}

/// Sets the games of `names` aside. Even an engine with no games gets its ruling, which shows that
/// its replay has begun.
pub fn order_replays(names: Vec<String>, journal: &mut Journal) -> Result<(), Error> {
    for name in names {
        let ruling = Ruling::now(Decision::ReplayEngine(name), String::new());
        journal.append(JournalLine::Ruling(&ruling))?;
    }
    Ok(())
}

/// Takes out of `names` the engines whose replay is under way, and returns them. Repeating an
/// interrupted command must continue its replay, and set no finished game aside.
///
/// A replay is under way while any of `names` lacks a game. If it was the organiser's last step, it
/// is under way until the whole event is complete, since its command also plays any other games.
fn take_unfinished_replays(
    names: &mut Vec<String>,
    index: &JournalIndex,
    plan: &Plan,
) -> Vec<String> {
    let was_replayed = |name: &String| {
        let builds = [index.event(), &plan.event].map(|it| it.entrant(name).map(|it| &it.build));
        let replay = Decision::ReplayEngine(name.clone());
        builds[0] == builds[1] && index.rulings().iter().any(|ruling| ruling.decision == replay)
    };
    if !names.iter().any(was_replayed) {
        return Vec::new();
    }
    let state = EventState::of(index);
    let named = Vec::from_iter(names.iter().filter_map(|name| index.player(name)));
    let playing = FxHashSet::from_iter(plan.event.field().filter_map(|it| index.player(&it.name)));
    let mut missing = plan.missing(&state).map(|games| games[0].players);
    let is_unfinished = missing.any(|players| {
        players.iter().all(|player| playing.contains(player))
            && (index.ends_with_replay() || players.iter().any(|player| named.contains(player)))
    }) || index.ends_with_replay() && state.next_round().is_some();
    names.extract_if(.., |name| is_unfinished && was_replayed(name)).collect()
}
