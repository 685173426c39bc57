//! Runs the chosen rating system, applies the anchor, and builds the table.

use super::error::MAX_ANCHOR;
use super::estimate::Estimate;
use super::field::Field;
use super::{Rating, RatingError, RatingOptions, Ratings, System, bradley_terry, incremental};
use crate::Results;
use crate::scale::hundredths;

/// Rates every engine that played a game against another. Every figure is finite.
///
/// ```
/// use agon_rating::{Bound, Outcome, RatingOptions, Results, ratings};
///
/// let mut results = Results::new();
/// results.add("ash", "birch", Outcome::Draw);
/// results.add("cedar", "ash", Outcome::WhiteWins);
///
/// let list = ratings(&results, &RatingOptions::default())?;
/// let unbeaten = &list.rows()[0];
/// assert_eq!((unbeaten.elo, unbeaten.bound), (190.85, Some(Bound::Floor)));
/// # Ok::<(), agon_rating::RatingError>(())
/// ```
///
/// # Errors
/// If the options do not suit the games or each other, the fit is past [`MAX_BLOCK`](crate::MAX_BLOCK), or the
/// system diverges.
pub fn ratings(results: &Results, options: &RatingOptions) -> Result<Ratings, RatingError> {
    let system = options.system;
    if options.first_move && system != System::BradleyTerry {
        return Err(RatingError::FirstMoveUnsupported(system));
    }
    let field = Field::new(results);
    let groups = field.groups();
    let anchor = find_anchor(results, &field, options)?;

    let by_player = |by_id: Vec<Estimate>| {
        (field.players.iter().map(|player| by_id[player.id.index()]).collect(), None)
    };
    let (mut estimates, fit): (Vec<Estimate>, _) = match system {
        System::BradleyTerry => {
            let anchor = anchor.map(|(player, _)| player);
            let (estimates, fit) =
                bradley_terry::rate(&field, &groups, anchor, options.first_move)?;
            (estimates, Some(fit))
        }
        System::Elo => by_player(incremental::elo(results)),
        System::Glicko2 => by_player(incremental::glicko2(results)),
        System::TrueSkill => by_player(incremental::trueskill(results)),
        System::WengLin => by_player(incremental::weng_lin(results)),
    };

    let mut group_of = vec![0; estimates.len()];
    for (number, group) in (1..).zip(&groups) {
        let anchor = anchor.filter(|(player, _)| group.contains(player));
        let (from, to) = anchor.map_or((0.0, 0.0), |(player, elo)| (estimates[player].elo, elo));
        for &player in group {
            group_of[player] = number;
            estimates[player].elo = estimates[player].elo - from + to;
        }
    }

    let rows: Vec<Rating> = (field.players.iter().zip(estimates).zip(group_of))
        .map(|((player, estimate), group)| Rating {
            rank: 0,
            engine: results.name(player.id).to_owned(),
            elo: hundredths(estimate.elo),
            error95: estimate.error95.map(hundredths),
            games: player.games,
            points: player.points,
            group,
            bound: estimate.bound,
        })
        .collect();
    if !rows.iter().all(|row| row.elo.is_finite() && row.error95.is_none_or(f64::is_finite)) {
        return Err(RatingError::Diverged(system));
    }
    Ok(Ratings::new(rows, fit))
}

/// The anchor's number in the field, and its rating.
fn find_anchor(
    results: &Results,
    field: &Field,
    options: &RatingOptions,
) -> Result<Option<(usize, f64)>, RatingError> {
    let Some((name, elo)) = options.anchor.clone() else { return Ok(None) };
    if !(-MAX_ANCHOR..=MAX_ANCHOR).contains(&elo) {
        return Err(RatingError::AnchorOutOfRange(elo));
    }
    let names = || field.players.iter().map(|player| results.name(player.id));
    match names().position(|player| player == name) {
        Some(player) => Ok(Some((player, elo))),
        None => {
            Err(RatingError::UnknownAnchor { name, players: names().map(Into::into).collect() })
        }
    }
}
