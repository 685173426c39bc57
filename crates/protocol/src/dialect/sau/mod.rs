//! The dialect of the SAU Game Platform, which referees China's university championship. It calls
//! the side that moves first Black.

pub mod engine_side;
mod notation;
pub mod referee_side;
