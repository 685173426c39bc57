//! Resolves an event's engines, referees their games, and hands the games out to workers.
//!
//! [`resolve()`] turns an `EventSpec` into a [`Plan`]. A [`Run`] finds the pairs of games that are
//! not yet in the journal, and gives them to an [`Executor`]. The executor's workers play the
//! games, and the run appends their records to the journal.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod capacity;
pub mod check;
mod clock;
mod dialect_detection;
mod draw_rules;
mod engine_pool;
mod engine_start;
mod fingerprint;
mod forfeit;
mod game_log;
mod game_loop;
mod game_state;
mod hand_in;
mod kept;
mod opening_book;
mod parallel;
mod plan;
mod referee;
mod reproduction;
mod resolve;
mod resolved_engine;
mod run;
mod sandbox;
mod shortages;

pub use capacity::{Capacity, default_limits};
pub use clock::GameClock;
pub use forfeit::forfeit;
pub use game_loop::{Responder, Response, RunningGame};
pub use game_state::GameState;
pub use hand_in::{is_hand_in, is_runnable};
pub use kept::{EntryChanges, FailedEntry, Intake, engines_as_copies};
pub use opening_book::Book;
pub use parallel::map_in_parallel;
pub use plan::Plan;
pub use referee::Watcher;
pub use resolve::{
    Progress, ResolveError, Selection, Wanted, load_event, resolve, resolve_file,
    resolve_lone_engine, resolve_selection,
};
pub use resolved_engine::ResolvedEngine;
pub use run::{
    Estimate, Executor, Job, Listener, LocalExecutor, Message, Notice, Roster, Run, RunEnd,
    WorkerContext, WorkerEvent, processors_for_games, update_event,
};
pub use sandbox::{check_sandboxes, check_sandboxes_of};
