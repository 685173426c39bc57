//! The rating systems that process the games in order: Elo, Glicko-2, TrueSkill and Weng-Lin. Each
//! returns a list with an estimate for every engine, indexed by the engine's id.

use skillratings::{Outcomes, elo, glicko2, trueskill, weng_lin};

use super::estimate::Estimate;
use crate::Results;
use crate::scale::Z95;

/// The number of games in a Glicko-2 rating period. With much longer periods, Glicko-2's estimate
/// of an engine's volatility diverges.
const GAMES_PER_PERIOD: usize = 100;

pub(super) fn elo(results: &Results) -> Vec<Estimate> {
    let ratings = game_by_game(results, elo::elo);
    ratings.iter().map(|r| estimate(r.rating, None)).collect()
}

pub(super) fn trueskill(results: &Results) -> Vec<Estimate> {
    let ratings = game_by_game(results, trueskill::trueskill);
    ratings.iter().map(|r| estimate(r.rating, Some(r.uncertainty))).collect()
}

pub(super) fn weng_lin(results: &Results) -> Vec<Estimate> {
    let ratings = game_by_game(results, weng_lin::weng_lin);
    ratings.iter().map(|r| estimate(r.rating, Some(r.uncertainty))).collect()
}

pub(super) fn glicko2(results: &Results) -> Vec<Estimate> {
    let config = glicko2::Glicko2Config::default();
    let mut ratings = vec![glicko2::Glicko2Rating::default(); results.engines().len()];
    let mut periods = vec![Vec::new(); ratings.len()];
    let mut has_played = vec![false; ratings.len()];
    let mut games = results.counted().peekable();
    while games.peek().is_some() {
        for side in games.by_ref().take(GAMES_PER_PERIOD).flat_map(|game| game.sides()) {
            periods[side.engine].push((ratings[side.opponent], outcome(side.points)));
            has_played[side.engine] = true;
        }
        for engine in (0..ratings.len()).filter(|&engine| has_played[engine]) {
            let period = &mut periods[engine];
            ratings[engine] = glicko2::glicko2_rating_period(&ratings[engine], period, &config);
            period.clear();
        }
    }
    ratings.iter().map(|r| estimate(r.rating, Some(r.deviation))).collect()
}

fn game_by_game<Rating: Copy + Default, Config: Default>(
    results: &Results,
    update: impl Fn(&Rating, &Rating, &Outcomes, &Config) -> (Rating, Rating),
) -> Vec<Rating> {
    let config = Config::default();
    let mut ratings = vec![Rating::default(); results.engines().len()];
    for game in results.counted() {
        let (white, black) = (game.white().index(), game.black().index());
        let outcome = outcome(game.outcome().white_points());
        (ratings[white], ratings[black]) =
            update(&ratings[white], &ratings[black], &outcome, &config);
    }
    ratings
}

fn outcome(points: f64) -> Outcomes {
    match points {
        1.0 => Outcomes::WIN,
        0.0 => Outcomes::LOSS,
        _ => Outcomes::DRAW,
    }
}

fn estimate(rating: f64, deviation: Option<f64>) -> Estimate {
    Estimate { elo: rating, error95: deviation.map(|deviation| Z95 * deviation), bound: None }
}
