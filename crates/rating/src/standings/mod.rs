//! The standings: engines ranked by points and tie-breaks.

mod direct_encounter;
mod ranking;
mod row;
mod rules;
mod sort_row;
mod tiebreak_name;
mod tiebreak_sums;

pub use ranking::standings;
pub use row::Standing;
pub use rules::StandingsRules;
pub use tiebreak_name::Tiebreak;
