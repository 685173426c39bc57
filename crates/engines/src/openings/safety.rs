//! Proves that neither side can force a quick win from a Neutron opening.

use agon_rules::{GameName, Position, neutron::Variant};

use crate::{
    budget::{Budget, OutOfBudget},
    solver::{Goal, Prover, new_prover},
};

/// The most safe turns that can be asked for.
pub const MAX_SAFE_TURNS: u32 = Goal::MAX_TURNS as u32;

const TABLE_BYTES: usize = 64 << 20;

/// The number of turns, counting both players', within which neither side can force a win from a
/// balanced opening, unless another number is asked for. It is `None` for Amazons.
///
/// [`FairOpenings`](super::FairOpenings) uses these numbers, so stored events depend on them.
pub fn default_safe_turns(game: GameName) -> Option<u32> {
    let Position::Neutron(start) = game.start() else { return None };
    Some(match start.variant() {
        _ if game == GameName::NEUTRON => 12,
        // Few turns of Bobail lose at once, so its tree grows much faster than the others.
        Variant::Bobail => 6,
        _ => 8,
    })
}

/// Tests positions of one game. What it proves for one position is reused for later ones, which
/// changes only the time that they take.
pub(super) struct SafetyProver {
    prover: Box<dyn Prover>,
    safe_turns: u8,
}

impl SafetyProver {
    pub(super) fn new(game: GameName, safe_turns: u32) -> SafetyProver {
        let safe_turns = safe_turns.min(MAX_SAFE_TURNS) as u8;
        SafetyProver { prover: new_prover(game, TABLE_BYTES), safe_turns }
    }

    /// Whether neither side can force a win within the safe turns.
    pub(super) fn is_safe(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<bool, OutOfBudget> {
        // Most positions are won quickly, and a short win is far cheaper to find with a low limit.
        // Each limit covers the lower ones, and steps of two turns take the least time.
        for turns in (1..=self.safe_turns).rev().step_by(2).rev() {
            if self.prover.reaches(position, Goal::Win(turns), budget)?
                || !self.prover.reaches(position, Goal::Survive(turns), budget)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
