//! Estimates how many balanced Neutron openings there are. Without that, a request for too many
//! would be refused only after minutes or hours of proofs.

use agon_rules::{Game, GameName};
use rustc_hash::FxHashSet;

use super::filter::is_undecided;

/// The numbers of tested positions after which the supply is estimated.
const CHECKPOINTS: [usize; 2] = [1 << 8, 1 << 11];

/// The limits on the turns and on the positions that are counted. They keep a count to seconds.
const MAX_COUNTED_TURNS: u32 = 5;
const MAX_COUNTED: u64 = 1 << 20;

/// A sample of distinct positions.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) tested: usize,
    pub(super) balanced: usize,
}

impl Sample {
    /// The estimated number of balanced openings, if it is clearly below `count`. It is worked out
    /// only at the checkpoints.
    ///
    /// `distinct` is the number of undecided positions with their mirror images, if that is known.
    pub(super) fn shortage(
        self,
        game: GameName,
        turns: u32,
        distinct: Option<u64>,
        count: usize,
    ) -> Option<usize> {
        if !CHECKPOINTS.contains(&self.tested) {
            return None;
        }
        // This is about three standard deviations above the sample, so that bad luck seldom
        // refuses a request that could be met.
        let most_balanced = self.balanced + 3 * self.balanced.isqrt() + 9;
        let needed = count as u64 * self.tested as u64 / most_balanced as u64;
        let positions = match distinct {
            Some(distinct) => distinct.div_ceil(2),
            None => count_positions(game, turns, needed.min(MAX_COUNTED) as usize)?,
        };
        (positions < needed)
            .then(|| (positions * self.balanced as u64 / self.tested as u64) as usize)
    }
}

/// The number of positions, up to symmetry, that `turns` turns can reach through undecided
/// positions. It is `None` once some turn has `enough` of them.
///
/// Each turn that is not counted is taken to multiply the number as the last counted turn did. That
/// errs on the high side, because the growth slows as more lines transpose.
fn count_positions(game: GameName, turns: u32, enough: usize) -> Option<u64> {
    let (mut parents, mut growth) = (vec![game.start()], 1.0);
    for _ in 0..turns.min(MAX_COUNTED_TURNS) {
        let mut children = FxHashSet::default();
        for parent in &parents {
            parent.for_each_move(|mv| {
                children
                    .extend(Some(parent.after(mv)).filter(is_undecided).map(|at| at.canonical()));
            });
            if children.len() >= enough {
                return None;
            }
        }
        growth = children.len() as f64 / parents.len() as f64;
        parents = children.into_iter().collect();
    }
    let uncounted = turns.saturating_sub(MAX_COUNTED_TURNS);
    Some((0..uncounted).fold(parents.len() as f64, |count, _| count * growth) as u64)
}
