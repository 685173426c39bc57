//! Runs the chosen rating system, applies the anchor, and builds the table.

use super::anchor::{apply_anchor, find_fixed};
use super::error::MAX_K;
use super::estimate::Estimate;
use super::game_totals::{GameTotals, Starts};
use super::groups::connected_groups;
use super::reference::Reference;
use super::{Rating, RatingError, RatingOptions, Ratings, System, bradley_terry, incremental};
use crate::Results;
use crate::scale::round_to_hundredths;

/// Rates every engine that played a game against another engine, or has a starting rating. Every
/// number in the result is finite.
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
/// - An engine with a fixed rating played no game, or its rating is out of range.
/// - Several ratings are [`fixed`](RatingOptions::fixed), but the system is not Bradley-Terry.
/// - [`first_move`](RatingOptions::first_move) is set, but the system is not Bradley-Terry.
/// - A starting rating or the K factor is out of range, or the system has no K factor.
/// - The blocks are larger than [`MAX_BLOCK`](crate::MAX_BLOCK) allows.
/// - The system does not converge to finite ratings.
pub fn ratings(results: &Results, options: &RatingOptions) -> Result<Ratings, RatingError> {
    options.start.iter().try_for_each(|start| start.check())?;
    if options.start.iter().all(|start| results.find(&start.engine).is_some()) {
        return ratings_from(results, options, None);
    }
    let mut with_all = results.clone();
    options.start.iter().for_each(|start| _ = with_all.engine(&start.engine));
    ratings_from(&with_all, options, None)
}

/// Like [`ratings`], with a league's `reference` if there is one.
pub(crate) fn ratings_from(
    results: &Results,
    options: &RatingOptions,
    reference: Option<&Reference>,
) -> Result<Ratings, RatingError> {
    let system = options.system;
    if options.first_move && system != System::BradleyTerry {
        return Err(RatingError::FirstMoveUnsupported(system));
    }
    match options.k {
        Some(_) if system != System::Elo => return Err(RatingError::KUnsupported(system)),
        Some(k) if !(k > 0.0 && k <= MAX_K) => return Err(RatingError::KOutOfRange(k)),
        _ => {}
    }
    let starts: Starts =
        options.start.iter().filter_map(|it| Some((results.find(&it.engine)?, it))).collect();
    let mut totals = GameTotals::new(results, options.first_move, &starts);
    totals.fixed = find_fixed(results, &totals, options)?;
    if totals.fixed.len() > 1 && system != System::BradleyTerry {
        return Err(RatingError::FixedUnsupported(system));
    }
    let rated = totals.engines.len();
    if system == System::BradleyTerry {
        totals.fix_scale_of_priors(&starts);
    }
    let groups = connected_groups(&totals);

    let in_name_order = |by_id: Vec<Estimate>| {
        (totals.engines.iter().map(|engine| by_id[engine.id.index()]).collect(), None)
    };
    let (mut estimates, fit): (Vec<Estimate>, _) = match system {
        System::BradleyTerry => {
            let members: Vec<bool> = (totals.engines.iter())
                .map(|engine| reference.is_some_and(|r| r.members[engine.id.index()]))
                .collect();
            let (estimates, fit) =
                bradley_terry::rate(&totals, &groups, &members, options.first_move)?;
            (estimates, Some(fit))
        }
        System::Elo => in_name_order(incremental::elo(results, &starts, options.k)),
        System::Glicko2 => in_name_order(incremental::glicko2(results, &starts)),
        System::TrueSkill => in_name_order(incremental::trueskill(results, &starts)),
        System::WengLin => in_name_order(incremental::weng_lin(results, &starts)),
    };

    let zero = || Some((reference?.find_zero(&totals, fit.as_ref()?)?, 0.0));
    let anchor = totals.fixed.first().copied().or_else(zero);
    let mut group_of = vec![0; estimates.len()];
    for (number, group) in (1..).zip(&groups) {
        apply_anchor(&mut estimates, group, anchor);
        for &engine in group {
            group_of[engine] = number;
        }
    }
    // Converting to log-odds and back could otherwise change the last decimal.
    totals.fixed.iter().for_each(|&(engine, elo)| estimates[engine].elo = elo);

    let rows: Vec<Rating> = (totals.engines[..rated].iter().zip(estimates).zip(group_of))
        .map(|((engine, estimate), group)| Rating {
            rank: 0,
            engine: results.name(engine.id).to_owned(),
            elo: round_to_hundredths(estimate.elo),
            error95: estimate.error95.map(round_to_hundredths),
            games: engine.games.saturating_add(starts.get(&engine.id).map_or(0, |it| it.games)),
            points: engine.points + starts.get(&engine.id).map_or(0.0, |it| it.points),
            group,
            bound: estimate.bound,
        })
        .collect();
    if !rows.iter().all(|row| row.elo.is_finite() && row.error95.is_none_or(f64::is_finite)) {
        return Err(RatingError::Diverged(system));
    }
    Ok(Ratings::new(rows, fit, anchor.map(|(engine, _)| totals.engines[engine].id)))
}
