//! UGI, the Universal Game Interface.

pub mod engine_side;
pub mod referee_side;
