//! The Go Text Protocol, as the Amazons forks of KataGo speak it. A turn is three Go moves, or steps.

pub mod engine_side;
mod notation;
pub mod referee_side;
#[cfg(test)]
mod tests;
