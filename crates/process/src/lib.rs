//! One process tree: start it, talk to it, limit it, pause it and kill it.
//!
//! A [`Keeper`] starts a program and looks after everything that it starts in turn. [`Pipes`]
//! carry its standard streams, and never block. This is the only crate that calls the operating
//! system directly. Where a system cannot enforce a limit, [`MEASURES_TREES`] and
//! [`why_no_sandbox`] say so.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod launch;
mod lines;
mod stop_flag;
mod transcript;
mod unix;

pub use launch::{Launch, Sandbox, SpawnError};
pub use lines::Lines;
pub use stop_flag::StopFlag;
pub use transcript::{Speaker, Transcript, TranscriptLine};
pub use unix::{
    files::{FileStamp, is_executable},
    keeper::{
        handle::{KEEPER_COMMAND, Keeper},
        main_loop::run_keeper,
        messages::ProcessEnd,
    },
    local_socket::{LocalListener, connect_local},
    pipes::Pipes,
    platform::{
        MEASURES_TREES, load_per_processor, own_program, pin_thread, usable_cores, why_no_sandbox,
    },
    this_process::{host_name, name_process, prepare_to_run},
};
