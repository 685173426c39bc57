//! Plays an event on many machines, through a queue of jobs in PostgreSQL.
//!
//! The coordinator, [`coordinate`], owns the journal and posts jobs. Each worker, [`work`], leases
//! some jobs, plays them on its own threads, and sends back the games. The database only passes
//! messages. It may lose anything, since the coordinator posts again each job that has no report.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod coordinator;
pub mod database;
mod outage;
mod remote_executor;
mod worker;
mod worker_report;
mod worker_session;

pub use coordinator::coordinate;
pub use worker::{WorkDone, work};
