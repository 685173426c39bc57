//! Measures how many games it takes to tell two Neutron engines apart, with random openings and
//! with fair ones.
//!
//! `fair_trial WEAK_NODES STRONG_NODES RANDOM_PAIRS FAIR_PAIRS` plays `search` against itself at
//! the two node limits, in pairs of games with the colours swapped. Random openings need more pairs
//! for the same error bar.

use std::{collections::HashMap, error::Error};

use agon_engines::{Builtin, RandomOpenings, openings::FairOpenings};
use agon_model::rng::{Rng, mix};
use agon_protocol::SearchLimits;
use agon_rules::{Color, Game, GameName, Move};

const GAME: GameName = GameName::NEUTRON;
const SEED: u64 = 1;

/// The defaults of an event.
const RANDOM_TURNS: u32 = 2;
const MAX_TURNS: usize = 200;

/// The sum of the normal quantiles for 5% false positives and 5% false negatives.
const QUANTILES: f64 = 2.0 * 1.6449;

const RESAMPLES: usize = 2_000;

/// White's points in the game in which the stronger engine is White, and in the other game.
#[derive(Clone, Copy)]
struct Pair([f64; 2]);

impl Pair {
    fn stronger_share(self) -> f64 {
        (self.0[0] + 1.0 - self.0[1]) / 2.0
    }

    fn white_share(self) -> f64 {
        (self.0[0] + self.0[1]) / 2.0
    }

    fn is_split_by_colour(self) -> bool {
        self.0 == [0.0; 2] || self.0 == [1.0; 2]
    }
}

/// Plays one game with these node limits for White and Black, and returns White's points.
fn play(opening: &[Move], nodes: [u64; 2], seed: u64) -> f64 {
    let mut players = [0, 1].map(|side| Builtin::Search.player(mix(seed, side)));
    let (mut position, mut occurrences) = (GAME.start(), HashMap::new());
    for turn in 0..MAX_TURNS {
        let side = usize::from(position.side_to_move() == Color::Black);
        let limits = SearchLimits { nodes: Some(nodes[side]), ..SearchLimits::default() };
        let choose = || players[side].choose(&position, &limits, &mut |_| {});
        let mv = opening.get(turn).copied().or_else(choose).expect("the game has not ended");
        position.play_unchecked(mv);
        if let Some(ending) = position.ending() {
            return f64::from(ending.winner() == Color::White);
        }
        if *occurrences.entry(position).and_modify(|count| *count += 1).or_insert(1) == 3 {
            break;
        }
    }
    0.5
}

fn mean(pairs: &[Pair], value: impl Fn(Pair) -> f64) -> f64 {
    pairs.iter().map(|&pair| value(pair)).sum::<f64>() / pairs.len() as f64
}

/// The games that a test of fixed length needs to show which engine is stronger.
fn games_needed(pairs: &[Pair]) -> f64 {
    let share = mean(pairs, Pair::stronger_share);
    if share <= 0.5 {
        return f64::INFINITY;
    }
    let variance = mean(pairs, |pair| (pair.stronger_share() - share).powi(2));
    2.0 * QUANTILES.powi(2) * variance / (share - 0.5).powi(2)
}

fn resample(pairs: &[Pair], rng: &mut Rng) -> Vec<Pair> {
    pairs.iter().map(|_| pairs[rng.below(pairs.len() as u64) as usize]).collect()
}

/// The 95% interval of a statistic, by the percentile bootstrap.
fn interval(mut statistic: impl FnMut(&mut Rng) -> f64) -> [f64; 2] {
    let mut rng = Rng::new(SEED);
    let mut values: Vec<_> = (0..RESAMPLES).map(|_| statistic(&mut rng)).collect();
    values.sort_by(f64::total_cmp);
    [values[RESAMPLES / 40], values[RESAMPLES - 1 - RESAMPLES / 40]]
}

fn report(name: &str, pairs: &[Pair]) {
    let [low, high] = interval(|rng| games_needed(&resample(pairs, rng)));
    let draws = |pair: Pair| pair.0.iter().filter(|&&points| points == 0.5).count() as f64 / 2.0;
    println!(
        "{name}: the stronger engine {:.1}%, White {:.1}%, draws {:.1}%, pairs split by colour \
         {:.1}%, games needed {:.0} ({low:.0} to {high:.0})",
        100.0 * mean(pairs, Pair::stronger_share),
        100.0 * mean(pairs, Pair::white_share),
        100.0 * mean(pairs, draws),
        100.0 * mean(pairs, |pair| f64::from(pair.is_split_by_colour())),
        games_needed(pairs),
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|text| text.parse()).collect();
    let Ok(&[weak, strong, random_pairs @ 2..=u64::MAX, fair_pairs @ 2..=u64::MAX]) =
        numbers.as_deref()
    else {
        return Err("usage: fair_trial WEAK_NODES STRONG_NODES RANDOM_PAIRS FAIR_PAIRS".into());
    };
    let play_pair = |index, opening: Vec<Move>| {
        let seed = |game| mix(mix(SEED, index), game);
        Pair([play(&opening, [strong, weak], seed(0)), play(&opening, [weak, strong], seed(1))])
    };

    let mut openings = RandomOpenings::new(GAME, RANDOM_TURNS, SEED)?;
    let random: Vec<_> =
        (0..random_pairs).map(|index| play_pair(index, openings.get(index))).collect();
    report("random", &random);

    let openings = FairOpenings::new(GAME, SEED).ok_or("the game has no fair openings")?;
    let fair: Vec<_> = (0..fair_pairs).map(|index| play_pair(index, openings.get(index))).collect();
    report("fair", &fair);

    let ratio = |random: &[Pair], fair: &[Pair]| games_needed(random) / games_needed(fair);
    let [low, high] = interval(|rng| ratio(&resample(&random, rng), &resample(&fair, rng)));
    println!(
        "random openings need {:.2} times as many games ({low:.2} to {high:.2})",
        ratio(&random, &fair)
    );
    Ok(())
}
