//! Windows 10 and later.

#![allow(unsafe_code)]

pub mod abnormal_end;
mod calls;
mod console_events;
mod cores;
mod file_names;
mod files;
mod job;
mod keeper;
pub mod libpq;
mod local_socket;
mod machine;
mod member;
mod pipe;
mod programs;
pub mod shell;
mod standard_input;
pub mod streams;
mod this_process;
mod tree;

pub use self::{
    console_events::*, cores::*, file_names::*, files::*, keeper::*, local_socket::*, machine::*,
    programs::*, standard_input::*, this_process::*,
};
