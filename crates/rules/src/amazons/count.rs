//! Counts the moves that each player has left in a separated or finished Amazons position.

use super::{Position, longest_run::RunSearch};
use crate::{Color, Count, Game};

impl Position {
    /// Calls [`count_within`](Position::count_within) with the [default
    /// budget](Count::DEFAULT_BUDGET).
    pub fn count(&self) -> Option<Count> {
        self.count_within(Count::DEFAULT_BUDGET)
    }

    /// Counts the moves that each player has left. The search stops after about `nodes` nodes.
    ///
    /// A finished game always has a count, though it may not be [exact](Count::is_exact). An
    /// unfinished game has a count only if the players are separated and the search proves both
    /// players' numbers of moves.
    pub fn count_within(&self, nodes: u64) -> Option<Count> {
        let finished = self.ending().is_some();
        if !finished && !self.is_separated() {
            return None;
        }
        let mut search = RunSearch::new(nodes);
        let runs = Color::ALL.map(|color| search.longest_run(self.amazons(color), self.empty()));
        let exact = runs.iter().all(|run| run.is_exact());
        let moves = runs.map(|run| run.lower);
        (exact || finished).then_some(Count { moves, side_to_move: self.side_to_move(), exact })
    }
}
