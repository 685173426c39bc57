//! The queue's tables, and the statements that read and write them.
//!
//! Each call is one statement, so a lost connection leaves nothing half done. The next call
//! connects again.

mod address;
mod connection;
mod coordinator_queries;
mod error;
mod rows;
mod schema;
mod tls;
mod worker_queries;

pub use address::QueueAddress;
pub use coordinator_queries::{CoordinatorQueries, ReportRow};
pub use error::DatabaseError;
pub use rows::{JobRow, WorkerRow};
pub use worker_queries::{PostedRun, RunState, WorkerQueries};
