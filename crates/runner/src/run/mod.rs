//! Runs an event: a dispatcher owns the journal, and hands jobs to an executor.

mod dispatcher;
mod engine_supply;
mod estimate;
mod event_change;
mod event_run;
mod executor;
mod failed_starts;
mod load_warnings;
mod local_executor;
mod notice;
mod open_schedule;
mod pinning;
mod replay;
mod roster;
mod version_recorder;
mod worker;
mod worker_context;

pub use estimate::Estimate;
pub use event_change::update_event;
pub use event_run::Run;
pub use executor::{Executor, Job, WorkerEvent};
pub use local_executor::LocalExecutor;
pub use notice::{Listener, Message, Notice, RunEnd};
pub use pinning::processors_for_games;
pub use roster::Roster;
pub use worker_context::WorkerContext;
