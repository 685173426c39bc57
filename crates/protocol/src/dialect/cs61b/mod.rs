//! The text interface of Berkeley's CS61B project.

pub mod engine_side;
mod notation;
pub mod referee_side;
