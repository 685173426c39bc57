//! The rating systems that process the games in order: Elo, Glicko-2, TrueSkill and Weng-Lin. Each
//! returns a list with an estimate for every engine, indexed by the engine's id.

use skillratings::glicko2::{self, Glicko2Rating};
use skillratings::trueskill::{self, TrueSkillRating};
use skillratings::weng_lin::{self, WengLinRating};
use skillratings::{Outcomes, elo};

use super::estimate::Estimate;
use super::game_totals::Starts;
use crate::Results;
use crate::scale::Z95;

/// The highest volatility under Glicko-2. Without a limit, the volatility drifts upwards over some
/// 100,000 games, and the ratings diverge.
const MAX_VOLATILITY: f64 = 0.1;

pub(super) fn elo(results: &Results, starts: &Starts, k: Option<f64>) -> Vec<Estimate> {
    let config = k.map_or_else(elo::EloConfig::default, |k| elo::EloConfig { k });
    let first = first_ratings(results, starts, |rating, _, _| elo::EloRating { rating });
    let ratings = game_by_game(results, first, &config, elo::elo);
    ratings.iter().map(|r| estimate(r.rating, None)).collect()
}

pub(super) fn trueskill(results: &Results, starts: &Starts) -> Vec<Estimate> {
    let first = first_ratings(results, starts, |rating, deviation, new: TrueSkillRating| {
        TrueSkillRating { rating, uncertainty: deviation.unwrap_or(new.uncertainty) }
    });
    let ratings = game_by_game(results, first, &Default::default(), trueskill::trueskill);
    ratings.iter().map(|r| estimate(r.rating, Some(r.uncertainty))).collect()
}

pub(super) fn weng_lin(results: &Results, starts: &Starts) -> Vec<Estimate> {
    let first = first_ratings(results, starts, |rating, deviation, new: WengLinRating| {
        WengLinRating { rating, uncertainty: deviation.unwrap_or(new.uncertainty) }
    });
    let ratings = game_by_game(results, first, &Default::default(), weng_lin::weng_lin);
    ratings.iter().map(|r| estimate(r.rating, Some(r.uncertainty))).collect()
}

/// Each game is a rating period of its own, because a period of many games overshoots.
pub(super) fn glicko2(results: &Results, starts: &Starts) -> Vec<Estimate> {
    let first = first_ratings(results, starts, |rating, deviation, new: Glicko2Rating| {
        Glicko2Rating { rating, deviation: deviation.unwrap_or(new.deviation), ..new }
    });
    let limited = |rating: Glicko2Rating| Glicko2Rating {
        volatility: rating.volatility.min(MAX_VOLATILITY),
        ..rating
    };
    let ratings =
        game_by_game(results, first, &Default::default(), |white, black, outcome, config| {
            let (white, black) = glicko2::glicko2(white, black, outcome, config);
            (limited(white), limited(black))
        });
    ratings.iter().map(|r| estimate(r.rating, Some(r.deviation))).collect()
}

/// Each engine's rating before the games. `convert` takes a starting rating, its deviation, and the
/// rating of a new engine.
fn first_ratings<Rating: Default>(
    results: &Results,
    starts: &Starts,
    convert: impl Fn(f64, Option<f64>, Rating) -> Rating,
) -> Vec<Rating> {
    let first = |engine| match starts.get(&engine) {
        Some(start) => convert(start.elo, start.deviation(), Rating::default()),
        None => Rating::default(),
    };
    results.engines().map(first).collect()
}

fn game_by_game<Rating, Config>(
    results: &Results,
    mut ratings: Vec<Rating>,
    config: &Config,
    update: impl Fn(&Rating, &Rating, &Outcomes, &Config) -> (Rating, Rating),
) -> Vec<Rating> {
    for game in results.rated() {
        let (white, black) = (game.white().index(), game.black().index());
        let outcome = outcome(game.outcome().white_points());
        (ratings[white], ratings[black]) =
            update(&ratings[white], &ratings[black], &outcome, config);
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
