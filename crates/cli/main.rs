//! The `agon` command: arguments, progress and exit codes. Each command is a file in `commands/`.

mod commands;
mod console;
mod exit;
mod progress;
mod publish;

use std::process::ExitCode;

use clap::Parser;

/// A tournament manager and rating system for Amazons and Neutron engines.
#[derive(Parser)]
#[command(name = "agon", version, max_term_width = 100)]
#[command(after_help = "Example:\n  agon init && agon run tournament.toml")]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let exit = Arguments::parse().command.execute().unwrap_or_else(|error| exit::report(&error));
    ExitCode::from(exit as u8)
}
