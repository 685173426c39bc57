//! Finds the version that is rated 0 in a league without fixed ratings.

use agon_rating::{EngineId, Outcome, Results};

/// The first version to get a finite rating, as the games of `results` came in. Later games cannot
/// change the answer, so the scale does not drift.
///
/// Ratings become finite with the game that first closes a circle of wins or draws. Of that game's
/// two versions, the one that arrived earlier is taken.
pub fn first_finite(results: &Results) -> Option<EngineId> {
    let mut beaten = vec![Vec::new(); results.engines().len()];
    for game in results.games() {
        let (white, black) = (game.white(), game.black());
        let (winner, loser) = match game.outcome() {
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
fn reaches(beaten: &[Vec<EngineId>], from: EngineId, to: EngineId) -> bool {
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
        let mut results = Results::new();
        let zero_after = |results: &mut Results, winner, loser| {
            results.add(winner, loser, Outcome::WhiteWins);
            first_finite(results).map(|zero| results.name(zero).to_owned())
        };
        assert_eq!(zero_after(&mut results, "ash", "birch"), None);
        assert_eq!(zero_after(&mut results, "birch", "cedar"), None);
        assert_eq!(zero_after(&mut results, "cedar", "elm"), None);
        assert_eq!(zero_after(&mut results, "elm", "birch").as_deref(), Some("birch"));
        assert_eq!(zero_after(&mut results, "elm", "ash").as_deref(), Some("birch"));
    }
}
