//! Tests that all dialects share.

mod junk_output;
pub mod transcript;
