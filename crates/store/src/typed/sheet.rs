//! Takes the results on a round's sheet.

use std::path::Path;

use agon_interchange::{SheetRow, read_sheet};
use agon_model::{FileError, Problem, parse_outcome};
use agon_rating::Outcome;

use super::{
    batch::{Batch, TypedResult},
    ending::Evidence,
    names::find_player,
    pairing::Choice,
};

/// Adds to `batch` each row of the sheet at `path` that has a result. Rows that state no round are
/// of `round`, or else of the current one.
pub fn add_sheet(
    batch: &mut Batch,
    path: &Path,
    round: Option<u16>,
    warnings: &mut Vec<String>,
) -> Result<(), FileError> {
    for row in read_sheet(path, warnings)? {
        let line = row.line;
        let added = add_row(batch, SheetRow { round: row.round.or(round), ..row });
        added.map_err(|problem| FileError::at_line(path, line, problem))?;
    }
    if batch.entered.is_empty() {
        return Err(FileError::in_file(
            path,
            "has no result",
            "fill in its column `result`, and save it",
        ));
    }
    Ok(())
}

fn add_row(batch: &mut Batch, row: SheetRow) -> Result<(), Problem> {
    let SheetRow { round, white, black, result, margin, .. } = row;
    let Some(black) = black else {
        return result.map_or(Ok(()), |result| check_bye(batch, &white, round, &result));
    };
    let typed = TypedResult {
        names: [white, black],
        round,
        result,
        game: None,
        is_default: false,
        evidence: Evidence::Margin(margin),
    };
    let game = batch.take_game(&typed.names, round, Choice::Row);
    // A row without a result may be out of date. It only keeps its place among a meeting's games.
    let Some(result) = &typed.result else { return Ok(()) };
    let (game, first) = game?;
    match game.played.is_some_and(|played| played.void) && result.eq_ignore_ascii_case("void") {
        true => Ok(()),
        false => batch.enter(game, first, &typed, true),
    }
}

/// A bye needs no result, so one that is given must be the bye's own.
fn check_bye(batch: &Batch, name: &str, round: Option<u16>, result: &str) -> Result<(), Problem> {
    let pairings = &batch.pairings;
    let (player, round) = (find_player(pairings.index, name)?, pairings.round(round)?);
    if !round.byes.contains(&player) {
        let cause = format!("the row has no Black, but {}", pairings.part_of(player, round));
        return Err(Problem::new(cause, "name both players"));
    }
    if !result.eq_ignore_ascii_case("bye") && parse_outcome(result) != Ok(Outcome::WhiteWins) {
        let cause = format!(
            "{} has a bye, which cannot have the result `{result}`",
            pairings.index.name(player)
        );
        return Err(Problem::new(cause, "leave it empty; for a player who was away, set `absent`"));
    }
    Ok(())
}
