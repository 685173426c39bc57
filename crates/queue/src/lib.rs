//! Plays an event on many machines, through a queue of jobs in PostgreSQL.
//!
//! The coordinator, [`coordinate`], owns the journal and posts jobs. A job is one pair of games.
//! Each worker, [`work`], leases some jobs, plays them on its own threads, and sends back the
//! games. The database only passes messages. A crash of the database may lose some messages, so
//! after an outage the coordinator posts every unreported job again. A report stays in the database
//! until its games are in the journal, so the next coordinator can store what a dead one did not.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod address;
mod coordinator;
mod coordinator_watch;
pub mod database;
mod event_match;
mod origin;
mod outage;
mod own_versions;
mod remote_executor;
mod settings;
mod start_failures;
mod tls;
mod waiting_results;
mod worker;
mod worker_list;
mod worker_report;
mod worker_session;

pub use address::QueueAddress;
pub use coordinator::coordinate;
pub use worker::{WorkDone, work};
