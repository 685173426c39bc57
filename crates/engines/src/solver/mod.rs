//! Proves who wins a position, and in how many turns.
//!
//! Proofs use only the rules of the game, under which there are no draws. They ignore the referee's
//! draws by repetition or by a limit on turns.

mod amazons;
mod goal;
mod neutron;
mod neutron_geometry;
mod proof_table;
mod prover;
mod solve;

pub(crate) use goal::Goal;
pub(crate) use prover::Prover;
pub(crate) use solve::new_prover;
pub use solve::{Solution, Solver};
