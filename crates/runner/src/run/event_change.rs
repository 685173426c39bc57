//! Brings a journal's event up to date with the settings, unless they conflict with its games.

use std::sync::Arc;

use agon_model::{Error, NoStart, NoStartCause, Rename};
use agon_process::shell;
use agon_store::{Journal, JournalLine};
use agon_tournament::{
    JournalIndex,
    changes::{check_change, warning_of_change},
    keep_the_past,
};

use super::replay::{new_replays, order_replays};
use crate::{plan::Plan, resolved_engine::Unfit};

/// Records the event of `plan` in `journal`, for a command that plays no games between engines.
pub fn update_event(plan: &mut Plan, journal: &mut Journal) -> Result<(), Error> {
    adopt_journal(plan, journal);
    record_event(plan, journal, &[])
}

/// If the journal's last line was torn, `plan` gets a warning. An event that has games keeps its
/// default limits, or its lack of them.
pub(super) fn adopt_journal(plan: &mut Plan, journal: &Journal) {
    plan.warnings.extend(journal.torn().map(|torn| {
        let (journal, torn) = (journal.index().path().display(), torn.display());
        format!("the last line of {journal} was torn; it is now in {torn}")
    }));
    if !journal.index().games().is_empty() {
        plan.event.has_default_limits = journal.index().event().has_default_limits;
    }
}

/// Records the event, or the change to it. The games of the engines in `replay` are set aside.
pub(super) fn record_event(
    plan: &mut Plan,
    journal: &mut Journal,
    replay: &[String],
) -> Result<(), Error> {
    // A withdrawn engine keeps the build that the journal has for it, so that it can rejoin the
    // event later.
    for entrant in plan.event.engines.iter_mut().filter(|entrant| entrant.withdrawn) {
        entrant.build =
            journal.index().event().entrant(&entrant.name).and_then(|e| e.build.clone());
    }
    for rename in plan.entry_source.spec.renames() {
        let (index, Rename { from, to }) = (journal.index(), &rename);
        let was_person = index.event().entrant(from).is_some_and(|it| it.person.is_some());
        if was_person && index.player(to).is_none() && plan.event.entrant(to).is_some() {
            if plan.event.entrant(from).is_some() {
                let cause = format!("`{to}` was formerly `{from}`, who is still listed");
                return Err(Error::refused(cause, "change the name there too"));
            }
            journal.append(JournalLine::Rename(&rename))?;
        }
    }
    keep_the_past(journal.index(), &mut plan.event);
    leave_out_changed(plan, journal.index(), replay);
    let replay = new_replays(replay.to_vec(), journal.index(), plan);
    check_change(journal.index(), &plan.event, &replay, plan.source).map_err(Error::Refused)?;

    plan.warnings.extend(warning_of_change(journal.index(), &plan.event));
    if !journal.index().has_event() {
        journal.append(JournalLine::Event(&plan.event))?;
    }
    order_replays(replay, journal)?;
    if *journal.index().event() != plan.event {
        journal.append(JournalLine::Event(&plan.event))?;
    }
    Ok(journal.sync()?)
}

/// A submission that changed during a run stays out until its games are replayed or its files are
/// put back. Refusing its new build instead would stop everybody else.
fn leave_out_changed(plan: &mut Plan, index: &JournalIndex, replay: &[String]) {
    let field = plan.event.engines.iter_mut().filter(|it| !it.withdrawn && it.person.is_none());
    for (entrant, engine) in field.zip(&mut plan.engines) {
        let stored = index.event().entrant(&entrant.name).and_then(|it| it.build.as_ref());
        // Its dialect is not known now, and that is no change.
        if let Some((stored, now)) =
            stored.zip(entrant.build.as_mut()).filter(|_| engine.unfit.is_some())
        {
            now.protocol.clone_from(&stored.protocol);
        }
        if let Some(player) =
            index.player(&entrant.name).filter(|_| !replay.contains(&entrant.name))
            && let Some(NoStart { cause: cause @ NoStartCause::Changed, why, .. }) =
                index.no_start(player)
            && index.first_game(player).is_some()
            && let Some(before) = index.event().entrant(&entrant.name)
            && before.build != entrant.build
            && let Some(engine) = Arc::get_mut(engine)
        {
            entrant.build.clone_from(&before.build);
            let (name, quoted) = (&entrant.name, shell::quote(&entrant.name));
            let log = format!("{name} {why}. To let it play, use `agon run --replay {quoted}`.\n");
            engine.unfit = Some(Unfit { cause: *cause, why: why.clone(), log });
        }
    }
}
