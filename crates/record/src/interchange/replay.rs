//! Plays a draft's moves under the rules, and settles its result.

use agon_rating::Outcome;
use agon_rules::{Game, GameName, Move, Position};

use super::{
    Sheet, Verdict, date,
    draft::{Draft, Fault},
    excerpt,
    sheet::win_for,
};
use crate::Reason;

/// What a player writes in place of a last move.
pub const RESIGNS: [&str; 3] = ["resign", "resigns", "resigned"];

/// The most characters in a name.
const LONGEST_NAME: usize = 200;

/// The most characters that are kept of an event, a date or a detail.
pub const LONGEST_NOTE: usize = 2000;

/// The most words that one typed move is spread over: `c3 - a3 , a1 - a2`.
const MOST_PIECES: usize = 7;

/// The games that a file may mean without saying so.
const USUAL: [GameName; 4] =
    [GameName::AMAZONS_8, GameName::AMAZONS_6, GameName::NEUTRON, GameName::NEUTRON_7];

/// The game, and any doubt about it.
pub fn replay(mut draft: Draft) -> Result<(Sheet, Option<String>), Fault> {
    if let Some(fault) = draft.fault.take() {
        return Err(fault);
    }
    if draft.names.iter().any(|name| name.chars().count() > LONGEST_NAME) {
        let cause = format!("a name is longer than the limit of {LONGEST_NAME} characters");
        return Err(Fault { at: draft.at, cause });
    }
    let mut line = Line::play(draft.opening.unwrap_or(GameName::AMAZONS.start()), &draft.words);
    for game in USUAL {
        if draft.opening.is_none() && line.fault.is_some() {
            let other = Line::play(game.start(), &draft.words);
            if other.moves.len() > line.moves.len() {
                line = other;
            }
        }
    }
    if let Some(fault) = line.fault {
        return Err(fault);
    }
    let mut dispute = None;
    if let Some(reason) = line.given_up {
        let implied = win_for(!line.last.side_to_move());
        let result = *draft.result.get_or_insert(implied);
        dispute = (result != implied).then(|| {
            format!(
                "the file says {result}, which is what counts, but the resignation stands in place \
                 of {}'s move; check that no move is missing",
                line.last.side_to_move()
            )
        });
        draft.reason = draft.reason.or(Some(reason));
    }
    let (verdict, doubt) = settle(&draft, &line.last);
    let name = |side: usize, unknown: &str| {
        note(&crate::text::name(&draft.names[side])).unwrap_or(unknown.into())
    };
    let names = [name(0, "unnamed White"), name(1, "unnamed Black")];
    let started = date::parse(&draft.date);
    let date = note(&draft.date).filter(|text| started.is_none() && date::says_anything(text));
    let sheet = Sheet::new(names, line.first, line.moves);
    Ok((Sheet { event: note(&draft.event), started, date, verdict, ..sheet }, doubt.or(dispute)))
}

fn note(text: &str) -> Option<String> {
    let text: String = text.trim().chars().take(LONGEST_NOTE).collect();
    (!text.is_empty()).then_some(text)
}

/// The moves of a draft, as far as they are legal.
struct Line {
    first: Position,
    last: Position,
    moves: Vec<Move>,
    /// Why the side to move lost, if a word stands in place of its move.
    given_up: Option<Reason>,
    fault: Option<Fault>,
}

impl Line {
    fn play(first: Position, mut words: &[(usize, String)]) -> Self {
        let mut line = Self { first, last: first, moves: Vec::new(), given_up: None, fault: None };
        while let [(at, word), rest @ ..] = words {
            let is = |known: &[&str]| known.iter().any(|known| word.eq_ignore_ascii_case(known));
            if rest.is_empty() && is(&RESIGNS) {
                line.given_up = Some(Reason::Resign);
                break;
            }
            // Some servers let the winner fill its territory while the loser passes.
            if line.last.ending().is_some() && is(&["pass", "pa"]) {
                break;
            }
            match line.take(words) {
                Ok(taken) => words = &words[taken..],
                Err((text, cause)) => {
                    let (turn, text) = (line.moves.len() + 1, excerpt(&text));
                    let cause = format!("turn {turn}, `{text}`, {cause}");
                    line.fault = Some(Fault { at: *at, cause });
                    break;
                }
            }
        }
        line
    }

    /// Plays the move that the first words make, and says how many those are.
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

/// Weighs what the file says against the last position. A score is always counted, never copied.
fn settle(draft: &Draft, last: &Position) -> (Option<Verdict>, Option<String>) {
    let board = Verdict::on_board(last);
    let Some(result) = draft.result else { return (board, None) };
    let is_drawn_by_rule = result == Outcome::Draw && last.can_repeat();
    let reason = draft.reason.filter(|reason| match reason {
        Reason::NoMoves | Reason::Counted | Reason::HomeRow => false,
        Reason::Repetition | Reason::MaxTurns => is_drawn_by_rule,
        Reason::Ruling | Reason::Reported => true,
        _ => result != Outcome::Draw,
    });
    // A resignation in a position that can be counted gets its score; a forfeit stays one.
    let is_forfeit = reason.is_some_and(Reason::is_forfeit) && last.ending().is_none();
    let stands = is_forfeit || reason.is_some() && draft.is_reason_exact;
    match board.filter(|_| !stands) {
        Some(board) if board.result == result => (Some(board), None),
        Some(board) if last.ending().is_some() => {
            let doubt = format!(
                "the file says {result}, but the game is played out and ends {}, which is what \
                 counts; check that the names are the right way round",
                board.result
            );
            (Some(board), Some(doubt))
        }
        _ => {
            let verdict = Verdict::new(result, reason.unwrap_or(Reason::Reported));
            let margin = draft.margin.filter(|_| !draft.is_reason_exact);
            let detail = note(&draft.detail).or(margin.map(|by| format!("by {by}, as recorded")));
            let doubt = (result == Outcome::Draw && !last.can_repeat() && !draft.is_reason_exact)
                .then(|| "the file says 1/2-1/2, which counts, though Amazons has no draws".into());
            (Some(Verdict { detail, ..verdict }), doubt)
        }
    }
}
