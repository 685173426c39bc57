//! Tests how a league chooses its games, and when it stops.

#[path = "common/field.rs"]
mod field;
#[path = "common/random.rs"]
mod random;

use agon_rating::league::{League, Progress, Shortfall};
use agon_rating::{Bound, EngineId, Game, Outcome, Rating, RatingOptions, Results, ratings};
use field::Field;
use random::Random;

fn anyone(_: EngineId, _: EngineId) -> bool {
    true
}

fn id(field: &Field, version: usize) -> EngineId {
    field.league.results().engines().nth(version).unwrap()
}

fn row(field: &Field, version: usize) -> Rating {
    field.league.ratings().unwrap().row(&version.to_string()).unwrap().clone()
}

fn shortfalls(league: &League) -> Vec<(usize, Shortfall)> {
    let shortfalls = league.shortfalls(&league.ratings().unwrap());
    shortfalls.into_iter().map(|(version, shortfall)| (version.index(), shortfall)).collect()
}

/// The league as a later run would load it, if every version is current.
fn reloaded(field: &Field, precision: f64) -> League {
    let mut league = League::new(field.league.results().clone(), precision);
    league.results().engines().for_each(|version| league.set_current(version, None));
    league
}

/// Fixed rungs from 0 to 3,000 Elo, which are versions 0 to 10.
fn ladder() -> Field {
    let rungs: Vec<f64> = (0..=10).map(|rung| 300.0 * f64::from(rung)).collect();
    let mut field = Field::new(&rungs, 60.0);
    for rung in field.league.results().engines() {
        field.league.set_fixed(rung, rungs[rung.index()]);
    }
    field
}

#[test]
fn it_stops_at_the_precision_and_a_second_run_plays_nothing() {
    for in_flight in [1, 7, 300] {
        let mut field = Field::new(&[0.0, 500.0, 100.0, 250.0, 700.0, 400.0], 80.0);
        field.play(in_flight, &mut Random(1));
        let errors = (0..6).map(|version| row(&field, version).error95.unwrap());
        assert!((70.0..=80.0).contains(&errors.fold(0.0, f64::max)), "{in_flight}");
        assert_eq!((shortfalls(&field.league), field.league.progress()), Default::default());
        assert_eq!(reloaded(&field, 80.0).next_pairing(&anyone), None);
        assert!(reloaded(&field, 60.0).next_pairing(&anyone).is_some());
    }
}

#[test]
fn the_same_calls_give_the_same_games() {
    let games = || {
        let mut field = Field::new(&[0.0, 300.0, 100.0, 900.0], 100.0);
        field.play(5, &mut Random(2));
        field.league.results().games().to_vec()
    };
    assert_eq!(games(), games());
}

#[test]
fn the_table_is_the_ordinary_fit_with_the_first_version_at_zero() {
    let mut field = Field::new(&[200.0, 0.0, 100.0], 80.0);
    field.play(1, &mut Random(3));
    let plain = ratings(field.league.results(), &RatingOptions::default()).unwrap();
    for version in 0..3 {
        let (row, name) = (row(&field, version), version.to_string());
        assert_eq!(row.error95, plain.row(&name).unwrap().error95);
        assert_eq!(row.elo, plain.difference(&name, "0").map_or(0.0, |lead| lead.elo));
    }
}

#[test]
fn successive_builds_keep_the_scale_and_are_measured_from_the_last_two() {
    let (mut field, mut random) = (Field::new(&[0.0], 50.0), Random(4));
    assert_eq!(field.play(1, &mut random), 0);
    assert_eq!(shortfalls(&field.league), [(0, Shortfall::NoOpponent)]);
    for new in 1..5 {
        field.enter(100.0 * new as f64, Some(id(&field, new - 1)));
        assert!(field.play(4, &mut random) < 120);
        assert_eq!((field.league.zero(), row(&field, 0).elo), (Some(id(&field, 0)), 0.0));
        let table = field.league.ratings().unwrap();
        let change = table.difference(&new.to_string(), &(new - 1).to_string()).unwrap();
        assert!((change.error95 - 2.0 * row(&field, new).error95.unwrap()).abs() < 0.02);
        assert!(change.error95 <= 100.02 && shortfalls(&field.league).is_empty());
    }
}

#[test]
fn zero_can_be_kept_when_an_earlier_version_gets_a_finite_rating() {
    let mut field = Field::new(&[-5000.0, 0.0, 0.0], 100.0);
    field.play(1, &mut Random(5));
    let [first, second] = [0, 1].map(|version| id(&field, version));
    assert_eq!(field.league.zero(), Some(second));
    field.league.add_game(Game::new(first, second, Outcome::Draw));
    assert_eq!(field.league.zero(), Some(first));
    field.league.keep_zero(second);
    assert_eq!((field.league.zero(), row(&field, 1).elo), (Some(second), 0.0));
}

