//! The game of Neutron and its variants.
//!
//! A turn slides the neutron and then one of the player's soldiers, each as far as it can go; the first turn
//! slides a soldier alone. The neutron on a home row wins for that row's owner, whoever moved it there. A
//! player who cannot complete a turn loses. Each [`Variant`] changes one of these rules.

mod legality;
mod movegen;
mod moves;
mod position;
mod position_text;
pub(crate) mod variant;

pub use moves::Move;
pub use position::Position;
pub use variant::Variant;
