//! Finds whether a game of Neutron has ended: the neutron is on a home row, or the side to move
//! cannot complete a turn.
//!
//! A draw by repetition depends on the earlier positions, so it is left to the referee.

use super::Position;
use crate::{Cause, Ending};

impl Position {
    #[inline]
    pub(super) fn find_ending(&self) -> Option<Ending> {
        if let Some(winner) = self.winner_on(self.neutron) {
            return Some(Ending { winner, cause: Cause::HomeRow });
        }
        let soldier_can_move = |empty| self.count_soldier_slides(empty) > 0;
        let completes_turn =
            |to| self.winner_on(to).is_some() || soldier_can_move(self.empty_after(to));
        let has_turn = if self.is_first_turn {
            soldier_can_move(self.empty)
        } else {
            self.neutron_stops().any(completes_turn)
        };
        (!has_turn).then_some(Ending { winner: !self.side, cause: Cause::NoMoves })
    }
}
