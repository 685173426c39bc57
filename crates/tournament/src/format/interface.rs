//! The traits that every format implements. Code outside this folder runs an event and builds its
//! tables through these traits, without naming a particular format.

use agon_model::{Event, OptionValues, Problem, Round};
use agon_rating::{RatingError, Standing, Tiebreak};

use super::{
    drawn_round::DrawnRound,
    view::{FormatView, Status, ValueTable, VersionTable},
};
use crate::{
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
    journal_index::JournalIndex,
};

/// A format's rules. Those of its methods that take no index need only the event's settings.
pub trait FormatRules {
    /// The facts that hold for every event of this format.
    fn properties(&self) -> Properties;

    /// How many pairings the whole event has. It is an error if the engines do not suit the format.
    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable>;

    /// The number of the event's last round; 0 in a format without rounds.
    fn last_round(&self, _event: &Event) -> u16 {
        0
    }

    /// The highest number that a pair of the event can have.
    fn last_pair(&self, event: &Event) -> u32 {
        event.pairs.saturating_add(self.properties().extra_pairs)
    }

    /// The ratings of the event's versions, if the format keeps versions and rates them itself.
    fn version_table(&self, _index: &JournalIndex) -> Option<Result<VersionTable, RatingError>> {
        None
    }

    /// Whether the event ends with a test, which has a verdict.
    fn has_test(&self, _event: &Event) -> bool {
        false
    }

    /// Checks changed settings against `drawn`, the number of rounds that the journal holds
    /// already. Returns a description of the conflict, if there is one.
    fn conflict_with_drawn_rounds(&self, _drawn: usize) -> Option<String> {
        None
    }

    /// What the stored games have decided for good, each as a phrase such as "a beat b 2-0 in round
    /// 1". A change to the event is refused if one of these would no longer hold.
    fn decisions(&self, _index: &JournalIndex) -> Vec<String> {
        Vec::new()
    }

    /// A warning if the change to the event `new`, which is accepted, may mislead.
    fn warning_of_change(&self, _index: &JournalIndex, _new: &Event) -> Option<String> {
        None
    }

    /// Computes the format's state after `games`, which are in the order of the schedule and
    /// include void games.
    fn state(&self, index: &JournalIndex, games: &[&GameSummary]) -> Box<dyn FormatState>;
}

/// Says whether two engines can play each other now.
pub type CanMeet<'a> = &'a dyn Fn([PlayerId; 2]) -> bool;

/// A pair of games that a format has chosen.
#[derive(Clone, Debug)]
pub struct ChosenPair {
    /// Its first game.
    pub first: GameKey,
    /// The values of the tuned options in both games, if the event has such options.
    pub values: Option<OptionValues>,
}

/// A format's state after some games have been played.
pub trait FormatState {
    /// The pairs of games that the event needs so far, in the order of the schedule. Pairs that are
    /// already played are included. Each pair is given as the key of its first game.
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>>;

    /// Who meets whom in each round so far, if the format goes round by round.
    fn rounds(&self) -> Vec<DrawnRound> {
        Vec::new()
    }

    /// How many more pairings later rounds will need, beyond those in [`FormatState::due`].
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

    /// Chooses one more pair between engines that `can_meet`, which the runner stores in the
    /// journal. Only a format of [`Length::Open`] chooses any.
    fn next_pair(&mut self, _index: &JournalIndex, _can_meet: CanMeet) -> Option<ChosenPair> {
        None
    }

    /// About how many games [`FormatState::next_pair`] will add, if all engines can meet.
    fn games_to_choose(&self, _index: &JournalIndex) -> u64 {
        0
    }

    /// Updates the state with a game that has just ended. Only a format that can stop early, or
    /// that chooses its pairs, needs to implement this.
    fn add_game(&mut self, _game: &GameSummary) {}

    /// Whether the event is decided, so that the games still waiting need not be played.
    fn is_decided(&self) -> bool {
        false
    }

    /// Whether a finished game enters the tables.
    fn counts(&self, _game: GameKey) -> bool {
        true
    }

    /// Whether the format uses a finished game, even if only to learn from it.
    fn uses(&self, game: GameKey) -> bool {
        self.counts(game)
    }

