//! UCI, as Fairy-Stockfish and other Amazons engines speak it. The engine's side is shared with
//! UGI, in `ugi/engine_side.rs`.

mod move_spelling;
pub mod referee_side;
#[cfg(test)]
mod tests;
