//! The game of Neutron and its variants.
//!
//! A turn slides the neutron and then one of the player's soldiers, each as far as it can go. On
//! the first turn, only a soldier slides. When the neutron reaches a player's home row, that player
//! wins, whoever moved it there. A player who cannot complete a turn loses. These are the standard
//! rules. [`Variant`] lists the variants, each of which changes one rule.

mod ending;
mod legality;
mod movegen;
mod moves;
mod position;
mod position_text;
pub(crate) mod variant;

pub use moves::Move;
pub use position::Position;
pub use variant::Variant;
