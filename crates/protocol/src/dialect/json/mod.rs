//! agon's own dialect for a first bot. Each request is one line of JSON that has the board and the
//! legal moves, so a bot needs no state and no rules.

pub mod engine_side;
pub mod referee_side;
