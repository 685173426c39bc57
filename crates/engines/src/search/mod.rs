//! The strong player: iterative deepening, for both games.

pub mod amazons;
mod neutron;
mod time;

use std::time::Instant;

use agon_rules::{Game, Move, Position};

use crate::{Budget, Limits, Player, Report, Rng};

/// What a move may cost when nothing limits it.
const DEFAULT_NODES: u64 = 2_000_000;

pub(crate) struct Search {
    pub(crate) seed: u64,
}

/// The work of choosing one move.
struct Thinking<'a> {
    budget: Budget,
    max_depth: u32,
    /// After this, a new depth would hardly be begun before the time is up.
    last_start: Option<Instant>,
    rng: Rng,
    report: &'a mut dyn FnMut(Report),
}

impl Thinking<'_> {
    fn may_begin(&self, depth: u32) -> bool {
        depth == 1
            || depth <= self.max_depth && self.last_start.is_none_or(|last| Instant::now() < last)
    }

    fn tell(&mut self, depth: u32, score: i32) {
        (self.report)(Report { depth, score, nodes: self.budget.nodes() });
    }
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
