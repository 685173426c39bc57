//! Tests ratings that go on from an earlier list.

use agon_rating::{
    Game, Outcome, RatingError, RatingOptions, Ratings, Results, StartRating, System, ratings,
};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const Z95: f64 = 1.959964;

fn start(name: &str, elo: f64, error95: f64) -> StartRating {
    let mut start = StartRating::new(name, elo);
    start.error95 = Some(error95);
    start
}

/// Games among `players` engines, of which the earlier ones win more often.
fn season(games: std::ops::Range<usize>, players: usize) -> Results {
    let mut results = Results::new();
    for at in games {
        let (a, b) = (at % players, (at + 1 + at / players % (players - 1)) % players);
        let outcome = if (a < b) == (at % 7 > 1) { Outcome::WhiteWins } else { Outcome::BlackWins };
        results.add(&format!("e{a}"), &format!("e{b}"), outcome);
    }
    results
}

fn carried_over(list: &Ratings) -> Vec<StartRating> {
    list.rows().iter().map(StartRating::from).collect()
}

#[test]
fn two_seasons_in_turn_give_what_both_give_at_once() {
    for &system in &System::ALL[1..] {
        let options = RatingOptions::default().system(system);
        let first = ratings(&season(0..60, 6), &options).unwrap();
        let whole = ratings(&season(0..120, 6), &options).unwrap();
        let second = ratings(&season(60..120, 6), &options.start(carried_over(&first))).unwrap();
        for row in whole.rows() {
            let carried = second.row(&row.engine).unwrap();
            // A list is rounded, and has no column for Glicko-2's volatility.
            assert!((carried.elo - row.elo).abs() < 0.05, "{system}: {carried:?} {row:?}");
            assert!((carried.error95.unwrap_or(0.0) - row.error95.unwrap_or(0.0)).abs() < 0.05);
            assert_eq!((carried.games, carried.points), (row.games, row.points));
        }
    }
}

/// At the likeliest ratings, each engine's surplus of points balances the pull of its start. A
/// large field takes the other route through the fit.
#[test]
fn bradley_terry_weighs_each_start_by_its_error() {
    for players in [5, 400] {
        let results = season(0..8 * players, players);
        let error = |at: usize| 40.0 + 60.0 * (at % 4) as f64;
        let list = (0..players)
            .map(|at| start(&format!("e{at}"), 1400.0 + 50.0 * (at % 5) as f64, error(at)));
        let list = Vec::from_iter(list);
        let fitted = ratings(&results, &RatingOptions::default().start(list.clone())).unwrap();
        let elo = |engine| fitted.row(results.name(engine)).unwrap().elo;
        let mut surplus = vec![0.0; players];
        for game in results.games() {
            let expected =
                1.0 / (1.0 + 10f64.powf((elo(game.black()) - elo(game.white())) / 400.0));
            surplus[game.white().index()] += game.outcome().white_points() - expected;
            surplus[game.black().index()] -= game.outcome().white_points() - expected;
        }
        for (at, start) in list.iter().enumerate() {
            let engine = results.find(&start.engine).unwrap();
            let pull = (elo(engine) - start.elo) * ELO_PER_LOGIT * (Z95 / error(at)).powi(2);
            assert!((pull - surplus[engine.index()]).abs() < 0.01, "{start:?}");
            assert!(fitted.row(&start.engine).unwrap().error95 < start.error95);
        }
    }
}

#[test]
fn a_start_and_games_add_up_their_information() {
    let mut results = Results::new();
    (0..100).for_each(|_| results.add("ash", "rock", Outcome::Draw));
    let list = [start("ash", 1500.0, 100.0), start("rock", 1500.0, 0.0)];
    let fitted = ratings(&results, &RatingOptions::default().start(list)).unwrap();
    let information = (Z95 / 100.0).powi(2) + 100.0 / 4.0 / ELO_PER_LOGIT.powi(2);
    let [ash, rock] = ["ash", "rock"].map(|name| fitted.row(name).unwrap());
    assert!((ash.error95.unwrap() - Z95 / information.sqrt()).abs() < 0.01, "{ash:?}");
    assert_eq!((ash.elo, rock.elo, rock.error95), (1500.0, 1500.0, Some(0.0)));
}

#[test]
fn whoever_has_not_played_keeps_their_row_and_a_perfect_score_is_no_bound() {
    let mut results = Results::new();
    results.add("ash", "birch", Outcome::WhiteWins);
    results.add("new", "birch", Outcome::WhiteWins);
    let list =
        [start("ash", 1500.0, 100.0), start("birch", 1500.0, 100.0), start("idle", 1234.5, 80.0)];
    for &system in System::ALL {
        let options = RatingOptions::default().system(system).start(list.clone());
        let fitted = ratings(&results, &options).unwrap();
        let [ash, idle, new] = ["ash", "idle", "new"].map(|name| fitted.row(name).unwrap());
        assert_eq!((idle.elo, idle.games, idle.group), (1234.5, 0, 1), "{system}");
        assert_eq!(idle.error95, (system != System::Elo).then_some(80.0), "{system}");
        assert!(ash.elo > 1500.0 && ash.bound.is_none(), "{system}");
        assert_eq!(new.bound.is_some(), system == System::BradleyTerry);
        assert_eq!(fitted.rows().len(), 4);
    }
}

#[test]
fn a_game_lost_by_default_is_not_rated() {
    let mut results = season(0..30, 4);
    let without = ratings(&results, &RatingOptions::default()).unwrap();
    let (first, away) = (results.engine("e0"), results.engine("away"));
    results.push(Game::new(first, away, Outcome::WhiteWins).by_default());
    assert_eq!(ratings(&results, &RatingOptions::default()).unwrap().rows(), without.rows());
}

#[test]
fn a_bad_start_or_k_is_refused() {
    let refusal = |options| ratings(&season(0..9, 3), &options).unwrap_err();
    let elo = RatingOptions::default().system(System::Elo);
    assert_eq!(refusal(elo.clone().k(0.0)), RatingError::KOutOfRange(0.0));
    assert_eq!(
        refusal(RatingOptions::default().k(20.0)),
        RatingError::KUnsupported(System::BradleyTerry)
    );
    for bad in [start("e0", f64::NAN, 1.0), start("e0", 1.0, -1.0), start("e0", 1e9, 1.0)] {
        assert_eq!(refusal(elo.clone().start([bad])), RatingError::StartOutOfRange("e0".into()));
    }
}
