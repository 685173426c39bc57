//! Linux, macOS and the other Unix systems.

#![allow(unsafe_code)]

pub mod abnormal_end;
mod child_setup;
mod file_names;
mod files;
mod keeper;
pub mod libpq;
mod local_socket;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other_systems/mod.rs")]
mod platform;
mod poll;
mod processor_time;
mod programs;
pub mod shell;
mod standard_input;
mod stop_signals;
pub mod streams;
mod this_process;
mod wine;

pub use self::{
    file_names::*,
    files::*,
    keeper::{handle::*, main_loop::*},
    local_socket::*,
    platform::*,
    programs::*,
    standard_input::*,
    stop_signals::*,
    this_process::*,
};

/// Whether the limit on processes counts threads too.
pub const COUNTS_THREADS: bool = true;
