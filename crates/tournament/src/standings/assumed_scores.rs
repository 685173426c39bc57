//! Finds the places that rest on the margin that is assumed for a game without a score.
//!
//! Such a game counts as `forfeit_score`. That can be less than a heavy loss that was played out,
//! and more than a narrow win. So the standings are made again with each extreme, and compared.

use agon_model::{Event, units::listed};
use agon_rating::{Game, Outcome, Results, Standing, StandingsRules, standings};
use rustc_hash::FxHashMap;

use crate::format::properties_of;

/// The smallest margin that a game of Amazons can have.
const NARROWEST: f64 = 0.5;

/// A sentence that names the places in `rows` which another assumed margin would change, and the
/// remedy. `event` is `None` for a table of results.
pub(super) fn assumed_score_notes(
    results: &Results,
    rules: &StandingsRules,
    rows: &[Standing],
    event: Option<&Event>,
) -> Vec<String> {
    let margin = |score| rules.white_margin(Outcome::WhiteWins, score);
    let assumed = margin(None);
    // With a cap at the assumed margin or below it, the organiser has chosen that such a game
    // counts as the heaviest loss. This also covers a game that has no scores at all.
    let is_settled = margin(Some(f64::MAX)) <= assumed;
    // A test is settled by its verdict, and not by its standings.
    let is_settled = is_settled || event.is_some_and(|event| properties_of(event).has_own_rating);
    let is_level = |two: &[Standing]| two[0].points == two[1].points && two[0].rank < two[1].rank;
    if is_settled || !rows.windows(2).any(is_level) || !results.games().iter().any(lacks_score) {
        return Vec::new();
    }

    let scores = results.games().iter().filter_map(Game::score);
    let heaviest = scores.map(|score| margin(Some(score.abs()))).fold(0.0, f64::max);
    let mut others = Vec::new();
    if heaviest > assumed {
        others.push(standings(results, &rules.clone().forfeit_score(heaviest + 1.0)));
    }
    // A forfeit is meant to cost more than a narrow loss, so only the other games are narrowed.
    // If those are all the wins, narrowing them all alike would change no place.
    let wins = || results.games().iter().filter(|game| game.outcome() != Outcome::Draw);
    if wins().any(is_blank_win) && !wins().all(is_blank_win) {
        others.push(standings(&with_narrow_wins(results), rules));
    }
    let ranks =
        |rows: Vec<Standing>| FxHashMap::from_iter(rows.into_iter().map(|r| (r.engine, r.rank)));
    let others = Vec::from_iter(others.into_iter().map(ranks));
    let is_in_doubt = |two: &&[Standing]| {
        is_level(two) && others.iter().any(|ranks| ranks[&two[0].engine] >= ranks[&two[1].engine])
    };
    let in_doubt = Vec::from_iter(rows.windows(2).filter(is_in_doubt));
    if in_doubt.is_empty() {
        return Vec::new();
    }

    let places = in_doubt.iter().map(|two| format!("{} above {}", two[0].engine, two[1].engine));
    let remedy = match event {
        None => "Fill in the blank scores".into(),
        Some(event) if properties_of(event).is_collection => {
            "Fill in the blank scores in a copy of games.csv, and give that to `agon standings`"
                .into()
        }
        Some(event) if event.has_people() && wins().any(is_blank_win) => {
            "Give the missing margins with `agon result` or `agon rule`".into()
        }
        Some(event) => format!(
            "To let no game count for more than a forfeit, set `score_cap = {assumed}` in the event \
             file of {}; or change `forfeit_score`",
            event.name
        ),
    };
    vec![format!(
        "A game without a score, such as a forfeit, counts as {assumed} in the tie-break, and that \
         put {}. {remedy}.",
        listed(places, in_doubt.len())
    )]
}

fn lacks_score(game: &Game) -> bool {
    game.score().is_none() && game.outcome() != Outcome::Draw
}

/// Whether `game` was won with no score, and not by a forfeit.
fn is_blank_win(game: &Game) -> bool {
    lacks_score(game) && !game.is_forfeit()
}

/// `results` with the narrowest score for each blank win.
fn with_narrow_wins(results: &Results) -> Results {
    let mut narrow = Results::new();
    results.engines().for_each(|engine| _ = narrow.engine(results.name(engine)));
    results.byes().iter().for_each(|&(engine, points)| narrow.add_bye(engine, points));
    narrow.reserve(results.len());
    for &game in results.games() {
        let score = NARROWEST.copysign(game.outcome().white_points() - 0.5);
        narrow.push(if is_blank_win(&game) { game.with_score(score) } else { game });
    }
    narrow
}
