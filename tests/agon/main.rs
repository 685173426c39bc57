//! End-to-end tests of the `agon` command.

#![cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, unused_imports, reason = "some helpers serve only tests that need Linux")
)]

mod analyse;
mod catalog;
#[cfg(unix)]
mod class;
mod club;
mod commands;
#[cfg(target_os = "linux")]
mod cores;
mod debugging;
mod dialects;
mod dialects_faults;
mod encodings;
mod engine;
#[cfg(unix)]
mod engine_lines;
mod event_files;
mod fair_openings;
mod faults;
mod files;
mod formats;
mod gates;
mod interruptions;
#[cfg(target_os = "linux")]
mod isolation;
mod league;
mod match_flags;
mod organising;
mod play;
#[cfg(unix)]
mod queue;
mod real_engines;
mod records;
mod reporting;
mod resuming;
mod running;
#[cfg(target_os = "linux")]
mod sandbox;
mod serving;
mod shards;
mod showing;
#[cfg(unix)]
mod signals;
#[cfg(target_os = "linux")]
mod soak;
mod solve;
mod standings;
mod starting;
mod stored_folders;
mod support;
mod systems;
mod tables;
#[cfg(unix)]
mod terminal;
mod training_data;
mod tuning;
mod verdicts;
mod versions;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod wine;
mod worker_panic;
