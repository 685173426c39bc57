//! One process tree: start it, talk to it, limit it, pause it and kill it.
//!
//! A [`Keeper`] starts a program, and controls that program and all of its descendants. [`Pipes`]
//! carry the program's standard streams without blocking. This is the only crate that calls the
//! operating system directly. [`MEASURES_TREES`], [`why_no_sandbox`] and [`guards()`] tell callers
//! which limits this system can enforce.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod command_run;
mod guards;
mod launch;
mod limits;
mod output_lines;
mod pipes;
mod process_end;
mod refusal;
mod stop_flag;
#[path = "unix/mod.rs"]
mod system;
mod transcript;
mod transfer;

pub use command_run::{CommandRun, run_to_end};
pub use guards::Guards;
pub use launch::{Launch, Sandbox, SpawnError};
pub use limits::{Limits, Overrun, Spare};
pub use output_lines::Lines;
pub use pipes::Pipes;
pub use process_end::ProcessEnd;
pub use refusal::Refusal;
pub use stop_flag::StopFlag;
pub use system::{
    FileStamp, Keeper, LocalListener, MEASURES_TREES, StandardInput, connect_local,
    files_being_written, finish_on_quit, give_to_owner_alone, guards, host_name, is_executable,
    load_per_processor, name_process, out_of_memory_kills, own_program, pin_thread, prepare_to_run,
    remove_folder, run_keeper, spare, spare_disk, spare_memory, survive_file_size_limit,
    usable_cores, why_no_sandbox,
};
pub use transcript::{Speaker, Transcript, TranscriptLine};

/// The hidden subcommand in which `agon` must call [`run_keeper`].
pub const KEEPER_COMMAND: &str = "keeper";
