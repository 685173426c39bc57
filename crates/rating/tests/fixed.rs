//! Tests ratings that are fitted around several fixed ones.

#[path = "common/random.rs"]
mod random;

use agon_rating::Outcome::{BlackWins, Draw, WhiteWins};
use agon_rating::{Bound, RatingError, RatingOptions, Ratings, Results, System, ratings};
use random::Random;

fn two_fixed() -> RatingOptions {
    RatingOptions::default().fixed("low", 1000.0).fixed("top", 1400.0)
}

fn figures(list: &Ratings, name: &str) -> (f64, Option<f64>, Option<Bound>) {
    list.row(name).map(|row| (row.elo, row.error95, row.bound)).unwrap()
}

/// Random games between engines named "0" to "7", each 100 Elo above the one before.
fn random_games(white_advantage: f64) -> Results {
    let (mut results, mut random) = (Results::new(), Random(1));
    for _ in 0..3000 {
        let [white, black] = [(); 2].map(|()| (8.0 * random.unit()).floor());
        let outcome = random.outcome(100.0 * (white - black) + white_advantage, 0.0);
        results.add(&white.to_string(), &black.to_string(), outcome);
    }
    results
}

#[test]
fn the_error_comes_from_the_games_against_the_fixed_engines_alone() {
    let mut results = Results::new();
    for _ in 0..10 {
        results.add("new", "low", WhiteWins);
        results.add("new", "top", BlackWins);
        results.add("low", "top", WhiteWins);
    }
    let list = ratings(&results, &two_fixed()).unwrap();
    // 20 games at a gap of 200 Elo have an information of 20 * 0.7597 * 0.2403.
    assert_eq!(figures(&list, "new"), (1200.0, Some(178.2), None));
    assert_eq!(figures(&list, "low"), (1000.0, Some(0.0), None));
    assert_eq!(figures(&list, "top"), (1400.0, Some(0.0), None));
    let gap = |a, b| list.difference(a, b).map(|d| (d.elo, d.error95)).unwrap();
    assert_eq!((gap("top", "low"), gap("new", "top")), ((400.0, 0.0), (-200.0, 178.2)));
    assert_eq!(list.los("top", "low"), Some(1.0));
}

#[test]
fn each_free_engine_expects_the_points_that_it_scored() {
    for advantage in [0.0, 80.0] {
        let results = random_games(advantage);
        let options = RatingOptions::default().fixed("6", 550.0).anchor("3", 300.0);
        let list = ratings(&results, &options.fixed("1", 0.0).first_move(advantage > 0.0)).unwrap();
        let advantage = list.advantage().map_or(0.0, |advantage| advantage.elo);
        let mut surplus = [0.0; 8];
        for game in results.games() {
            let [white, black] = [game.white(), game.black()].map(|id| results.name(id));
            let lead = figures(&list, white).0 - figures(&list, black).0 + advantage;
            let luck = game.outcome().white_points() - 1.0 / (1.0 + 10_f64.powf(-lead / 400.0));
            surplus[white.parse::<usize>().unwrap()] += luck;
            surplus[black.parse::<usize>().unwrap()] -= luck;
        }
        assert!([0, 2, 4, 5, 7].iter().all(|&free| surplus[free].abs() < 0.02), "{surplus:?}");
        assert_eq!(["1", "3", "6"].map(|name| figures(&list, name).0), [0.0, 300.0, 550.0]);
    }
}

#[test]
fn perfect_scores_are_bounds_and_all_fixed_engines_are_one_group() {
    let mut results = Results::new();
    results.add("best", "top", WhiteWins);
    results.add("worst", "low", BlackWins);
    let list = ratings(&results, &two_fixed()).unwrap();
    assert_eq!(figures(&list, "best"), (1590.85, None, Some(Bound::Floor)));
    assert_eq!(figures(&list, "worst"), (809.15, None, Some(Bound::Ceiling)));
    assert!(list.rows().iter().all(|row| row.group == 1));
}

#[test]
fn one_fixed_rating_is_an_anchor_and_only_bradley_terry_takes_more() {
    let results = random_games(0.0);
    for &system in System::ALL {
        let options = || RatingOptions::default().system(system);
        let rows = |options| ratings(&results, &options).map(|list| list.rows().to_vec());
        assert_eq!(
            rows(options().fixed("4", 1.0).fixed("4", 7.0)),
            rows(options().anchor("4", 7.0))
        );
        let error = rows(options().anchor("4", 7.0).fixed("5", 9.0)).err();
        let refused = system != System::BradleyTerry;
        assert_eq!(error, refused.then_some(RatingError::FixedUnsupported(system)));
    }
}

#[test]
fn extreme_and_bad_fixed_ratings() {
    let mut results = Results::new();
    for (white, black) in [("low", "a"), ("a", "b"), ("b", "top"), ("b", "top"), ("a", "low")] {
        results.add(white, black, Draw);
    }
    let list = |top| ratings(&results, &two_fixed().fixed("top", top));
    for top in [-1e6, 1000.0, 20_000.0, 1e6] {
        let list = list(top).unwrap();
        assert_eq!(figures(&list, "top").0, top);
        assert!(list.los("top", "low").is_some_and(|los| (0.0..=1.0).contains(&los)));
    }
    assert_eq!(list(2e6).unwrap_err(), RatingError::AnchorOutOfRange(2e6));
    let unknown = ratings(&results, &two_fixed().fixed("idle", 0.0));
    assert!(matches!(unknown, Err(RatingError::UnknownAnchor { name, .. }) if name == "idle"));
}
