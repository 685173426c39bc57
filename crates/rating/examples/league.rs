//! Checks by simulation that a league needs fewer games than a round robin, that it rates a
//! newcomer quickly, and that its error bars hold. It prints two tables, and exits with an error if
//! any check fails. `docs/reference/matchmaking.md` describes the method.
//!
//! `cargo run --release -p agon-rating --example league`

#[path = "../tests/common/field.rs"]
mod field;
#[path = "../tests/common/random.rs"]
mod random;

use std::ops::RangeInclusive;
use std::process::ExitCode;

use agon_rating::{Game, RatingError, RatingOptions, Ratings, Results, ratings};
use field::Field;
use random::Random;

const PLAYERS: usize = 30;
const LEAGUES: u64 = 100;
const ROUND_ROBINS_PER_LEAGUE: usize = 3;
const COVERAGE: RangeInclusive<f64> = 93.0..=97.0;

fn main() -> Result<ExitCode, RatingError> {
    let mut all_hold = true;
    let mut judge = |sample: &Sample, holds: bool| {
        let holds = holds && COVERAGE.contains(&sample.coverage());
        all_hold &= holds;
        if holds { "holds" } else { "FAILS" }
    };

    println!("| span | pairs at once | error | games | round robin | ratio | claim | coverage | |");
    println!("|---|---|---|---|---|---|---|---|---|");
    for (span, in_flight, claim) in
        [(400.0, 1, 1.1), (2000.0, 1, 2.0 / 3.0), (3000.0, 1, 0.5), (2000.0, 100, 2.0 / 3.0)]
    {
        let league = whole_leagues(span, in_flight)?;
        let games = league.mean_games();
        // The round robins are about as long as the claim allows. They can stop only after a whole
        // cycle, so their games are then scaled to the league's accuracy.
        let cycles = games / claim / (PLAYERS * (PLAYERS - 1)) as f64;
        let rival = round_robins(span, cycles.round() as usize)?;
        let rival_games = rival.mean_games() * rival.mean_square() / league.mean_square();
        println!(
            "| {span} | {in_flight} | {:.1} | {games:.0} | {rival_games:.0} | {:.2} | {claim:.2} \
             | {:.1}% | {} |",
            league.mean_square().sqrt(),
            games / rival_games,
            league.coverage(),
            judge(&league, games / rival_games <= claim),
        );
    }

    println!("\n| newcomer | pairs at once | mean games | most | goal | within it | coverage | |");
    println!("|---|---|---|---|---|---|---|---|");
    for in_flight in [1, 16] {
        for (name, sample, goal) in [
            ("in a league that spans 400", new_versions(400.0, in_flight)?, 300),
            ("in a league that spans 1000", new_versions(1000.0, in_flight)?, 300),
            ("among fixed rungs", among_rungs(in_flight)?, 200),
        ] {
            let within = sample.games.iter().filter(|&&games| games <= goal).count();
            println!(
                "| {name} | {in_flight} | {:.0} | {} | {goal} | {:.1}% | {:.1}% | {} |",
                sample.mean_games(),
                sample.games.iter().max().unwrap_or(&0),
                100.0 * within as f64 / sample.games.len() as f64,
                sample.coverage(),
                judge(&sample, sample.mean_games() <= goal as f64),
            );
        }
    }
    Ok(if all_hold { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The games of some runs, and the errors of their ratings.
#[derive(Default)]
struct Sample {
    games: Vec<usize>,
    ratings: u32,
    squared_errors: f64,
    covered: u32,
}

impl Sample {
    /// Adds the rating of each of `versions`. Both it and the truth are measured from the mean of
    /// `origin`, if that has any versions. A bound counts as an interval that missed.
    fn add(&mut self, list: &Ratings, truth: &[f64], versions: &[usize], origin: &[usize]) {
        let row = |version: usize| list.row(&version.to_string()).expect("every version played");
        let error = |version: usize| row(version).elo - truth[version];
        let shift = origin.iter().map(|&version| error(version) / origin.len() as f64).sum::<f64>();
        for &version in versions {
            let (row, error) = (row(version), (error(version) - shift).abs());
            self.ratings += 1;
            self.squared_errors += error * error;
            self.covered += u32::from(row.bound.is_none() && row.error95 >= Some(error));
        }
    }

    fn mean_games(&self) -> f64 {
        self.games.iter().sum::<usize>() as f64 / self.games.len() as f64
    }

    fn mean_square(&self) -> f64 {
        self.squared_errors / f64::from(self.ratings)
    }

    fn coverage(&self) -> f64 {
        100.0 * f64::from(self.covered) / f64::from(self.ratings)
    }
}

/// True ratings that are drawn evenly from a range of `span` Elo.
fn strengths(players: usize, span: f64, random: &mut Random) -> Vec<f64> {
    (0..players).map(|_| span * random.unit()).collect()
}

/// Plays leagues to ± 50.
fn whole_leagues(span: f64, in_flight: usize) -> Result<Sample, RatingError> {
    let (mut sample, all) = (Sample::default(), Vec::from_iter(0..PLAYERS));
    for mut random in (0..LEAGUES).map(Random) {
        let mut field = Field::new(&strengths(PLAYERS, span, &mut random), 50.0);
        sample.games.push(field.play(in_flight, &mut random));
        sample.add(&field.league.ratings()?, &field.truth, &all, &all);
    }
    Ok(sample)
}

/// Plays round robins between the players of each league. A cycle has a pair for every two of them.
fn round_robins(span: f64, cycles: usize) -> Result<Sample, RatingError> {
    let (mut sample, all) = (Sample::default(), Vec::from_iter(0..PLAYERS));
    for mut random in (0..LEAGUES).map(Random) {
        let truth = strengths(PLAYERS, span, &mut random);
        for _ in 0..ROUND_ROBINS_PER_LEAGUE {
            let mut results = Results::new();
            let ids: Vec<_> = all.iter().map(|index| results.engine(&index.to_string())).collect();
            for &white in ids.iter().cycle().take(cycles * PLAYERS) {
                for &black in ids.iter().filter(|&&black| black != white) {
                    let lead = truth[white.index()] - truth[black.index()];
                    results.push(Game::new(white, black, random.outcome(lead, 0.0)));
                }
            }
            sample.games.push(results.len());
            sample.add(&ratings(&results, &RatingOptions::default())?, &truth, &all, &all);
        }
    }
    Ok(sample)
}

/// Settles leagues of 20 players. In a copy for each player, it replaces that player's version by
/// one that is up to 100 Elo weaker or 200 stronger, and plays until all are at ± 50 again.
fn new_versions(span: f64, in_flight: usize) -> Result<Sample, RatingError> {
    let mut sample = Sample::default();
    for mut random in (0..40).map(Random) {
        let mut settled = Field::new(&strengths(20, span, &mut random), 50.0);
        settled.play(in_flight, &mut random);
        for old in settled.league.results().engines() {
            let mut field = settled.clone();
            field.enter(field.truth[old.index()] - 100.0 + 300.0 * random.unit(), Some(old));
            sample.games.push(field.play(in_flight, &mut random));
            sample.add(&field.league.ratings()?, &field.truth, &[20], &Vec::from_iter(0..=20));
        }
    }
    Ok(sample)
}

/// Rates newcomers from 0 to 3,000 Elo to ± 60, against fixed rungs that are 300 Elo apart.
fn among_rungs(in_flight: usize) -> Result<Sample, RatingError> {
    let mut sample = Sample::default();
    let rungs: Vec<f64> = (0..=10).map(|rung| 300.0 * f64::from(rung)).collect();
    for mut random in (0..2000).map(Random) {
        let mut field = Field::new(&rungs, 60.0);
        for rung in field.league.results().engines() {
            field.league.set_fixed(rung, rungs[rung.index()]);
        }
        let newcomer = field.enter(3000.0 * random.unit(), None);
        sample.games.push(field.play(in_flight, &mut random));
        sample.add(&field.league.ratings()?, &field.truth, &[newcomer.index()], &[]);
    }
    Ok(sample)
}
