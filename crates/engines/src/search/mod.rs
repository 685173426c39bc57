//! The strong player: iterative deepening, for both games.

pub mod amazons;
mod context;
mod neutron;
mod time;

use std::time::Instant;

use agon_rules::{Game, Move, Position};

use crate::{Budget, Limits, Player, Report, Rng};
use context::Thinking;

/// What a move may cost when nothing limits it.
const DEFAULT_NODES: u64 = 2_000_000;

pub(crate) struct Search {
    pub(crate) seed: u64,
}

impl Player for Search {
    fn choose(
        &mut self,
        position: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(Report),
    ) -> Option<Move> {
        if position.ending().is_some() {
            return None;
        }
        let turns_left = match position {
            Position::Amazons(position) => amazons::turns_left(position),
            _ => neutron::TURNS_LEFT,
        };
        let time = time::allot(limits, turns_left);
        let nodes = limits.nodes.or((*limits == Limits::default()).then_some(DEFAULT_NODES));
        let mut thinking = Thinking {
            budget: Budget::new(nodes, time.map(|time| time.most)),
            max_depth: limits.depth.unwrap_or(u32::MAX),
            last_start: time.and_then(|time| Instant::now().checked_add(time.last_start)),
            rng: Rng::for_position(self.seed, position),
            report,
        };
        match position {
            Position::Amazons(position) => amazons::choose(position, &mut thinking).map(Move::from),
            _ => neutron::choose(position, &mut thinking),
        }
    }
}