#[test]
fn a_newcomer_finds_its_level_among_fixed_rungs() {
    for elo in [100.0, 1400.0, 2850.0] {
        let (mut field, mut random) = (ladder(), Random(6));
        let newcomer = field.enter(elo, None);
        let mut opponents = Vec::new();
        while let Some([own, opponent]) = field.league.next_pairing(&anyone) {
            assert_eq!(own, newcomer);
            opponents.push(field.truth[opponent.index()]);
            field.finish([own, opponent], &mut random);
        }
        assert!(opponents[..6].iter().any(|rung| (rung - elo).abs() < 300.0), "{opponents:?}");
        assert!(opponents.len() <= 100 && (row(&field, 11).elo - elo).abs() < 100.0);
        assert_eq!((shortfalls(&field.league), field.league.zero()), (vec![], None));
    }
}

#[test]
fn a_version_that_wins_or_loses_everything_waits_for_a_suitable_opponent() {
    for (elo, shortfall) in [(5000.0, Shortfall::TooStrong), (-5000.0, Shortfall::TooWeak)] {
        for in_flight in [1, 100] {
            let (mut field, mut random) = (Field::new(&[0.0, 100.0, 200.0], 100.0), Random(7));
            field.play(in_flight, &mut random);
            let outlier = field.enter(elo, None);
            assert!((30..=60).contains(&field.play(in_flight, &mut random)));
            assert_eq!(shortfalls(&field.league), [(3, shortfall)]);
            assert_eq!(shortfalls(&reloaded(&field, 100.0)), [(3, shortfall)]);
            assert_eq!(reloaded(&field, 100.0).next_pairing(&anyone), None);

            let rung = field.enter(elo, None);
            field.league.set_fixed(rung, elo);
            field.league.set_fixed(id(&field, 0), 0.0);
            field.play(in_flight, &mut random);
            assert_eq!(
                (row(&field, outlier.index()).bound, shortfalls(&field.league)),
                (None, vec![])
            );
        }
    }
}

#[test]
fn a_cluster_above_the_ladder_is_given_up_but_rated_within_itself() {
    let mut field = ladder();
    field.enter(9000.0, None);
    field.enter(9100.0, None);
    assert!(field.play(1, &mut Random(8)) < 160);
    assert_eq!(shortfalls(&field.league), [(11, Shortfall::TooStrong), (12, Shortfall::TooStrong)]);
    assert_eq!(row(&field, 11).bound, Some(Bound::Floor));
    assert!(row(&field, 11).error95.is_some_and(|error| error <= 60.0));
}

#[test]
fn two_groups_that_are_precise_apart_are_connected() {
    let (mut field, mut random) = (Field::new(&[0.0; 4], 100.0), Random(9));
    while let Some(pair) = field.league.next_pairing(&|a, b| a.index() / 2 == b.index() / 2) {
        field.finish(pair, &mut random);
    }
    assert_eq!(shortfalls(&field.league).len(), 2);
    field.play(1, &mut random);
    assert!((0..4).all(|version| row(&field, version).group == 1));
    assert_eq!(shortfalls(&field.league), []);
}

#[test]
fn refused_versions_do_not_play_and_old_ones_do() {
    let (mut field, mut random) = (Field::new(&[0.0, 0.0], 100.0), Random(10));
    let [old, missing] = [0, 1].map(|version| id(&field, version));
    let new = field.enter(0.0, Some(old));
    while let Some(pair) = field.league.next_pairing(&|a, b| a != missing && b != missing) {
        assert_eq!(pair, [new, old]);
        field.finish(pair, &mut random);
    }
    assert_eq!(shortfalls(&field.league), [(1, Shortfall::NoOpponent)]);
    field.league.retire(missing);
    assert_eq!(shortfalls(&field.league), []);
}

#[test]
fn the_limits_count_the_pairs_of_earlier_runs() {
    for (own, each, games, shortfall) in
        [(5, None, 16, Shortfall::PairLimit), (1000, Some(7), 10, Shortfall::OpeningsUsed)]
    {
        let mut field = Field::new(&[0.0, 0.0], 10.0);
        field.league.limit_pairs(own, each);
        let pair = [id(&field, 0), id(&field, 1)];
        (0..2).for_each(|_| field.league.add_pairing(pair));
        assert_eq!(field.play(3, &mut Random(11)), games);
        assert_eq!(shortfalls(&field.league), [(0, shortfall), (1, shortfall)]);
    }
}

