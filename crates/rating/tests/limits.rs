//! Tests extreme results and bad options.

use agon_rating::Outcome::{BlackWins, Draw, WhiteWins};
use agon_rating::sprt::{Model, Settings, Sprt};
use agon_rating::{Game, MAX_BLOCK, Outcome, RatingError, RatingOptions, Results, System, ratings};

/// A chain of engines, in which engine `n - 1` plays White against engine `n`. They play one game
/// for each outcome in `outcomes(n)`.
fn chain<'a>(engines: usize, outcomes: impl Fn(usize) -> &'a [Outcome]) -> Results {
    let mut results = Results::new();
    for number in 1..engines {
        let [white, black] = [number - 1, number].map(|n| results.engine(&format!("{n:05}")));
        outcomes(number).iter().for_each(|&outcome| results.push(Game::new(white, black, outcome)));
    }
    results
}

#[test]
fn no_games_give_no_rows() {
    for &system in System::ALL {
        let list = ratings(&Results::new(), &RatingOptions::default().system(system)).unwrap();
        assert_eq!((list.rows(), list.los("ash", "birch")), (&[][..], None));
    }
    assert_eq!(Sprt::new(Settings::default()).elo(), None);
}

#[test]
fn a_million_to_one_is_2400_elo() {
    let mut outcomes = vec![WhiteWins; 1_000_000];
    outcomes.push(BlackWins);
    let list = ratings(&chain(2, |_| &outcomes), &RatingOptions::default()).unwrap();
    assert_eq!((list.rows()[0].elo, list.rows()[1].elo), (1200.0, -1200.0));
}

#[test]
fn every_system_survives_a_long_sweep_and_an_upset() {
    let mut outcomes = vec![WhiteWins; 50_000];
    outcomes.push(BlackWins);
    for &system in System::ALL {
        let list = ratings(&chain(2, |_| &outcomes), &RatingOptions::default().system(system));
        assert_eq!(list.unwrap().rows()[0].engine, "00000", "{system}");
    }
}

#[test]
fn long_ladders_and_zigzags_of_single_wins_are_placed() {
    let spread = |results| {
        let list = ratings(&results, &RatingOptions::default()).unwrap();
        list.rows()[0].elo - list.rows()[19_999].elo
    };
    let step = 400.0 * 3_f64.log10();
    assert!((spread(chain(20_000, |_| &[WhiteWins])) - 19_999.0 * step).abs() < 0.1);
    let zigzag = chain(20_000, |number| if number % 2 == 0 { &[WhiteWins] } else { &[BlackWins] });
    assert!((spread(zigzag) - step).abs() < 0.1);
}

#[test]
fn a_block_past_the_limit_is_refused() {
    let error = ratings(&chain(MAX_BLOCK + 1, |_| &[Draw]), &RatingOptions::default()).unwrap_err();
    assert_eq!(error, RatingError::TooLarge(MAX_BLOCK + 1));
    let halves = chain(12_000, |number| if number == 6_000 { &[] } else { &[Draw] });
    let error = ratings(&halves, &RatingOptions::default()).unwrap_err();
    assert_eq!(error, RatingError::TooLarge(8_486));
}

#[test]
fn bad_options_name_the_cause_and_the_remedy() {
    let mut results = chain(2, |_| &[Draw]);
    results.engine("idle");
    let message = |options| ratings(&results, &options).unwrap_err().to_string();
    let options = RatingOptions::default;
    assert_eq!(
        message(options().anchor("idle", 0.0)),
        r#"the anchor "idle" played no game; name one that did: "00000", "00001""#
    );
    assert_eq!(
        message(options().anchor("00000", f64::NAN)),
        "the anchor's rating is NaN; give a number from -1000000 to 1000000"
    );
    assert_eq!(
        message(options().system(System::Elo).first_move(true)),
        "the system elo cannot allow for the first move; use bradley-terry for that"
    );
}

#[test]
fn bad_test_settings_are_named() {
    for ([elo0, elo1, alpha, beta], start) in [
        ([f64::NAN, 10.0, 0.05, 0.05], "elo0 is NaN;"),
        ([0.0, 200.5, 0.05, 0.05], "elo1 is 200.5;"),
        ([5.0, 5.0, 0.05, 0.05], "elo0 (5) is not below elo1 (5);"),
        ([0.0, 10.0, 0.0, 0.05], "alpha is 0.0;"),
        ([0.0, 10.0, 0.05, 0.5], "beta is 0.5;"),
    ] {
        let error = Settings::new(elo0, elo1, alpha, beta, Model::Logistic).unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
    }
}
