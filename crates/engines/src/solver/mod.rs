//! Proofs of who wins, and how soon. They follow the rules of the game alone, which know no draw.

mod amazons;
mod goal;
mod neutron;
mod prover;
mod table;

use agon_rules::{Color, Family, Game, GameName, Move, Position};

use crate::budget::{Budget, Spent};
pub(crate) use goal::Goal;
pub(crate) use prover::Prove;
use {amazons::Amazons, neutron::Neutron, prover::Prover};

/// What is proved of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With best play the winner takes the shortest way, and the loser the longest.
    Won {
        /// Who wins.
        winner: Color,
        /// The turns of both players to the end of the game.
        turns: u32,
    },
    /// The budget ran out.
    Unknown {
        /// Neither player can force a win within this many turns.
        safe_turns: u32,
    },
}

/// Solves positions of one game, and remembers what it has proved from one to the next.
pub struct Solver {
    game: GameName,
    prover: Box<dyn Prove>,
}

impl Solver {
    /// A solver whose table grows to `memory` bytes at most.
    pub fn new(game: GameName, memory: usize) -> Solver {
        Solver { game, prover: prover(game, memory) }
    }

    /// Looks one turn further at a time, and tells `progress` of each that holds no forced win.
    ///
    /// # Panics
    /// Here and in the other methods, if the position is of another game.
    pub fn solve(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        mut progress: impl FnMut(u32, &Budget),
    ) -> Verdict {
        assert_eq!(position.name(), self.game);
        if let Some(ending) = position.ending() {
            return Verdict::Won { winner: ending.winner(), turns: 0 };
        }
        for turns in 1..=Goal::MAX_TURNS {
            match self.winner_in(position, turns, budget) {
                Ok(Some(winner)) => return Verdict::Won { winner, turns: turns.into() },
                Ok(None) => progress(turns.into(), budget),
                Err(Spent) => return Verdict::Unknown { safe_turns: u32::from(turns) - 1 },
            }
        }
        Verdict::Unknown { safe_turns: Goal::MAX_TURNS.into() }
    }

    /// Who wins in exactly `turns` turns, given that nobody wins sooner.
    fn winner_in(
        &mut self,
        position: &Position,
        turns: u8,
        budget: &mut Budget,
    ) -> Result<Option<Color>, Spent> {
        let mover = position.side_to_move();
        // Only in Neutron can a player lose by their own move.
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

    /// Best play from a position with this `verdict`. The line stops short if the budget runs out.
    pub fn line(
        &mut self,
        position: &Position,
        verdict: Verdict,
        budget: &mut Budget,
    ) -> Vec<Move> {
        assert_eq!(position.name(), self.game);
        let Verdict::Won { winner, turns } = verdict else { return Vec::new() };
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

    /// A move that reaches a goal that the position is known to reach, if one is found within the budget.
    pub(crate) fn move_to_reach(
        &mut self,
        position: &Position,
        goal: Goal,
        budget: &mut Budget,
    ) -> Option<Move> {
        let moves = self.prover.ordered_moves(position);
        let place = match goal.turns() {
            0 => 0,
            _ => self.prover.first_to_reach(position, &moves, goal, budget).ok()??,
        };
        moves.get(place).copied()
    }

    /// Who wins a position of Amazons, however long it takes. That is far less work than the distance.
    pub(crate) fn winner(&mut self, position: &Position, budget: &mut Budget) -> Option<Color> {
        let wins = self.prover.reaches(position, Goal::Win(Goal::MAX_TURNS), budget).ok()?;
        Some(if wins { position.side_to_move() } else { !position.side_to_move() })
    }
}

pub(crate) fn prover(game: GameName, memory: usize) -> Box<dyn Prove> {
    match (game.start(), game.size()) {
        (Position::Neutron(start), 5) => {
            Box::new(Prover::new(Neutron::<4>::new(start.variant()), memory))
        }
        (Position::Neutron(start), _) => {
            Box::new(Prover::new(Neutron::<6>::new(start.variant()), memory))
        }
        _ => Box::new(Prover::new(Amazons::default(), memory)),
    }
}
