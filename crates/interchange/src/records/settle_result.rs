//! Settles an imported game's result, by comparing what the file says with the last position.

use agon_model::{GameEnd, Problem, Reason, score_from_margin};
use agon_rating::Outcome;
use agon_rules::{Game, Position};

use super::draft::{Draft, text_field};

/// Decides how the game ended, from what the file says and from the last position. Also returns a
/// warning if the stated result is doubtful. A score is counted on the board, unless it is one that
/// an organiser gave to agon.
pub fn settle_result(draft: &Draft, last: &Position) -> (Option<GameEnd>, Option<Problem>) {
    let board = GameEnd::on_board(last);
    let Some(result) = draft.result else { return (board, None) };
    let reason = draft.reason.filter(|&reason| can_be_taken_on_trust(reason, result, last));
    let is_forfeit = reason.is_some_and(Reason::is_forfeit) && last.ending().is_none();
    let is_from_agon = reason.is_some() && draft.has_agon_reason;
    match board {
        _ if is_forfeit || is_from_agon => as_stated(draft, result, reason, last),
        // Counting the position gives even a resigned game a score.
        Some(board) if board.result == result => (Some(board), None),
        Some(board) if last.ending().is_some() => {
            let cause = format!(
                "the file says {result}, but the game is played out and ends {}, which is what \
                 counts",
                board.result
            );
            (Some(board), Some(Problem::new(cause, "check that the names are the right way round")))
        }
        _ => as_stated(draft, result, reason, last),
    }
}

/// Whether to accept the `reason` that the file states for this `result`.
fn can_be_taken_on_trust(reason: Reason, result: Outcome, last: &Position) -> bool {
    match reason {
        // Only the position can show these.
        Reason::NoMoves | Reason::Counted | Reason::HomeRow => false,
        Reason::Repetition | Reason::MaxTurns => result == Outcome::Draw && last.can_repeat(),
        Reason::Ruling | Reason::Reported => true,
        _ => result != Outcome::Draw,
    }
}

/// Ends the game as the file states. Warns if that is a draw in Amazons.
fn as_stated(
    draft: &Draft,
    result: Outcome,
    reason: Option<Reason>,
    last: &Position,
) -> (Option<GameEnd>, Option<Problem>) {
    let end = GameEnd::new(result, reason.unwrap_or(Reason::Reported));
    let margin = draft.margin.filter(|_| !draft.has_agon_reason);
    let detail = text_field(&draft.detail).or(margin.map(|by| format!("by {by}, as recorded")));
    let warning =
        (result == Outcome::Draw && !last.can_repeat() && !draft.has_agon_reason).then(|| {
            Problem::plain("the file says 1/2-1/2, which counts, though Amazons has no draws")
        });
    let is_typed = draft.has_agon_reason && matches!(end.reason, Reason::Reported | Reason::Ruling);
    let typed = draft.margin.filter(|_| is_typed);
    let score = typed.and_then(|margin| score_from_margin(margin, result, last.name()).ok()?);
    (Some(GameEnd { detail, score, ..end }), warning)
}
