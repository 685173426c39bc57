//! What every format answers. Code outside this folder asks these questions, and names no format.

use agon_model::{Event, Problem, Round};
use agon_rating::{Standing, Tiebreak};

use super::view::{FormatView, Status};
use crate::{
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
    journal_index::JournalIndex,
};

/// What a format says before any game is played.
pub trait FormatRules {
    /// The facts that hold for every event of this format.
    fn properties(&self) -> Properties;

    /// How many pairings the whole event has. It is an error if the engines do not suit the format.
    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable>;

    /// The number of the event's last round; 0 in a format without rounds.
    fn last_round(&self, _event: &Event) -> u16 {
        0
    }

    /// Why these settings cannot go on with an event in which `drawn` rounds have been drawn.
    fn conflict_with_drawn_rounds(&self, _drawn: usize) -> Option<String> {
        None
    }

    /// The state after `games`, which are in the order of the schedule and include void ones.
    fn state(&self, index: &JournalIndex, games: &[&GameSummary]) -> Box<dyn FormatState>;
}

/// Where a format stands after some games.
pub trait FormatState {
    /// The first game of each pair that is known to be needed, played or not, in order.
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>>;

    /// How many more pairings will be needed, whose engines are not known yet.
    fn later_pairings(&self) -> u64 {
        0
    }

    /// Draws the next round, if there is one. The runner stores it in the journal.
    fn next_round(
        &self,
        _index: &JournalIndex,
        _standings: &dyn Fn() -> Vec<Standing>,
    ) -> Option<Round> {
        None
    }

    /// Takes in a game that has just ended. Only a format that can stop early needs it.
    fn add_game(&mut self, _game: &GameSummary) {}

    /// Whether the event is decided, so that the games still waiting need not be played.
    fn is_decided(&self) -> bool {
        false
    }

    /// Whether a finished game enters the tables.
    fn counts(&self, _game: GameKey) -> bool {
        true
    }

    /// The points that each bye gives its player.
    fn bye_points(&self) -> Vec<(PlayerId, f64)> {
        Vec::new()
    }

    /// The stage that each player reached, where a later stage ranks above any points.
    fn stages(&self) -> Vec<(PlayerId, u32)> {
        Vec::new()
    }

    /// What the progress display shows in place of the leaders.
    fn status(&self) -> Option<Status> {
        None
    }

    /// What there is to show beside the standings and the ratings.
    fn view(&self, _index: &JournalIndex) -> FormatView {
        FormatView::default()
    }
}

/// The facts that hold for every event of one format.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    /// The format's word in an event file.
    pub name: &'static str,
    /// Whether no game depends on another, so that engines can join, or be left out for now.
    pub has_independent_games: bool,
    /// Whether all pairs are known beforehand, so that shards can divide them.
    pub can_be_sharded: bool,
    /// Whether the games were played outside agon's schedule, and numbered as they were added.
    pub is_collection: bool,
    /// What the number of games that are due means.
    pub length: Length,
    /// The value of `pairs` if the user gives none.
    pub default_pairs: u32,
    /// The most pairs that a pairing may play beyond `pairs`.
    pub extra_pairs: u32,
    /// A tie-break that follows the default ones.
    pub extra_tiebreak: Option<Tiebreak>,
}

impl Properties {
    /// The properties that a format has unless it says otherwise.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            has_independent_games: false,
            can_be_sharded: false,
            is_collection: false,
            length: Length::Exact,
            default_pairs: 1,
            extra_pairs: 0,
            extra_tiebreak: None,
        }
    }
}

/// How the number of games that are due relates to the number that will be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// They are all played.
    Exact,
    /// The event may stop early.
    AtMost,
    /// The event may need more.
    AtLeast,
}

/// Why an event's engines or settings do not suit its format.
#[derive(Clone, Debug)]
pub struct Unsuitable {
    /// The key of the event file that is to blame.
    pub key: &'static str,
    /// The cause and the remedy.
    pub problem: Problem,
}
