//! The SAU Game Platform, the referee of China's university championship. Its Black moves first.

pub mod engine_side;
mod notation;
pub mod referee_side;
