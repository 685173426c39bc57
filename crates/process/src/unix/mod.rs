//! Linux, macOS and the other Unix systems.

#![allow(unsafe_code)]

pub mod abnormal_end;
mod child_setup;
mod files;
mod keeper;
mod local_socket;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other_systems.rs")]
mod platform;
mod poll;
mod processor_time;
mod standard_input;
mod stop_signals;
pub mod streams;
mod this_process;

pub use self::{
    files::*,
    keeper::{handle::*, main_loop::*},
    local_socket::*,
    platform::*,
    standard_input::*,
    stop_signals::*,
    this_process::*,
};
