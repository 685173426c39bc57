//! What the pages of a folder need to know of one event. It takes 14 bytes a game.

use agon_model::Reason;
use agon_rating::Outcome;
use agon_rules::GameName;
use agon_tournament::{
    EventProgress, EventState, JournalIndex, PlayerId, Roster, StandingsTable,
    format::{properties_of, rules_of},
};
use jiff::Timestamp;

use crate::duplicate_games::GameIdentities;

/// One event of a [`Catalog`](crate::Catalog).
#[derive(Debug)]
pub struct EventSummary {
    /// The event's name.
    pub name: String,
    /// Its board game.
    pub game: GameName,
    /// The name of its format.
    pub format: &'static str,
    /// Whether it counts in the rating list.
    pub is_rated: bool,
    /// When its first game began.
    pub started: Option<Timestamp>,
    /// When its last game began.
    pub last_started: Option<Timestamp>,
    /// How far it has come.
    pub progress: EventProgress,
    /// Who took part.
    pub roster: Roster,
    /// How much of the journal it covers.
    pub(crate) bytes: u64,
    pub(crate) results: Vec<GameResult>,
    pub(crate) identities: GameIdentities,
}

/// Who played a game that counts, and how it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameResult {
    /// White and Black.
    pub players: [PlayerId; 2],
    /// Who won.
    pub outcome: Outcome,
    /// Why it ended.
    pub reason: Reason,
}

impl EventSummary {
    /// `has_imports` says whether its games are to be compared with those of an import.
    pub(crate) fn of(index: &JournalIndex, has_imports: bool) -> Self {
        let (state, event) = (EventState::of(index), index.event());
        let standings = StandingsTable::of_event(&state).rows;
        let versions = rules_of(event).version_table(index).and_then(Result::ok);
        Self {
            name: event.name.clone(),
            game: event.game,
            format: properties_of(event).name,
            is_rated: event.rated,
            started: index.started(),
            last_started: index.last_started(),
            progress: EventProgress::of(&state, &standings, versions.as_ref()),
            roster: Roster::of(&state),
            bytes: index.read_to.offset,
            results: results(&state).collect(),
            identities: GameIdentities::of(&state, has_imports),
        }
    }

    /// The number of its games that count.
    pub fn games(&self) -> usize {
        self.results.len()
    }

    /// Whether `index` counts the same games, in the same order.
    pub(crate) fn is_of(&self, index: &JournalIndex) -> bool {
        index.has_event() && results(&EventState::of(index)).eq(self.results.iter().copied())
    }
}

fn results(state: &EventState) -> impl Iterator<Item = GameResult> {
    state.games.iter().map(|game| GameResult {
        players: game.key.players,
        outcome: game.result,
        reason: game.reason,
    })
}
