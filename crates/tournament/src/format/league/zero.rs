//! Finds the version that is rated 0 in a league without fixed ratings.

use agon_rating::Outcome;

use crate::{game_key::PlayerId, game_summary::GameSummary, journal_index::JournalIndex};

/// The first version to get a finite rating, among those that are `in_field`.
///
/// Every game that was played is asked, in the order of the journal, whether or not it still counts.
/// So neither later games nor another version's withdrawal can move the scale.
pub fn zero_of(index: &JournalIndex, in_field: &dyn Fn(PlayerId) -> bool) -> Option<PlayerId> {
    let mut played = Vec::from_iter(index.games().iter().chain(index.set_aside()));
    played.sort_by_key(|game| game.offset());
    let result = |game: &&GameSummary| (game.key.players, game.result);
    let first = first_finite(played.iter().map(result), index.player_count());
    first.filter(|&version| in_field(version)).or_else(|| {
        played.retain(|game| game.key.players.into_iter().all(in_field));
        first_finite(played.iter().map(result), index.player_count())
    })
}

/// Ratings become finite with the game that first closes a circle of wins or draws. Of that game's
/// two versions, the one that arrived earlier is returned.
fn first_finite(
    games: impl Iterator<Item = ([PlayerId; 2], Outcome)>,
    versions: usize,
) -> Option<PlayerId> {
    let mut beaten = vec![Vec::new(); versions];
    for ([white, black], result) in games {
        let (winner, loser) = match result {
            Outcome::WhiteWins => (white, black),
            Outcome::BlackWins => (black, white),
            Outcome::Draw => return Some(white.min(black)),
        };
        if !beaten[winner.index()].contains(&loser) {
            if reaches(&beaten, loser, winner) {
                return Some(white.min(black));
            }
            beaten[winner.index()].push(loser);
        }
    }
    None
}

/// Whether a chain of wins leads from the version `from` to the version `to`.
fn reaches(beaten: &[Vec<PlayerId>], from: PlayerId, to: PlayerId) -> bool {
    let (mut is_seen, mut open) = (vec![false; beaten.len()], vec![from]);
    while let Some(version) = open.pop() {
        if !std::mem::replace(&mut is_seen[version.index()], true) {
            open.extend(&beaten[version.index()]);
        }
    }
    is_seen[to.index()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_stays_with_the_first_circle_of_wins() {
        let wins = [[0, 1], [1, 2], [2, 3], [3, 1], [3, 0]];
        let zero_after = |games: usize| {
            let games = wins[..games].iter().map(|two| (two.map(PlayerId), Outcome::WhiteWins));
            first_finite(games, 4).map(PlayerId::index)
        };
        assert_eq!([3, 4, 5].map(zero_after), [None, Some(1), Some(1)]);
    }
}
