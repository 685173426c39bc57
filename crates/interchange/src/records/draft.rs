//! What a record says of one game, before any of it is checked.

use std::fmt::Display;

use agon_model::{Problem, Reason, parse_outcome};
use agon_rating::Outcome;
use agon_rules::{GameName, Position};
use serde::{Deserialize, de::value};

use super::scanning::excerpt;

/// The most moves in one game.
const MOST_MOVES: usize = 1_000_000;
/// The most characters that are kept of an event, a date or a detail.
pub const LONGEST_NOTE: usize = 2000;

/// One game as a file states it, turned into agon's colours and squares.
#[derive(Debug, Default)]
pub struct Draft {
    /// Where it begins in the file's text.
    pub at: usize,
    pub names: [String; 2],
    pub event: String,
    pub date: String,
    /// The first position. If the file gives none, the game is worked out from the moves.
    pub opening: Option<Position>,
    /// The moves, or pieces of them, each with its place in the text.
    pub words: Vec<(usize, String)>,
    pub result: Option<Outcome>,
    pub reason: Option<Reason>,
    /// Whether the file gives `reason` in agon's own words. Then the board does not override it.
    pub is_reason_exact: bool,
    pub detail: String,
    pub margin: Option<f64>,
    pub rejection: Option<Rejection>,
}

/// Why a game cannot be kept.
#[derive(Debug)]
pub struct Rejection {
    pub at: usize,
    pub problem: Problem,
}

impl Draft {
    pub fn at(at: usize) -> Self {
        Self { at, ..Self::default() }
    }

    /// Rejects the game, with a remedy. Only the first rejection is reported.
    pub fn fail(&mut self, at: usize, cause: impl Into<String>, remedy: &str) {
        self.rejection
            .get_or_insert_with(|| Rejection { at, problem: Problem::new(cause, remedy) });
    }

    /// Rejects the game, where the cause alone shows what to mend.
    pub fn reject(&mut self, at: usize, cause: impl Display) {
        self.rejection.get_or_insert_with(|| Rejection { at, problem: Problem::plain(cause) });
    }

    pub fn fail_unclosed(&mut self, at: usize, mark: char) {
        self.reject(at, format!("a `{mark}` is never closed"));
    }

    pub fn push(&mut self, at: usize, word: impl Into<String>) {
        if self.words.len() < MOST_MOVES {
            self.words.push((at, word.into()));
        } else if self.rejection.is_none() {
            self.reject(at, format!("it is longer than the limit of {MOST_MOVES} moves"));
        }
    }

    /// Sets the result from text such as `1-0`. `*` and `?` mean no result.
    pub fn set_result(&mut self, at: usize, text: &str) {
        match (parse_outcome(text), self.result) {
            (Ok(new), Some(old)) if new != old => {
                self.fail(
                    at,
                    format!("it has two results, {old} and {new}"),
                    "delete the wrong one",
                );
            }
            (Ok(result), _) => self.result = Some(result),
            (Err(_), _) if matches!(text.trim(), "" | "*" | "?" | "-") => {}
            (Err(_), _) => {
                let text = excerpt(text);
                self.fail(at, format!("`{text}` is not a result"), "write 1-0, 0-1, 1/2-1/2 or *");
            }
        }
    }

    /// Sets the winner's margin as the file counts it, which may differ from agon's count.
    pub fn set_margin(&mut self, margin: f64) {
        self.margin = Some(margin).filter(|margin| (0.01..1000.0).contains(margin));
    }

    /// Sets the reason, if `word` is one of agon's.
    pub fn set_reason(&mut self, word: &str) {
        if let Ok(reason) = Reason::deserialize(value::StrDeserializer::<value::Error>::new(word)) {
            (self.reason, self.is_reason_exact) = (Some(reason), true);
        }
    }

    /// Sets the opening from a game's name and a position. Either may be empty.
    pub fn set_opening(&mut self, game: &str, position: &str) {
        let game = Some(game).filter(|game| !game.is_empty()).map(str::parse::<GameName>);
        let opening = match (game, position) {
            (None, "") => return,
            (Some(Err(cause)), _) => return self.reject(self.at, cause),
            (Some(Ok(game)), "") => Ok(game.start()),
            (Some(Ok(game)), _) => Position::parse(game, position),
            (None, _) => position.parse(),
        };
        match opening {
            Ok(opening) => self.opening = Some(opening),
            Err(cause) => self.reject(self.at, format!("its first position is wrong: {cause}")),
        }
    }

    /// The names, as a message gives them after the game's number.
    pub fn players(&self) -> String {
        match &self.names {
            [white, black] if white.is_empty() || black.is_empty() => String::new(),
            [white, black] => format!(" ({} - {})", excerpt(white), excerpt(black)),
        }
    }
}
