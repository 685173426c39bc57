//! One run of an event: it owns the journal, and plays what that lacks.

mod crew;
mod dispatch;
mod machine;
mod outlook;
mod queue;
mod roster;
mod threads;
mod worker;

use std::path::{Path, PathBuf};

use agon_record::{Decision, GameRecord, Journal, Ledger, Line, Ruling, Tally, Trial, escape};
pub use outlook::Outlook;
pub use queue::{Served, serve};

use crate::{Error, Plan, changes, sandbox};

/// An event, with the lock on its folder.
pub struct Run {
    plan: Plan,
    journal: Journal,
}

/// What a run tells as it goes.
#[derive(Debug)]
pub enum Notice<'a> {
    /// A game is in the journal.
    Game {
        /// The game.
        game: &'a GameRecord,
        /// Its log, if it has one.
        log: Option<PathBuf>,
        /// The SPRT after it, in an event of that format.
        trial: Option<&'a Trial>,
    },
    /// An engine plays no more in this run.
    LeftOut {
        /// The engine.
        name: &'a str,
        /// What it did, to be read on from its name.
        why: String,
        /// The log of its last start.
        log: PathBuf,
    },
    /// Something about the machines.
    Remark(Remark),
    /// A moment has passed with nothing to tell.
    Idle,
}

/// A sentence for the user.
#[derive(Debug)]
pub enum Remark {
    /// All is well.
    Note(String),
    /// Something needs a look.
    Warning(String),
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every game is played, or every one of the shard.
    Complete,
    /// All is played that could be without these engines, which would not start.
    Without(Vec<String>),
    /// A signal stopped it.
    Interrupted,
}

impl Run {
    /// Opens the event's folder, and records any change to the event that its games can bear.
    /// The games of the engines in `replay` are set aside.
    pub fn open(mut plan: Plan, folder: &Path, replay: &[String]) -> Result<Self, Error> {
        sandbox::check(&plan, Some(folder))?;
        let names = || plan.contestants.iter().map(|contestant| contestant.name.as_str());
        if let Some(unknown) = replay.iter().find(|name| names().all(|known| known != *name)) {
            let nearest = escape::nearest(unknown, names()).unwrap_or_default();
            let message =
                format!("there is no engine `{unknown}` to replay; did you mean `{nearest}`?");
            return Err(Error::Refused(message));
        }

        let mut journal = Journal::open(folder)?;
        if let Some(torn) = journal.torn() {
            let journal = journal.ledger().path().display();
            plan.warnings.push(format!(
                "the last line of {journal} was torn; it is now in {}",
                torn.display()
            ));
        }
        // A withdrawn engine stays what it was, so that it can come back.
        for entrant in plan.event.engines.iter_mut().filter(|entrant| entrant.withdrawn) {
            entrant.build =
                journal.ledger().event().entrant(&entrant.name).and_then(|e| e.build.clone());
        }
        let mut replay = replay.to_vec();
        replay.retain(|name| has_games_to_replay(journal.ledger(), &plan, name));
        changes::check(journal.ledger(), &plan.event, &replay)?;

        for name in replay {
            journal
                .append(Line::Ruling(&Ruling::now(Decision::ReplayEngine(name), String::new())))?;
        }
        if *journal.ledger().event() != plan.event {
            journal.append(Line::Event(&plan.event))?;
        }
        journal.sync()?;
        Ok(Self { plan, journal })
    }

    /// What is being run.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What the journal holds.
    pub fn ledger(&self) -> &Ledger {
        self.journal.ledger()
    }
}

/// A replay that was interrupted goes on, so that the same command finishes it.
fn has_games_to_replay(ledger: &Ledger, plan: &Plan, name: &str) -> bool {
    let Some(seat) = ledger.seat(name) else { return false };
    let [before, now] = [ledger.event(), &plan.event].map(|event| event.entrant(name));
    let was_set_aside = |ruling: &Ruling| ruling.decision == Decision::ReplayEngine(name.into());
    let is_under_way = before == now
        && ledger.rulings().iter().any(was_set_aside)
        && plan.venue.missing(&Tally::of(ledger)).any(|games| games[0].seats.contains(&seat));
    !is_under_way && ledger.entries().iter().any(|entry| entry.key.seats.contains(&seat))
}
