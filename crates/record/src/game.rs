use std::fmt;

use agon_rating::Outcome;
use agon_rules::{Game, GameName, Move, Position, Score};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{GameId, as_text};

/// A finished game, as the journal stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Who played, and which of their games this is.
    #[serde(flatten)]
    pub id: GameId,
    /// Who won.
    #[serde(with = "as_text::outcome")]
    pub result: Outcome,
    /// Why the game ended.
    pub reason: Reason,
    /// What the loser did wrong, in words, after a forfeit; or the margin that a record states.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// White's margin in moves.
    #[serde(default, with = "as_text::score")]
    pub score: Option<Score>,
    /// Whether the winner's margin may be larger: the count ran past its budget.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub score_is_lower_bound: bool,
    /// When it began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started: Option<Timestamp>,
    /// An imported game's date as it was written, if that names no one day for certain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// The event that an imported game was played in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    /// The machine that it was played on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// The fingerprints of White and Black.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprints: Option<[String; 2]>,
    /// The seconds that White and Black were charged in all.
    #[serde(default)]
    pub seconds: [f32; 2],
    /// The position that `moves` start from.
    pub opening: String,
    /// How many of `moves` were given by the opening, not chosen by the players.
    #[serde(default)]
    pub opening_turns: u32,
    /// Every turn, with spaces between them.
    pub moves: String,
    // These two stay last: a journal is read fast by stopping before them.
    /// The microseconds charged for each turn after the opening's; empty if unknown.
    #[serde(default)]
    pub micros: Vec<u64>,
    /// What the mover thought of each turn after the opening's; empty if none said.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evals: Vec<Option<Eval>>,
}

impl GameRecord {
    /// A game with no score, times or origin.
    pub fn new(id: GameId, from: &Position, moves: &[Move], result: Outcome, why: Reason) -> Self {
        let mut text = String::with_capacity(moves.len() * 12);
        for (turn, played) in moves.iter().enumerate() {
            text.push_str(if turn == 0 { "" } else { " " });
            let _ = fmt::write(&mut text, format_args!("{played}"));
        }
        Self {
            id,
            result,
            reason: why,
            detail: None,
            score: None,
            score_is_lower_bound: false,
            started: None,
            date: None,
            event: None,
            host: None,
            fingerprints: None,
            seconds: [0.0; 2],
            opening: from.to_string(),
            opening_turns: 0,
            moves: text,
            micros: Vec::new(),
            evals: Vec::new(),
        }
    }

    /// The number of turns, the opening's included.
    pub fn turns(&self) -> usize {
        usize::from(!self.moves.is_empty())
            + memchr::memchr_iter(b' ', self.moves.as_bytes()).count()
    }

    /// The name of the engine that lost by a forfeit.
    pub fn forfeiter(&self) -> Option<&str> {
        let loser = usize::from(self.result == Outcome::WhiteWins);
        self.reason.is_forfeit().then(|| self.id.names()[loser])
    }

    /// The game's positions, from the first to the last, and the moves between them.
    pub fn replay(&self, game: GameName) -> Result<(Vec<Position>, Vec<Move>), String> {
        let fault = |what: &str, cause: &dyn fmt::Display| {
            format!("game {} does not replay, at {what}: {cause}", self.id)
        };
        let mut position =
            Position::parse(game, &self.opening).map_err(|cause| fault("its opening", &cause))?;
        let (mut positions, mut moves) = (vec![position], Vec::new());
        for text in self.moves.split_ascii_whitespace() {
            let played = position.parse_move(text).map_err(|cause| fault(text, &cause))?;
            position.try_play(played).map_err(|cause| fault(text, &cause))?;
            positions.push(position);
            moves.push(played);
        }
        Ok((positions, moves))
    }
}

/// An engine's opinion of the position, from its own side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Eval {
    /// In hundredths of the engine's unit.
    Centi(i32),
    /// A forced end.
    Mate {
        /// The turns until it wins, or if negative until it loses.
        mate: i32,
    },
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The loser had no move.
    NoMoves,
    /// The position was separated, and counted exactly.
    Counted,
    /// The neutron reached a home row.
    HomeRow,
    /// A position came up for the third time.
    Repetition,
    /// The game reached the event's `max_turns`.
    MaxTurns,
    /// The loser resigned.
    Resign,
    /// The organiser decided it.
    Ruling,
    /// An imported record stops early and states the result.
    Reported,
    /// The loser was late.
    Time,
    /// The loser's answer was not a legal move.
    Illegal,
    /// The loser's program ended, or closed a pipe.
    Crash,
    /// The loser used more memory than it may.
    Memory,
}

impl Reason {
    /// Whether the loser broke a limit or a rule.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::Time | Self::Illegal | Self::Crash | Self::Memory)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
