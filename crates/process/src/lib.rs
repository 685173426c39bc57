//! All that differs between Linux, macOS and Windows, and above all one process tree: start it,
//! talk to it, limit it, pause it and kill it.
//!
//! A [`Keeper`] starts a program, and controls that program and all of its descendants. [`Pipes`]
//! carry the program's standard streams without blocking. The folders `unix` and `windows` offer
//! the same names. [`MEASURES_TREES`], [`COUNTS_THREADS`], [`why_no_sandbox`] and [`guards()`] tell
//! callers which limits this system can enforce.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod command_run;
mod guards;
mod launch;
mod limits;
mod output_lines;
mod paths;
mod pipes;
mod process_end;
mod refusal;
mod search_path;
mod stop_flag;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;
mod transcript;
mod transfer;

pub use command_run::{CommandRun, run_to_end};
pub use guards::Guards;
pub use launch::{Launch, Sandbox, SpawnError};
pub use limits::{Limits, Overrun, Spare};
pub use output_lines::Lines;
pub use paths::with_slashes;
pub use pipes::Pipes;
pub use process_end::ProcessEnd;
pub use refusal::Refusal;
pub use stop_flag::StopFlag;
pub use system::{
    COUNTS_THREADS, FINISH_KEYS, FileStamp, Keeper, LocalListener, MAKE_EXECUTABLE, MEASURES_TREES,
    PATH_LIST_SEPARATOR, PROGRAM_START, READS_SCRIPT_HEADERS, StandardInput, arguments,
    connect_local, files_being_written, find_on_path, finish_on_quit, give_to_owner_alone, guards,
    host_name, is_executable, is_legal_name, is_open_to_others, libpq, load_per_processor,
    name_process, open_for_locking, os_string, out_of_memory_kills, own_program, pin_thread,
    prepare_to_run, program_at, real_path, remove_folder, rename, rename_locked, run_keeper,
    run_main, shell, spare, spare_disk, spare_memory, stored_name, try_lock, usable_cores,
    why_no_sandbox,
};
pub use transcript::{Speaker, Transcript, TranscriptLine};

/// The hidden subcommand in which `agon` must call [`run_keeper`].
pub const KEEPER_COMMAND: &str = "keeper";
