//! Quick checks for a win that can be forced in a few turns.

use std::cell::RefCell;

use agon_rules::{Game, GameName, Position};
use rustc_hash::FxHashMap;

use crate::{
    budget::Budget,
    solver::{Goal, Prover, new_prover},
};

thread_local! {
    /// Creating a prover takes longer than one of these checks, so each thread keeps a prover for
    /// each game. The provers' tables never grow beyond their initial size.
    static PROVERS: RefCell<FxHashMap<GameName, Box<dyn Prover>>> = RefCell::default();
}

fn reaches(position: &Position, goal: Goal) -> bool {
    PROVERS.with_borrow_mut(|provers| {
        let prover = provers.entry(position.name()).or_insert_with_key(|&game| new_prover(game, 0));
        prover.reaches(position, goal, &mut Budget::new(None, None)) == Ok(true)
    })
}

/// Whether the side to move has a move that ends the game in its favour.
pub(crate) fn wins_at_once(position: &Position) -> bool {
    position.ending().is_none() && reaches(position, Goal::Win(1))
}
