//! Measures the time that a league takes with 300 players, 3,000 versions and a million games.

#[path = "../tests/common/field.rs"]
mod field;
#[path = "../tests/common/random.rs"]
mod random;

use std::sync::LazyLock;

use agon_rating::league::League;
use agon_rating::{EngineId, Game, Results};
use divan::Bencher;
use divan::counter::ItemsCount;
use field::Field;
use random::Random;

const PLAYERS: usize = 300;
const VERSIONS: usize = 3_000;

/// The true ratings, which span 2,000 Elo, and the games. These are pairs between random versions
/// that are at most 300 Elo apart, so most pairs are of two versions that meet only once.
static HISTORY: LazyLock<(Vec<f64>, Results)> = LazyLock::new(|| {
    let mut random = Random(1);
    let mut truth: Vec<f64> = (0..PLAYERS).map(|_| 1_700.0 * random.unit()).collect();
    for version in PLAYERS..VERSIONS {
        truth.push(truth[version - PLAYERS] - 30.0 + 120.0 * random.unit());
    }
    let mut results = Results::new();
    let ids: Vec<_> = (0..VERSIONS).map(|version| results.engine(&version.to_string())).collect();
    while results.len() < 1_000_000 {
        let [a, b] = [(); 2].map(|()| (random.unit() * VERSIONS as f64) as usize);
        let lead = truth[a] - truth[b];
        if a != b && lead.abs() < 300.0 {
            results.push(Game::new(ids[a], ids[b], random.outcome(lead, 0.0)));
            results.push(Game::new(ids[b], ids[a], random.outcome(-lead, 0.0)));
        }
    }
    (truth, results)
});

fn main() {
    LazyLock::force(&HISTORY);
    divan::main();
}

/// The league with its history, before any fit.
fn loaded() -> Field {
    let mut field = Field::new(&[], 50.0);
    (field.truth, field.league) = (HISTORY.0.clone(), League::new(HISTORY.1.clone(), 50.0));
    let ids: Vec<EngineId> = field.league.results().engines().collect();
    for version in VERSIONS - PLAYERS..VERSIONS {
        field.league.set_current(ids[version], Some(ids[version - PLAYERS]));
    }
    field
}

/// Gives each of the last `players` players a version that is 30 Elo stronger.
fn enter_newcomers(field: &mut Field, players: usize) {
    let ids: Vec<EngineId> = field.league.results().engines().collect();
    for &old in ids.iter().rev().take(players) {
        field.enter(field.truth[old.index()] + 30.0, Some(old));
    }
}

#[divan::bench(sample_count = 3)]
fn load_and_first_choice() -> Option<[EngineId; 2]> {
    let mut field = loaded();
    enter_newcomers(&mut field, 1);
    field.league.next_pairing(&|_, _| true)
}

#[divan::bench(sample_count = 3)]
fn table(bencher: Bencher) {
    bencher.with_inputs(loaded).bench_refs(|field| field.league.ratings().unwrap());
}

/// Plays from a settled league until it stops again, with 16 pairs pending at once. The items are
/// pairs, and the time includes the fits.
#[divan::bench(args = [1, 30, 300], sample_count = 1)]
fn pairs_for_newcomers(bencher: Bencher, newcomers: usize) {
    let mut field = loaded();
    field.play(16, &mut Random(2));
    enter_newcomers(&mut field, newcomers);
    let pairs = field.clone().play(16, &mut Random(3)) / 2;
    bencher.counter(ItemsCount::new(pairs)).bench_local(|| field.play(16, &mut Random(3)));
}
