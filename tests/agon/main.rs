//! End-to-end tests of the `agon` command.

mod commands;
mod cores;
mod dialects;
mod dialects_faults;
mod event_files;
mod faults;
mod files;
mod formats;
mod interruptions;
mod isolation;
mod organising;
mod queue;
mod real_engines;
mod records;
mod reporting;
mod resuming;
mod running;
mod serving;
mod shards;
mod showing;
mod soak;
mod starting;
mod support;
mod terminal;
