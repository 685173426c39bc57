//! Plays a draft's moves under the rules, and settles its result.

use agon_model::{GameEnd, Problem, Reason, normalize_name, win_for};
use agon_rating::Outcome;
use agon_rules::{Game, GameName, Move, Position};

use super::{
    date,
    draft::{Draft, LONGEST_NOTE, Rejection},
    scanning::excerpt,
    score_sheet::ScoreSheet,
};

/// What a player writes in place of a last move.
pub const RESIGNS: [&str; 3] = ["resign", "resigns", "resigned"];

/// The most characters in a name.
const LONGEST_NAME: usize = 200;

/// The most words that one typed move is spread over: `c3 - a3 , a1 - a2`.
const MOST_PIECES: usize = 7;

/// The games that are tried after Amazons on 10x10, when a file does not name its game.
const OTHER_GAMES: [GameName; 4] =
    [GameName::AMAZONS_8, GameName::AMAZONS_6, GameName::NEUTRON, GameName::NEUTRON_7];

/// Returns the game, and a warning if its result is in doubt.
pub fn replay(mut draft: Draft) -> Result<(ScoreSheet, Option<Problem>), Rejection> {
    if let Some(rejection) = draft.rejection.take() {
        return Err(rejection);
    }
    if draft.names.iter().any(|name| name.chars().count() > LONGEST_NAME) {
        let cause = format!("a name is longer than the limit of {LONGEST_NAME} characters");
        return Err(Rejection { at: draft.at, problem: Problem::plain(cause) });
    }
    let mut game_so_far =
        LegalMoves::play(draft.opening.unwrap_or(GameName::AMAZONS.start()), &draft.words);
    for game in OTHER_GAMES {
        if draft.opening.is_none() && game_so_far.rejection.is_some() {
            let other = LegalMoves::play(game.start(), &draft.words);
            if other.moves.len() > game_so_far.moves.len() {
                game_so_far = other;
            }
        }
    }
    if let Some(rejection) = game_so_far.rejection {
        return Err(rejection);
    }
    let mut dispute = None;
    if let Some(reason) = game_so_far.given_up {
        let implied = win_for(!game_so_far.last.side_to_move());
        let result = *draft.result.get_or_insert(implied);
        dispute = (result != implied).then(|| {
            let cause = format!(
                "the file says {result}, which is what counts, but the resignation stands in place \
                 of {}'s move",
                game_so_far.last.side_to_move()
            );
            Problem::new(cause, "check that no move is missing")
        });
        draft.reason = draft.reason.or(Some(reason));
    }
    let (end, warning) = settle(&draft, &game_so_far.last);
    let name = |side: usize, unknown: &str| {
        note(&normalize_name(&draft.names[side])).unwrap_or(unknown.into())
    };
    let names = [name(0, "unnamed White"), name(1, "unnamed Black")];
    let started = date::parse(&draft.date);
    let date = note(&draft.date).filter(|text| started.is_none() && date::says_anything(text));
    let sheet = ScoreSheet::new(names, game_so_far.first, game_so_far.moves);
    Ok((ScoreSheet { event: note(&draft.event), started, date, end, ..sheet }, warning.or(dispute)))
}

fn note(text: &str) -> Option<String> {
    let text: String = text.trim().chars().take(LONGEST_NOTE).collect();
    (!text.is_empty()).then_some(text)
}

/// The moves of a draft, as far as they are legal.
struct LegalMoves {
    first: Position,
    last: Position,
    moves: Vec<Move>,
    /// Why the side to move lost, if a word stands in place of its move.
    given_up: Option<Reason>,
    rejection: Option<Rejection>,
}

impl LegalMoves {
    fn play(first: Position, mut words: &[(usize, String)]) -> Self {
        let mut game_so_far =
            Self { first, last: first, moves: Vec::new(), given_up: None, rejection: None };
        while let [(at, word), rest @ ..] = words {
            let is = |known: &[&str]| known.iter().any(|known| word.eq_ignore_ascii_case(known));
            if rest.is_empty() && is(&RESIGNS) {
                game_so_far.given_up = Some(Reason::Resign);
                break;
            }
            // Some servers let the winner fill its territory while the loser passes.
            if game_so_far.last.ending().is_some() && is(&["pass", "pa"]) {
                break;
            }
            match game_so_far.take(words) {
                Ok(taken) => words = &words[taken..],
                Err((text, cause)) => {
                    let (turn, text) = (game_so_far.moves.len() + 1, excerpt(&text));
                    let cause = format!("turn {turn}, `{text}`, {cause}");
                    game_so_far.rejection =
                        Some(Rejection { at: *at, problem: Problem::plain(cause) });
                    break;
                }
            }
        }
        game_so_far
    }

    /// Plays the move that the first few words spell. Returns how many words it took.
    fn take(&mut self, words: &[(usize, String)]) -> Result<usize, (String, String)> {
        let (mut text, mut failure) = (String::new(), None);
        for (taken, (_, word)) in (1..=MOST_PIECES).zip(words) {
            text += word;
            match self.last.parse_move(&text).map(|mv| (mv, self.last.try_play(mv))) {
                Ok((played, Ok(()))) => {
                    self.moves.push(played);
                    return Ok(taken);
                }
                Ok((played, Err(cause))) => {
                    failure = Some((played.to_string(), format!("is illegal: {cause}")));
                }
                Err(cause) if taken == 1 => {
                    failure = Some((text.clone(), format!("is not a move: {cause}")));
                }
                Err(_) => {}
            }
        }
        Err(failure.unwrap_or_default())
    }
}

/// Decides how the game ended, from what the file says and from the last position. A score is
/// always counted on the board, never copied from the file.
fn settle(draft: &Draft, last: &Position) -> (Option<GameEnd>, Option<Problem>) {
    let board = GameEnd::on_board(last);
    let Some(result) = draft.result else { return (board, None) };
    let is_drawn_by_rule = result == Outcome::Draw && last.can_repeat();
    let reason = draft.reason.filter(|reason| match reason {
        Reason::NoMoves | Reason::Counted | Reason::HomeRow => false,
        Reason::Repetition | Reason::MaxTurns => is_drawn_by_rule,
        Reason::Ruling | Reason::Reported => true,
        _ => result != Outcome::Draw,
    });
    // A resignation in a position that can be counted gets its score. A forfeit stays a forfeit.
    let is_forfeit = reason.is_some_and(Reason::is_forfeit) && last.ending().is_none();
    let stands = is_forfeit || reason.is_some() && draft.is_reason_exact;
    match board.filter(|_| !stands) {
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
            let margin = draft.margin.filter(|_| !draft.is_reason_exact);
            let detail = note(&draft.detail).or(margin.map(|by| format!("by {by}, as recorded")));
            let warning = (result == Outcome::Draw && !last.can_repeat() && !draft.is_reason_exact)
                .then(|| {
                    Problem::plain(
                        "the file says 1/2-1/2, which counts, though Amazons has no draws",
                    )
                });
            (Some(GameEnd { detail, ..end }), warning)
        }
    }
}
