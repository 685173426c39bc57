//! The `agon` command: arguments, progress and exit codes. Each command is a file in `commands/`.

mod arguments;
mod commands;
mod console;
mod exit;
mod final_tables;
mod flag_engines;
mod flag_event;
mod flags;
mod help;
mod live_view;
mod next_step;
mod organised_event;
mod outcome_flags;
mod page_address;
mod progress;
#[cfg_attr(not(feature = "queue"), path = "queue_disabled.rs")]
mod queue;
mod results_folder;
mod run_options;

use std::process::ExitCode;

fn main() -> ExitCode {
    let ended = agon_process::run_main(|| arguments::parse().execute());
    let ended = ended.unwrap_or_else(|error| Err(error.into()));
    ExitCode::from(ended.unwrap_or_else(|error| exit::report(&error)) as u8)
}
