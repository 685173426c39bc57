//! An entry's share of the points, and how sure that is.
//!
//! The two games of a pair have one opening, so they are not independent, and the pair is the unit.
//! The interval is Agresti and Coull's: it is the usual one, after two lost and two won pairs have
//! been added. Without those, an entry that won all of five pairs would seem certain to win always.

use std::fmt;

const Z_95: f64 = 1.959_964;
/// The lost pairs that are added, and the won ones.
const ADDED_PAIRS: f64 = 2.0;
/// More pairs than this would settle nothing in practice.
const MOST_MORE_PAIRS: u64 = 100_000;

/// The points and the games of each pair that an entry has begun.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Share(pub Vec<(f64, u32)>);

/// Whether an entry has reached the pass mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its whole interval is at or above the mark.
    Passed,
    /// Its whole interval is below the mark, or it has no program that plays.
    Failed,
    /// It is too near the mark to call, or has no games yet.
    Unsure,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Passed => "yes",
            Self::Failed => "no",
            Self::Unsure => "unsure",
        })
    }
}

impl Share {
    /// Its points.
    pub fn points(&self) -> f64 {
        self.0.iter().fold(0.0, |sum, (points, _)| sum + points)
    }

    /// Its games.
    pub fn games(&self) -> u32 {
        self.0.iter().map(|(_, games)| games).sum()
    }

    /// Its points as a percentage of its games, if it has any.
    pub fn percent(&self) -> Option<f64> {
        (self.games() > 0).then(|| 100.0 * self.points() / f64::from(self.games()))
    }

    /// The ends of the 95% interval, as percentages.
    pub fn interval(&self) -> Option<[f64; 2]> {
        self.interval_if_repeated(1.0)
    }

    /// The verdict at the pass mark of `mark` percent.
    pub fn verdict(&self, mark: f64) -> Verdict {
        verdict(self.interval(), mark)
    }

    /// How many more pairs would settle the verdict, if they went as those so far. It is `None` if
    /// no practical number would.
    pub fn pairs_to_settle(&self, mark: f64) -> Option<u64> {
        let pairs = f64::from(self.games()) / 2.0;
        let settles = |more: u64| {
            verdict(self.interval_if_repeated(1.0 + more as f64 / pairs), mark) != Verdict::Unsure
        };
        let (mut too_few, mut enough) = (0, Some(MOST_MORE_PAIRS).filter(|&most| settles(most))?);
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            *(if settles(middle) { &mut enough } else { &mut too_few }) = middle;
        }
        Some(enough)
    }

    /// The interval if each pair had been played so many `times`.
    fn interval_if_repeated(&self, times: f64) -> Option<[f64; 2]> {
        let percent = self.percent()?;
        let played = self.0.iter().map(|&(points, games)| (times, points, f64::from(games)));
        let all = played.chain([(ADDED_PAIRS, 0.0, 2.0), (ADDED_PAIRS, 2.0, 2.0)]);
        let sum = |of: &dyn Fn(f64, f64) -> f64| {
            all.clone().map(|(count, points, games)| count * of(points, games)).sum::<f64>()
        };
        let games = sum(&|_, games| games);
        let mean = sum(&|points, _| points) / games;
        let error = sum(&|points, games| (points - mean * games).powi(2)).sqrt() / games;
        let [low, high] = [-Z_95, Z_95].map(|z| (100.0 * (mean + z * error)).clamp(0.0, 100.0));
        Some([low.min(percent), high.max(percent)])
    }
}

fn verdict(interval: Option<[f64; 2]>, mark: f64) -> Verdict {
    match interval {
        Some([low, _]) if low >= mark => Verdict::Passed,
        Some([_, high]) if high < mark => Verdict::Failed,
        _ => Verdict::Unsure,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So many pairs that were lost, split and won.
    fn share(counts: [usize; 3]) -> Share {
        Share((0..3).flat_map(|points| vec![(points as f64, 2); counts[points]]).collect())
    }

    #[test]
    fn pairs_that_are_lost_or_won_whole_give_the_plus_four_interval() {
        // 18 of 24 is 0.75, and 1.96 * sqrt(0.75 * 0.25 / 24) is 0.1732.
        let [low, high] = share([4, 0, 16]).interval().unwrap();
        assert!((low - 57.68).abs() < 0.01 && (high - 92.32).abs() < 0.01, "{low} {high}");
    }

    /// The exact chance that the interval holds the true share.
    fn coverage(pairs: usize, chances: [f64; 3]) -> f64 {
        let truth = 50.0 * chances[1] + 100.0 * chances[2];
        let ln_factorial = |n: usize| (1..=n).map(|it| (it as f64).ln()).sum::<f64>();
        let all = (0..=pairs).flat_map(|a| (0..=pairs - a).map(move |b| [a, b, pairs - a - b]));
        let holds = |counts: &_| {
            share(*counts).interval().is_some_and(|it| it[0] <= truth && truth <= it[1])
        };
        let chance = |counts: [usize; 3]| {
            let each =
                counts.iter().zip(chances).map(|(&n, p)| n as f64 * p.ln() - ln_factorial(n));
            (ln_factorial(pairs) + each.sum::<f64>()).exp()
        };
        all.filter(holds).map(chance).sum()
    }

    #[test]
    fn the_interval_holds_the_true_share_whatever_the_openings_do() {
        for pairs in [3, 5, 10, 20, 50] {
            let mut all = Vec::new();
            for (lost, split) in (1..20).flat_map(|a| (1..20 - a).map(move |b| (a, b))).step_by(2) {
                all.push(coverage(
                    pairs,
                    [lost, split, 20 - lost - split].map(|n| n as f64 / 20.0),
                ));
            }
            let least = all.iter().copied().fold(1.0, f64::min);
            let mean = all.iter().sum::<f64>() / all.len() as f64;
            assert!(least > 0.92 && mean > 0.95, "{pairs} pairs: {least} {mean}");
        }
    }

    #[test]
    fn the_pairs_that_would_settle_it_do_and_fewer_do_not() {
        let (near, times) = ([2, 2, 6], |more: u64| 1.0 + more as f64 / 10.0);
        assert_eq!(share(near).verdict(60.0), Verdict::Unsure);
        let more = share(near).pairs_to_settle(60.0).unwrap();
        let repeated = |times: f64| share(near.map(|count| count * times as usize)).verdict(60.0);
        assert_eq!(repeated(times(more).ceil()), Verdict::Passed);
        assert_eq!(repeated(times(more).ceil() - 1.0), Verdict::Unsure);
        assert_eq!(share(near).pairs_to_settle(70.0), None);
    }
}
