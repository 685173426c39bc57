//! Makes the table of a league's versions.

use agon_model::Entrant;
use agon_rating::{RatingError, Ratings};
use rustc_hash::FxHashMap;

use super::{LeagueRules, matchmaker::Matchmaker, wording};
use crate::{
    format::view::{Change, VersionRow, VersionTable},
    journal_index::JournalIndex,
};

pub fn of(
    Matchmaker { league, .. }: &Matchmaker,
    index: &JournalIndex,
    rules: LeagueRules,
) -> Result<VersionTable, RatingError> {
    let (event, ratings) = (index.event(), league.ratings()?);
    let fixed = FxHashMap::from_iter(event.fixed_ratings().map(|(it, elo)| (&it.name, elo)));
    let row = |entrant: &Entrant| {
        let (name, version) = (&entrant.name, entrant.league.as_ref()?);
        Some(VersionRow {
            name: name.clone(),
            player: version.player.clone(),
            added: version.added,
            is_current: entrant.is_current() && !entrant.withdrawn,
            fixed: fixed.get(name).copied(),
            rating: ratings.row(name).cloned(),
            change: version.replaced.as_ref().and_then(|from| change(name, from, &ratings)),
        })
    };
    let mut rows = Vec::from_iter(event.engines.iter().filter_map(row));
    rank_current(&mut rows);

    let mut notes = Vec::from_iter(wording::scale(league, event));
    notes.extend(wording::shortfalls(league, &ratings, event, rules));
    notes.extend(wording::failed_entries(index));
    Ok(VersionTable { ratings, rows, notes })
}

fn change(name: &str, from: &str, ratings: &Ratings) -> Option<Change> {
    let (new, old) = (ratings.row(name)?, ratings.row(from)?);
    let estimate = ratings.difference(name, from);
    (new.group == old.group).then(|| Change { from: from.into(), elo: new.elo - old.elo, estimate })
}

/// Replaces the rank among all versions with the rank among the current ones.
fn rank_current(rows: &mut [VersionRow]) {
    let current = rows.iter_mut().filter(|row| row.is_current);
    let mut ratings = Vec::from_iter(current.filter_map(|row| row.rating.as_mut()));
    ratings.sort_by_key(|rating| (rating.group, rating.rank));
    for group in ratings.chunk_by_mut(|a, b| a.group == b.group) {
        let mut rank = 1;
        for tied in group.chunk_by_mut(|a, b| a.elo == b.elo) {
            tied.iter_mut().for_each(|rating| rating.rank = rank);
            rank += tied.len();
        }
    }
}
