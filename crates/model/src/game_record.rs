//! A finished game, as the journal stores it.

use agon_rating::Outcome;
use agon_rules::{GameName, Move, Position, Score};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{
    as_text,
    eval::Eval,
    game_end::{GameEnd, Reason},
    game_id::GameId,
    move_list::{ReplayedGame, replay_moves, spell_moves},
    problem::Problem,
    search_report::{SearchReport, SearchTotals},
};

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
    /// After a forfeit, what the loser did wrong. In an imported game, it may hold the margin that
    /// the file stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// White's margin in moves.
    #[serde(default, with = "as_text::score")]
    pub score: Option<Score>,
    /// Whether the winner's true margin may be larger than `score`, because the search that counts
    /// the moves left reached its limit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub score_is_lower_bound: bool,
    /// When the game began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started: Option<Timestamp>,
    /// An imported game's date as the file wrote it, if that date was ambiguous or incomplete.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// The event that an imported game was played in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    /// The machine that the game was played on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// The fingerprints of White's and Black's builds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprints: Option<[String; 2]>,
    /// The total thinking time of White and of Black, in seconds.
    #[serde(default)]
    pub seconds: [f32; 2],
    /// The position that `moves` start from.
    pub opening: String,
    /// How many of `moves` were given by the opening, not chosen by the players.
    #[serde(default)]
    pub opening_turns: u32,
    /// The move of every turn, separated by spaces.
    pub moves: String,
    /// The sums of White's and of Black's depths and nodes, if either reported any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub searched: Option<[SearchTotals; 2]>,
    // The lists for each turn must stay the last fields. To save time, the journal's reader skips
    // everything from `micros` to the end of the line.
    /// The microseconds charged for each turn after the opening; empty if unknown.
    #[serde(default)]
    pub micros: Vec<u64>,
    /// The mover's evaluation at each turn after the opening; empty if no engine gave one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evals: Vec<Option<Eval>>,
    /// The mover's depth at each of those turns; empty if no engine gave one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub depths: Vec<Option<u32>>,
    /// The mover's nodes at each of those turns; empty if no engine gave any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Option<u64>>,
}

impl GameRecord {
    /// A record that has the moves and the result, but no times, date or host.
    pub fn new(id: GameId, from: &Position, moves: &[Move], end: GameEnd) -> Self {
        Self {
            id,
            result: end.result,
            reason: end.reason,
            detail: end.detail,
            score: end.score,
            score_is_lower_bound: end.score_is_lower_bound,
            started: None,
            date: None,
            event: None,
            host: None,
            fingerprints: None,
            seconds: [0.0; 2],
            opening: from.to_string(),
            opening_turns: 0,
            moves: spell_moves(moves),
            searched: None,
            micros: Vec::new(),
            evals: Vec::new(),
            depths: Vec::new(),
            nodes: Vec::new(),
        }
    }

    /// The microseconds and the report of the turn at `index` in `moves`. Returns `None` for a turn
    /// of the opening.
    pub fn search_at(&self, index: usize) -> Option<(Option<u64>, SearchReport)> {
        let at = index.checked_sub(self.opening_turns as usize)?;
        let report = SearchReport {
            eval: self.evals.get(at).copied().flatten(),
            depth: self.depths.get(at).copied().flatten(),
            nodes: self.nodes.get(at).copied().flatten(),
        };
        Some((self.micros.get(at).copied(), report))
    }

    /// The number of turns, the opening's included.
    pub fn turns(&self) -> usize {
        usize::from(!self.moves.is_empty())
            + memchr::memchr_iter(b' ', self.moves.as_bytes()).count()
    }

    /// Whether the game was played, or not, somewhere else, and its moves are unknown.
    pub fn is_only_a_result(&self) -> bool {
        self.moves.is_empty() && self.fingerprints.is_none()
    }

    /// The name of the engine that lost by a forfeit.
    pub fn forfeiter(&self) -> Option<&str> {
        let loser = usize::from(self.result == Outcome::WhiteWins);
        self.reason.is_forfeit().then(|| self.id.names()[loser])
    }

    /// How the game ended.
    pub fn end(&self) -> GameEnd {
        GameEnd {
            detail: self.detail.clone(),
            score: self.score,
            score_is_lower_bound: self.score_is_lower_bound,
            ..GameEnd::new(self.result, self.reason)
        }
    }

    /// Plays the stored moves under the rules of `game`.
    pub fn replay(&self, game: GameName) -> Result<ReplayedGame, Problem> {
        replay_moves(&self.id, game, &self.opening, &self.moves)
    }
}
