//! Measures the time that standings, ratings and sequential tests take. One plain pass over the
//! games is measured too, as a baseline.

#[path = "../tests/common/random.rs"]
mod random;

use agon_rating::sprt::{GameResult, Model, Settings, Sprt};
use agon_rating::{Game, RatingOptions, Results, StandingsRules, System, ratings, standings};
use divan::{Bencher, black_box};
use random::Random;

fn main() {
    divan::main();
}

/// A million games between engines whose strengths are spread evenly over 800 Elo. In the order of
/// strength, two opponents are at most `reach` places apart.
fn million_games(engines: usize, reach: usize) -> Results {
    let mut random = Random(1);
    let mut results = Results::new();
    let ids: Vec<_> = (0..engines).map(|n| results.engine(&format!("engine-{n}"))).collect();
    while results.len() < 1_000_000 {
        let white = (random.unit() * engines as f64) as usize;
        let gap = ((2.0 * random.unit() - 1.0) * (reach + 1) as f64) as isize;
        if let Some(black) = white.checked_add_signed(gap).filter(|&b| b < engines && b != white) {
            let outcome = random.outcome(-800.0 * gap as f64 / engines as f64, 0.0);
            results.push(Game::new(ids[white], ids[black], outcome));
        }
    }
    results
}

#[divan::bench(sample_count = 5)]
fn baseline_sum_of_points(bencher: Bencher) {
    let results = million_games(200, 200);
    bencher.bench(|| {
        black_box(&results).games().iter().map(|game| game.outcome().white_points()).sum::<f64>()
    });
}

#[divan::bench(sample_count = 5)]
fn standings_of_200(bencher: Bencher) {
    let results = million_games(200, 200);
    bencher.bench(|| standings(&results, &StandingsRules::default()));
}

#[divan::bench(args = System::ALL, sample_count = 5)]
fn ratings_of_200(bencher: Bencher, system: System) {
    let results = million_games(200, 200);
    bencher.bench(|| ratings(&results, &RatingOptions::default().system(system)).unwrap());
}

/// With a small `reach`, engines meet only their neighbours. With the largest, any two may meet.
#[divan::bench(args = [1, 50, 5_000], sample_count = 1)]
fn ratings_of_5000_by_reach(bencher: Bencher, reach: usize) {
    let results = million_games(5_000, reach);
    bencher.bench(|| ratings(&results, &RatingOptions::default()).unwrap());
}

#[divan::bench(args = Model::ALL, sample_count = 5)]
fn sprt_of_20000_pairs(model: Model) -> Sprt {
    let mut test = Sprt::new(Settings::new(-1.0, 1.0, 0.05, 0.05, model).unwrap());
    let (won, lost) = (GameResult::won(), GameResult::lost());
    for pair in [[won, lost], [won, won], [lost, won], [lost, lost]].iter().cycle().take(20_000) {
        test.add_pair(*pair);
    }
    assert_eq!(test.pairs(), 20_000);
    test
}
