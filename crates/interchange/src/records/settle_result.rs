//! Settles an imported game's result, by comparing what the file says with the last position.

use agon_model::{GameEnd, Problem, Reason};
use agon_rating::Outcome;
use agon_rules::{Game, Position};

use super::draft::{Draft, text_field};

/// Decides how the game ended, from what the file says and from the last position. Also returns a
/// warning if the stated result is doubtful. A score is always counted on the board, never copied
/// from the file.
pub fn settle_result(draft: &Draft, last: &Position) -> (Option<GameEnd>, Option<Problem>) {
    let board = GameEnd::on_board(last);
    let Some(result) = draft.result else { return (board, None) };
    let is_drawn_by_rule = result == Outcome::Draw && last.can_repeat();
    let reason = draft.reason.filter(|reason| match reason {
        Reason::NoMoves | Reason::Counted | Reason::HomeRow => false,
        Reason::Repetition | Reason::MaxTurns => is_drawn_by_rule,
        Reason::Ruling | Reason::Reported => true,
        _ => result != Outcome::Draw,
    });
    // The result that is worked out from the last position is preferred, so that even a resigned
    // game can get a score. It is ignored if the file reports a forfeit while a legal move was
    // left. It is also ignored if the file gives its reason as one of agon's own keywords.
    let is_forfeit = reason.is_some_and(Reason::is_forfeit) && last.ending().is_none();
    let keeps_stated_end = is_forfeit || reason.is_some() && draft.has_agon_reason;
    match board.filter(|_| !keeps_stated_end) {
        Some(board) if board.result == result => (Some(board), None),
        Some(board) if last.ending().is_some() => {
            let cause = format!(
                "the file says {result}, but the game is played out and ends {}, which is what \
                 counts",
                board.result
            );
            (Some(board), Some(Problem::new(cause, "check that the names are the right way round")))
        }
        _ => {
            let end = GameEnd::new(result, reason.unwrap_or(Reason::Reported));
            let margin = draft.margin.filter(|_| !draft.has_agon_reason);
            let detail =
                text_field(&draft.detail).or(margin.map(|by| format!("by {by}, as recorded")));
            let warning = (result == Outcome::Draw && !last.can_repeat() && !draft.has_agon_reason)
                .then(|| {
                    Problem::plain(
                        "the file says 1/2-1/2, which counts, though Amazons has no draws",
                    )
                });
            (Some(GameEnd { detail, ..end }), warning)
        }
    }
}
