use agon_rating::Outcome;
use agon_rules::{GameName, Position};
use serde::{Deserialize, de::value};

use super::excerpt;
use crate::{Reason, parse_outcome};

/// The most moves in one game.
const MOST_MOVES: usize = 1_000_000;

/// What a file says of one game, in agon's colours and squares, before any of it is checked.
#[derive(Debug, Default)]
pub struct Draft {
    /// Where it begins in the file's text.
    pub at: usize,
    pub names: [String; 2],
    pub event: String,
    pub date: String,
    /// If the file does not say, the moves show the game.
    pub opening: Option<Position>,
    /// The moves, or pieces of them, each with its place in the text.
    pub words: Vec<(usize, String)>,
    pub result: Option<Outcome>,
    pub reason: Option<Reason>,
    /// Whether `reason` was given in agon's own words, and so is not to be improved on.
    pub is_reason_exact: bool,
    pub detail: String,
    pub margin: Option<f64>,
    pub fault: Option<Fault>,
}

/// Why a game cannot be kept.
#[derive(Debug)]
pub struct Fault {
    pub at: usize,
    pub cause: String,
}

impl Draft {
    pub fn at(at: usize) -> Self {
        Self { at, ..Self::default() }
    }

    /// Rejects the game. The first cause is the one that is told.
    pub fn fail(&mut self, at: usize, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| Fault { at, cause: cause.into() });
    }

    pub fn fail_unclosed(&mut self, at: usize, mark: char) {
        self.fail(at, format!("a `{mark}` is never closed"));
    }

    pub fn push(&mut self, at: usize, word: impl Into<String>) {
        if self.words.len() < MOST_MOVES {
            self.words.push((at, word.into()));
        } else if self.fault.is_none() {
            self.fail(at, format!("it is longer than the limit of {MOST_MOVES} moves"));
        }
    }

    /// Takes a result such as `1-0`; `*` and `?` are none.
    pub fn set_result(&mut self, at: usize, text: &str) {
        match (parse_outcome(text), self.result) {
            (Ok(new), Some(old)) if new != old => {
                self.fail(at, format!("it has two results, {old} and {new}; delete the wrong one"));
            }
            (Ok(result), _) => self.result = Some(result),
            (Err(_), _) if matches!(text.trim(), "" | "*" | "?" | "-") => {}
            (Err(_), _) => {
                let text = excerpt(text);
                self.fail(at, format!("`{text}` is not a result; write 1-0, 0-1, 1/2-1/2 or *"));
            }
        }
    }

    /// Notes the winner's margin in the file's own terms, which need not be agon's.
    pub fn set_margin(&mut self, margin: f64) {
        self.margin = Some(margin).filter(|margin| (0.01..1000.0).contains(margin));
    }

    /// Takes `word` if it is one of agon's reasons.
    pub fn set_reason(&mut self, word: &str) {
        if let Ok(reason) = Reason::deserialize(value::StrDeserializer::<value::Error>::new(word)) {
            (self.reason, self.is_reason_exact) = (Some(reason), true);
        }
    }

    /// Takes the opening from a game's name and a position, either of which may be empty.
    pub fn set_opening(&mut self, game: &str, position: &str) {
        let game = Some(game).filter(|game| !game.is_empty()).map(str::parse::<GameName>);
        let opening = match (game, position) {
            (None, "") => return,
            (Some(Err(cause)), _) => return self.fail(self.at, cause.to_string()),
            (Some(Ok(game)), "") => Ok(game.start()),
            (Some(Ok(game)), _) => Position::parse(game, position),
            (None, _) => position.parse(),
        };
        match opening {
            Ok(opening) => self.opening = Some(opening),
            Err(cause) => self.fail(self.at, format!("its first position is wrong: {cause}")),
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
