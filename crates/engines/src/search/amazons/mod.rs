//! Amazons by iterative deepening over a territory evaluation.

mod bits;
mod board;
mod candidates;
pub mod evaluation;
mod features;
mod filling;
mod lanes;
mod lines;
mod memory;
mod mobility;
mod root;
mod tree;
mod weights;
mod window;

pub(super) use root::{choose, turns_left};
