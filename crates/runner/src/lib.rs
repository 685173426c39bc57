//! Resolves an event's engines, referees their games, and hands the games out to workers.
//!
//! [`resolve()`] turns an `EventSpec` into a [`Plan`]. A [`Run`] asks the journal which pairs are missing, and
//! gives them to an [`Executor`]. Its workers have the referee play each game, and the games'
//! records go into the journal.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod book;
pub mod check;
mod clock;
mod engine_pool;
mod engine_start;

mod fingerprint;
mod game_loop;
mod game_state;
mod log_text;
mod plan;
mod referee;
mod resolve;
mod resolved_engine;
mod run;
mod sandbox;

pub use book::Book;
pub use clock::GameClock;
pub use game_loop::{Responder, Response, RunningGame, forfeit};
pub use game_state::GameState;
pub use plan::Plan;
pub use referee::Watcher;
pub use resolve::{ResolveError, load_event, resolve, resolve_file, resolve_lone_engine};
pub use resolved_engine::ResolvedEngine;
pub use run::{
    Estimate, Executor, Job, Listener, LocalExecutor, Message, Notice, Roster, Run, RunEnd,
    WorkerContext, WorkerEvent, processors_for_games,
};
pub use sandbox::check_sandboxes;
