//! The referee's draw rules: a game is drawn when a position occurs for the third time, or after
//! `max_turns` turns.
//!
//! These rules apply only to a game in which a position can repeat, such as Neutron. Without them,
//! such a game could go on for ever.

use agon_model::Reason;
use agon_rules::Position;
use rustc_hash::FxHashMap;

/// The limit on turns, and how often each position of one game has occurred.
#[derive(Clone, Debug)]
pub(crate) struct DrawRules {
    max_turns: usize,
    occurrences: FxHashMap<Position, u8>,
}

impl DrawRules {
    pub fn new(max_turns: usize) -> Self {
        Self { max_turns, occurrences: FxHashMap::default() }
    }

    pub fn max_turns(&self) -> usize {
        self.max_turns
    }

    /// Records that the game has reached `position`.
    pub fn count(&mut self, position: &Position) {
        if position.can_repeat() {
            let times = self.occurrences.entry(*position).or_default();
            *times = times.saturating_add(1);
        }
    }

    /// Why the game is drawn in `position` after `turns` turns, if it is.
    pub fn draw(&self, position: &Position, turns: usize) -> Option<Reason> {
        match self.occurrences.get(position)? {
            3.. => Some(Reason::Repetition),
            _ => (turns >= self.max_turns).then_some(Reason::MaxTurns),
        }
    }
}
