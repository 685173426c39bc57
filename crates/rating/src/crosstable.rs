//! The crosstable: the points that each engine scored against each opponent.

use rustc_hash::FxHashMap;

use crate::Results;

/// The points that each engine scored against each opponent. Only pairs that met are stored.
///
/// ```
/// use agon_rating::{Crosstable, Outcome, Results};
///
/// let mut results = Results::new();
/// results.add("ash", "birch", Outcome::WhiteWins);
/// results.add("birch", "ash", Outcome::Draw);
/// results.add("birch", "cedar", Outcome::Draw);
///
/// let table = Crosstable::new(&results);
/// assert_eq!(table.get("ash", "birch"), Some((1.5, 2)));
/// assert_eq!(table.get("birch", "ash"), Some((0.5, 2)));
/// assert_eq!(table.get("ash", "cedar"), None);
/// ```
#[derive(Clone, Debug)]
pub struct Crosstable {
    indices: FxHashMap<String, usize>,
    cells: FxHashMap<(usize, usize), (f64, u32)>,
}

impl Crosstable {
    /// Sums the games of each pair of engines, whichever colours they had.
    pub fn new(results: &Results) -> Self {
        let mut cells = FxHashMap::<_, (f64, u32)>::default();
        for side in results.counted().flat_map(|game| game.sides()) {
            let (points, games) = cells.entry((side.engine, side.opponent)).or_default();
            *points += side.points;
            *games += 1;
        }
        let indices = results.engines().map(|id| (results.name(id).to_owned(), id.index()));
        Self { indices: indices.collect(), cells }
    }

    /// The points that `a` took from `b`, and the number of their games; `None` if they never met.
    pub fn get(&self, a: &str, b: &str) -> Option<(f64, u32)> {
        self.cells.get(&(*self.indices.get(a)?, *self.indices.get(b)?)).copied()
    }
}
