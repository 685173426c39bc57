//! The public solver, which deepens a proof one turn at a time and finds the line of best play.

use agon_rules::{Color, Family, Game, GameName, Move, Position};

use super::{
    amazons::AmazonsTree,
    goal::Goal,
    neutron::NeutronTree,
    prover::{DepthFirstProver, Prover},
};
use crate::budget::{Budget, OutOfBudget};

/// What the solver has proved about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution {
    /// One player can force a win. With best play, the winner wins as soon as possible and the
    /// loser loses as late as possible.
    Won {
        /// Who wins.
        winner: Color,
        /// The number of turns until the game ends, counting both players' turns.
        turns: u32,
    },
    /// No win was proved before the budget ran out or the solver reached its maximum depth.
    Unknown {
        /// Neither player can force a win within this many turns.
        safe_turns: u32,
    },
}

/// Solves positions of one game. What it proves for one position is reused for later ones.
pub struct Solver {
    game: GameName,
    prover: Box<dyn Prover>,
}

impl Solver {
    /// Creates a solver whose table of proofs grows to at most `max_table_bytes`.
    pub fn new(game: GameName, max_table_bytes: usize) -> Solver {
        Solver { game, prover: new_prover(game, max_table_bytes) }
    }

    /// Solves a position by looking one turn further at a time. It calls `progress` after each
    /// depth at which neither player can force a win.
    ///
    /// # Panics
    /// If the position is from another game. The same holds for the other methods.
    pub fn solve(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        mut progress: impl FnMut(u32, &Budget),
    ) -> Solution {
        assert_eq!(position.name(), self.game);
        if let Some(ending) = position.ending() {
            return Solution::Won { winner: ending.winner(), turns: 0 };
        }
        for turns in 1..=Goal::MAX_TURNS {
            match self.winner_in(position, turns, budget) {
                Ok(Some(winner)) => return Solution::Won { winner, turns: turns.into() },
                Ok(None) => progress(turns.into(), budget),
                Err(OutOfBudget) => return Solution::Unknown { safe_turns: u32::from(turns) - 1 },
            }
        }
        Solution::Unknown { safe_turns: Goal::MAX_TURNS.into() }
    }

    /// Who wins in exactly `turns` turns, given that nobody wins sooner.
    fn winner_in(
        &mut self,
        position: &Position,
        turns: u8,
        budget: &mut Budget,
    ) -> Result<Option<Color>, OutOfBudget> {
        let mover = position.side_to_move();
        // In Amazons, the mover can win only after an odd number of turns, and lose only after an
        // even number. In Neutron both can happen after any number, because a player can lose by
        // their own move.
        let any_parity = self.game.family() == Family::Neutron;
        let mut reaches = |goal| self.prover.reaches(position, goal, budget);
        Ok(if (any_parity || turns % 2 == 1) && reaches(Goal::Win(turns))? {
            Some(mover)
        } else if (any_parity || turns.is_multiple_of(2)) && !reaches(Goal::Survive(turns))? {
            Some(!mover)
        } else {
            None
        })
    }

    /// The line of best play from a position with this `solution`. The line is cut short if the
    /// budget runs out.
    pub fn line(
        &mut self,
        position: &Position,
        solution: Solution,
        budget: &mut Budget,
    ) -> Vec<Move> {
        assert_eq!(position.name(), self.game);
        let Solution::Won { winner, turns } = solution else { return Vec::new() };
        let mut position = *position;
        let best_move = |turns| {
            let goal = if position.side_to_move() == winner {
                Goal::Win(turns)
            } else {
                Goal::Survive(turns - 1)
            };
            let mv = self.move_to_reach(&position, goal, budget)?;
            position.play_unchecked(mv);
            Some(mv)
        };
        (1..=turns.min(Goal::MAX_TURNS.into()) as u8).rev().map_while(best_move).collect()
    }

    /// Finds a move that reaches `goal`, which must be known to be reachable. Returns `None` if the
    /// budget runs out.
    pub(crate) fn move_to_reach(
        &mut self,
        position: &Position,
        goal: Goal,
        budget: &mut Budget,
    ) -> Option<Move> {
        let moves = self.prover.ordered_moves(position);
        let index = match goal.turns() {
            0 => 0,
            _ => self.prover.first_to_reach(position, &moves, goal, budget).ok()??,
        };
        moves.get(index).copied()
    }

    /// Finds who wins an Amazons position, but not in how many turns, which would be far more work.
    pub(crate) fn winner(&mut self, position: &Position, budget: &mut Budget) -> Option<Color> {
        let wins = self.prover.reaches(position, Goal::Win(Goal::MAX_TURNS), budget).ok()?;
        Some(if wins { position.side_to_move() } else { !position.side_to_move() })
    }
}

/// Makes the prover for `game`, with a table of at most `max_table_bytes` bytes.
pub(crate) fn new_prover(game: GameName, max_table_bytes: usize) -> Box<dyn Prover> {
    match (game.start(), game.size()) {
        (Position::Neutron(start), 5) => {
            Box::new(DepthFirstProver::new(NeutronTree::<4>::new(start.variant()), max_table_bytes))
        }
        (Position::Neutron(start), _) => {
            Box::new(DepthFirstProver::new(NeutronTree::<6>::new(start.variant()), max_table_bytes))
        }
        _ => Box::new(DepthFirstProver::new(AmazonsTree::default(), max_table_bytes)),
    }
}
