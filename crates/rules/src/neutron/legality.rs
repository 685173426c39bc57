//! Checks a Neutron move, and says why it is illegal.

use super::{Move, Position, Variant};
use crate::{Bitboard, IllegalMove, Square};

impl Position {
    /// Checks a move in a position whose game has not ended.
    pub(super) fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        mv.squares().iter().try_for_each(|square| square.check_on_board(self.name.size()))?;
        let ((from, to), second) = mv.slides();
        if self.is_first_turn() {
            if second.is_some() || from == self.neutron() {
                return Err(IllegalMove::SoldierOnly);
            }
            return self.check_soldier((from, to), self.empty());
        }
        self.check_neutron((from, to))?;
        match (self.winner_on(to), second) {
            (Some(_), None) => Ok(()),
            (Some(_), Some(_)) => Err(IllegalMove::SoldierAfterEnd(to)),
            (None, None) => Err(IllegalMove::SoldierMissing),
            (None, Some(slide)) => self.check_soldier(slide, self.empty_after(to)),
        }
    }

    fn check_neutron(&self, (from, to): (Square, Square)) -> Result<(), IllegalMove> {
        if from != self.neutron() {
            return Err(IllegalMove::NeutronFirst(self.neutron()));
        }
        if self.variant() == Variant::Bobail && !Bitboard::from(from).grow().contains(to) {
            return Err(IllegalMove::NeutronTooFar { from, to });
        }
        check_slide((from, to), self.variant().neutron_passable(from, self.empty()))
    }

    fn check_soldier(&self, slide: (Square, Square), empty: Bitboard) -> Result<(), IllegalMove> {
        let (from, to) = slide;
        if !self.soldiers(self.side).contains(from) {
            return Err(IllegalMove::NoSoldier(self.side, from));
        }
        if self.walls(from).contains(to) {
            return Err(IllegalMove::ClosedRow { from, to });
        }
        check_slide(slide, empty - self.walls(from))
    }
}

/// Checks that the path is straight and clear, and that the piece cannot slide any further.
fn check_slide((from, to): (Square, Square), empty: Bitboard) -> Result<(), IllegalMove> {
    let further = to.slide(from.check_path(to, empty)?, empty);
    further.map_or(Ok(()), |stop| Err(IllegalMove::StoppedShort { from, to, stop }))
}
