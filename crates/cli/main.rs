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
    ExitCode::from(run().unwrap_or_else(|error| exit::report(&error)) as u8)
}

fn run() -> anyhow::Result<exit::Exit> {
    agon_process::survive_file_size_limit()?;
    arguments::parse().execute()
}
