//! The standings: engines ranked by points and tie-breaks.

mod direct_encounter;
mod ranking;
mod row;
mod rules;
mod sort_row;
mod tiebreak;

pub use ranking::standings;
pub use row::Standing;
pub use rules::StandingsRules;
pub use tiebreak::Tiebreak;