#[test]
fn pending_pairs_count_until_they_end_even_without_games() {
    let mut field = Field::new(&[0.0, 0.0], 50.0);
    field.play(1, &mut Random(12));
    let mut league = reloaded(&field, 45.0);
    assert_eq!(shortfalls(&league), [(0, Shortfall::Unfinished), (1, Shortfall::Unfinished)]);
    let pending: Vec<_> = std::iter::from_fn(|| league.next_pairing(&anyone)).collect();
    assert!((4..10).contains(&pending.len()), "{pending:?}");
    assert_eq!(league.progress().unsettled, 2);

    let mut resumed = reloaded(&field, 45.0);
    pending.iter().for_each(|&pair| resumed.resume_pairing(pair));
    assert_eq!(resumed.next_pairing(&anyone), None);
    resumed.end_pairing(pending[0]);
    assert!(resumed.next_pairing(&anyone).is_some());
}

#[test]
fn progress_estimates_the_games_that_remain() {
    let (mut field, mut random) = (Field::new(&[0.0, 50.0, 100.0, 200.0, 300.0], 50.0), Random(13));
    for _ in 0..80 {
        let pair = field.league.next_pairing(&anyone).unwrap();
        field.finish(pair, &mut random);
    }
    let Progress { unsettled, widest, games_left, .. } = field.league.progress();
    let (version, elo, error) = widest.unwrap();
    let row = row(&field, version.index());
    assert!((elo - row.elo).abs() < 40.0 && (error / row.error95.unwrap() - 1.0).abs() < 0.1);
    let ratio = games_left as f64 / field.play(1, &mut random) as f64;
    assert!(unsettled == 5 && (0.7..1.4).contains(&ratio), "{unsettled} {ratio}");
}

#[test]
fn a_league_always_stops_with_a_reason_that_a_second_run_shares() {
    for mut random in (0..40).map(Random) {
        let span = 8000.0 * random.unit().powi(2);
        let truth: Vec<f64> = (0..6).map(|_| span * random.unit()).collect();
        let mut field = Field::new(&truth, 150.0);
        field.play(1 + (10.0 * random.unit()) as usize, &mut random);
        let (found, mut again) = (shortfalls(&field.league), reloaded(&field, 150.0));
        for pair in field.league.results().games().chunks(2) {
            again.add_pairing([pair[0].white(), pair[0].black()]);
        }
        assert!(found.iter().all(|&(_, why)| why != Shortfall::Unfinished), "{truth:?}");
        assert_eq!((again.next_pairing(&anyone), shortfalls(&again)), (None, found), "{truth:?}");
    }
}

#[test]
fn no_sequence_of_calls_panics_or_gives_a_refused_pair() {
    let mut foreign = Results::new();
    let ids: Vec<_> = (0..9).map(|index| foreign.engine(&index.to_string())).collect();
    let numbers = [50.0, 0.0, -1.0, 400.0, 3000.0, -1e6, 1e300, f64::NAN, f64::INFINITY];
    let outcomes = [Outcome::WhiteWins, Outcome::BlackWins, Outcome::Draw];
    let can_meet = |a: EngineId, b: EngineId| a.index() + b.index() != 5;
    let mut chosen = 0;
    for mut random in (0..100).map(Random) {
        let mut below = |limit: usize| (random.unit() * limit as f64) as usize;
        let mut league = League::new(Results::new(), numbers[below(9)]);
        for _ in 0..300 {
            let [a, b] = [ids[below(9)], ids[below(9)]];
            match below(40) {
                0..4 => drop(league.add_version(&below(8).to_string())),
                4..8 => league.set_current(a, Some(b).filter(|_| below(2) == 0)),
                8 if below(3) == 0 => league.set_fixed(a, numbers[below(9)]),
                9 => league.retire(a),
                10 => league.keep_zero(a),
                11 => league.limit_pairs(below(50) as u32, Some(below(20) as u32)),
                12 => league.add_pairing([a, b]),
                13 => league.resume_pairing([a, b]),
                14..18 => league.end_pairing([a, b]),
                18..28 => league.add_game(Game::new(a, b, outcomes[below(3)])),
                28 => drop(league.ratings().map(|table| league.shortfalls(&table))),
                29..32 => assert!(league.progress().unsettled <= 8),
                _ => {
                    if let Some([own, opponent]) = league.next_pairing(&can_meet) {
                        assert!(own != opponent && can_meet(own, opponent));
                        league.end_pairing([own, opponent]);
                        chosen += 1;
                    }
                }
            }
        }
    }
    assert!(chosen > 1000, "{chosen}");
}
