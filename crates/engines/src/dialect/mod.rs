//! The engine's side of each dialect, one to a file.

pub mod ugi;
