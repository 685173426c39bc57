//! End-to-end tests of the `agon` command.

mod faults;
mod support;
