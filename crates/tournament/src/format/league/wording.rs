//! Puts a league's progress, its scale and its shortfalls into words.

use agon_model::{
    Event,
    escape::printable,
    units::{counted, listed},
};
use agon_rating::{
    Ratings, Results,
    league::{self, Progress, Shortfall},
};

use super::LeagueRules;
use crate::journal_index::JournalIndex;

/// The progress in a few words: `2 versions to rate to ± 50; ann@3 is at ± 85`.
pub fn status_line(progress: &Progress, results: &Results, precision: f64) -> String {
    let widest = progress.widest.map_or(String::new(), |(version, _, error)| {
        format!("; {} is at ± {error:.0}", printable(results.name(version)))
    });
    format!("{} to rate to ± {precision}{widest}", counted(progress.unsettled, "version"))
}

/// Says what fixes the scale, and what the error bars are measured from.
pub fn scale(league: &league::League, event: &Event) -> Option<String> {
    match (event.anchored(), event.fixed_ratings().next()) {
        (_, None) => league.zero().map(|zero| {
            format!(
                "{} is rated 0. Error bars are measured from the mean of the current versions and \
                 those that they replaced.",
                league.results().name(zero)
            )
        }),
        (Some((anchor, elo)), _) => {
            Some(format!("{} is fixed at {elo}, and error bars are measured from it.", anchor.name))
        }
        (None, Some(_)) => Some("The ratings are on agon's scale, which the rungs fix.".into()),
    }
}

/// A sentence for each reason for which some current versions are short of the precision.
pub fn shortfalls(
    league: &league::League,
    ratings: &Ratings,
    event: &Event,
    LeagueRules { precision, openings }: LeagueRules,
) -> Vec<String> {
    let mut by_reason = Vec::<(Shortfall, Vec<&str>)>::new();
    for (version, reason) in league.shortfalls(ratings) {
        let name = league.results().name(version);
        match by_reason.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, names)) => names.push(name),
            None => by_reason.push((reason, vec![name])),
        }
    }
    let sentence = |(reason, names): (Shortfall, Vec<&str>)| {
        let why = match reason {
            Shortfall::NoOpponent => {
                "for want of an opponent. Enter another engine or build, or add `ladder = true`".into()
            }
            Shortfall::TooStrong => {
                "having won every game against the best of the rest. That takes a stronger opponent"
                    .into()
            }
            Shortfall::TooWeak => {
                "having lost every game against the weakest of the rest. That takes a weaker opponent"
                    .into()
            }
            Shortfall::PairLimit => {
                format!("after the limit of {}. Raise `pairs` to go on", counted(event.pairs, "pair"))
            }
            Shortfall::OpeningsUsed => format!(
                "having played all {} against each opponent that would help. That takes more \
                 opponents, or a new league with more openings",
                counted(openings.unwrap_or_default(), "opening")
            ),
            _ => "with games still to play".into(),
        };
        format!("Not rated to ± {precision}: {}, {why}.", listed(&names, names.len()))
    };
    by_reason.into_iter().map(sentence).collect()
}

/// A sentence on the players whose present builds are not versions.
pub fn failed_entries(index: &JournalIndex) -> Option<String> {
    let players = index.failed_entries().keys();
    (players.len() > 0).then(|| {
        let names = listed(players.clone(), players.len());
        format!("The latest build could not be taken in: {names}.")
    })
}
