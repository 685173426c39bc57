use agon_rating::Outcome;
use agon_rules::{Cause, Color, Game, GameName, Move, Position, Score};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{GameId, GameRecord, Reason, as_text};

/// A score sheet: one game with legal moves, finished or not, as the formats exchange it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// White and Black.
    pub names: [String; 2],
    /// Its id in the folder that it is exported from. No reader fills it in.
    pub id: Option<String>,
    /// The event that it was played in.
    pub event: Option<String>,
    /// When it began.
    pub started: Option<Timestamp>,
    /// A date that names no one day for certain, as it was written.
    pub date: Option<String>,
    /// The position that `moves` start from, which also tells the game.
    pub opening: Position,
    /// Every turn.
    pub moves: Vec<Move>,
    /// How it ended, if that is known.
    pub verdict: Option<Verdict>,
}

/// How a game ended. The fields are those of a [`GameRecord`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// Who won.
    #[serde(with = "as_text::outcome")]
    pub result: Outcome,
    /// Why.
    pub reason: Reason,
    /// More about that, in words.
    pub detail: Option<String>,
    /// White's margin in moves.
    #[serde(with = "as_text::score")]
    pub score: Option<Score>,
    /// Whether the winner's margin may be larger.
    pub score_is_lower_bound: bool,
}

impl Verdict {
    /// A result with no score.
    pub fn new(result: Outcome, reason: Reason) -> Self {
        Self { result, reason, detail: None, score: None, score_is_lower_bound: false }
    }

    /// What the board alone says: the game is over, or is separated and can be counted.
    pub fn on_board(position: &Position) -> Option<Self> {
        let count = position.count();
        let (winner, reason) = match position.ending() {
            Some(end) if end.cause() == Cause::HomeRow => (end.winner(), Reason::HomeRow),
            Some(end) => (end.winner(), Reason::NoMoves),
            None => (count?.score().winner(), Reason::Counted),
        };
        Some(Self {
            score: count.map(|count| count.score()),
            score_is_lower_bound: count.is_some_and(|count| !count.is_exact()),
            ..Self::new(win_for(winner), reason)
        })
    }
}

pub(super) fn win_for(winner: Color) -> Outcome {
    [Outcome::WhiteWins, Outcome::BlackWins][winner.index()]
}

impl Sheet {
    /// A game with no date and no result yet.
    pub fn new(names: [String; 2], opening: Position, moves: Vec<Move>) -> Self {
        let (id, event, started, date, verdict) = (None, None, None, None, None);
        Self { names, id, event, started, date, opening, moves, verdict }
    }

    /// The sheet of a stored game of `game`.
    pub fn of(record: &GameRecord, game: GameName) -> Result<Self, String> {
        let (positions, moves) = record.replay(game)?;
        Ok(Self {
            id: Some(record.id.to_string()),
            event: record.event.clone(),
            started: record.started,
            date: record.date.clone(),
            verdict: Some(Verdict {
                detail: record.detail.clone(),
                score: record.score,
                score_is_lower_bound: record.score_is_lower_bound,
                ..Verdict::new(record.result, record.reason)
            }),
            ..Self::new(record.id.names().map(String::from), positions[0], moves)
        })
    }

    /// The game as a journal stores it, if it has a result.
    pub fn record(&self, id: GameId) -> Option<GameRecord> {
        let verdict = self.verdict.clone()?;
        Some(GameRecord {
            detail: verdict.detail,
            score: verdict.score,
            score_is_lower_bound: verdict.score_is_lower_bound,
            event: self.event.clone(),
            started: self.started,
            date: self.date.clone(),
            ..GameRecord::new(id, &self.opening, &self.moves, verdict.result, verdict.reason)
        })
    }

    /// The game that is played.
    pub fn game(&self) -> GameName {
        self.opening.name()
    }

    /// Each move, with the side that makes it.
    pub(super) fn turns(&self) -> impl Iterator<Item = (Color, Move)> {
        let first = self.opening.side_to_move();
        [first, !first].into_iter().cycle().zip(self.moves.iter().copied())
    }
}
