//! UCI, as Fairy-Stockfish and other Amazons engines speak it. Its engine's side is that of UGI.

mod move_spelling;
pub mod referee_side;
#[cfg(test)]
mod tests;
