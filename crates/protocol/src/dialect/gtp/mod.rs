//! The Go Text Protocol, as the Amazons forks of KataGo speak it. An Amazons turn is sent as three
//! Go moves, called steps here: the queen's square, its destination and the arrow's square.

pub mod engine_side;
mod notation;
pub mod referee_side;
#[cfg(test)]
mod tests;
