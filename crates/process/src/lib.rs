//! One process tree: start it, talk to it, limit it, pause it and kill it.
//!
//! A [`Keeper`] starts a program, and controls that program and all of its descendants. [`Pipes`]
//! carry the program's standard streams without blocking. This is the only crate that calls the
//! operating system directly. [`MEASURES_TREES`], [`why_no_sandbox`] and [`guards()`] tell callers
//! which limits this system can enforce.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod guards;
mod launch;
mod limits;
mod output_lines;
mod refusal;
mod stop_flag;
mod transcript;
mod unix;

pub use guards::Guards;
pub use launch::{Launch, Sandbox, SpawnError};
pub use limits::{Limits, Overrun, Spare};
pub use output_lines::Lines;
pub use refusal::Refusal;
pub use stop_flag::StopFlag;
pub use transcript::{Speaker, Transcript, TranscriptLine};
pub use unix::{
    files::{FileStamp, give_to_owner_alone, is_executable, remove_folder},
    keeper::{
        command_run::{CommandRun, run_to_end},
        handle::{KEEPER_COMMAND, Keeper, guards},
        main_loop::run_keeper,
        messages::ProcessEnd,
    },
    local_socket::{LocalListener, connect_local},
    pipes::Pipes,
    platform::{
        MEASURES_TREES, files_being_written, load_per_processor, out_of_memory_kills, own_program,
        pin_thread, spare, spare_disk, spare_memory, usable_cores, why_no_sandbox,
    },
    standard_input::StandardInput,
    stop_signals::finish_on_quit,
    this_process::{host_name, name_process, prepare_to_run, survive_file_size_limit},
};