    /// The points that each bye gives its player.
    fn bye_points(&self) -> Vec<(PlayerId, f64)> {
        Vec::new()
    }

    /// The stage that each player reached. The standings rank by stage first, and only then by
    /// points.
    fn stages(&self) -> Vec<(PlayerId, u32)> {
        Vec::new()
    }

    /// A status for the progress display to show in place of the leading engines.
    fn status(&self) -> Option<Status> {
        None
    }

    /// A reason why the event may not be worth playing on. A run prints it once, as soon as there
    /// is one.
    fn warning(&self, _event: &Event) -> Option<String> {
        None
    }

    /// The format's own output, such as a bracket, to show beside the standings and the ratings.
    fn view(&self, _index: &JournalIndex) -> FormatView {
        FormatView::default()
    }

    /// The values of the tuned options, if the format tunes any.
    fn value_table(&self, _index: &JournalIndex) -> Option<ValueTable> {
        None
    }
}

/// The facts that hold for every event of one format.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    /// The format's name in an event file.
    pub name: &'static str,
    /// Whether the same games are played whatever the results are. If so, engines can join the
    /// event after it has begun, or be left out of one run.
    pub has_independent_games: bool,
    /// Whether all pairs are known beforehand, so that shards can divide them.
    pub can_be_sharded: bool,
    /// Whether the event goes round by round.
    pub has_rounds: bool,
    /// Whether a round can be drawn before the earlier ones are complete.
    pub can_draw_ahead: bool,
    /// Whether the games were played outside agon's schedule, and numbered as they were added.
    pub is_collection: bool,
    /// Whether each build of an entry is an entrant of its own, which plays from a copy.
    pub keeps_versions: bool,
    /// How the planned number of games relates to the number that will be played.
    pub length: Length,
    /// The value of `pairs` if the user gives none.
    pub default_pairs: u32,
    /// The most pairs that two engines may play beyond the event's `pairs`, to break a tie.
    pub extra_pairs: u32,
    /// A tie-break that is added to the end of the default tie-breaks.
    pub extra_tiebreak: Option<Tiebreak>,
    /// Whether no table of ratings is shown, because the format's view states a rating, or because
    /// one engine plays itself.
    pub has_own_rating: bool,
    /// Names that say what part an engine has in the event, and not who it is. Across events, an
    /// engine with such a name is known by its build.
    pub roles: &'static [&'static str],
    /// Which games share an opening.
    pub openings: OpeningOrder,
    /// The files that the event's folder gets, besides those of every format.
    pub files: &'static [&'static str],
}

impl Properties {
    /// The default properties, for a format called `name`.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            has_independent_games: false,
            can_be_sharded: false,
            has_rounds: false,
            can_draw_ahead: false,
            is_collection: false,
            keeps_versions: false,
            length: Length::Exact,
            default_pairs: 1,
            extra_pairs: 0,
            extra_tiebreak: None,
            has_own_rating: false,
            roles: &[],
            openings: OpeningOrder::ByPair,
            files: &[],
        }
    }
}

/// How the planned number of games relates to the number that will be played. The planned games are
/// those of [`FormatState::due`] and [`FormatState::later_pairings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Exactly the planned games will be played.
    Exact,
    /// The event may stop early.
    AtMost,
    /// The event may need more games than are planned now.
    AtLeast,
    /// Each pair is chosen when it can be played, so the number of games can only be estimated.
    Open,
}

/// How the games of an event go through its openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningOrder {
    /// Each pair number of each round has its own opening, which all pairings play.
    ByPair,
    /// Each pairing begins at a place in the book that its names decide. Most pairings have only a
    /// few pairs, and no rating should rest on the first few openings.
    ByNames,
    /// Each game has its own opening. An engine that plays itself would otherwise repeat its game.
    ByGame,
    /// The first round has the first half of the book, so that later rounds have fresh openings.
    HeldOut,
}

/// Why an event's engines or settings do not suit its format.
#[derive(Clone, Debug)]
pub struct Unsuitable {
    /// Which key in the event file is at fault.
    pub key: &'static str,
    /// The cause and the remedy.
    pub problem: Problem,
}
