//! A format's own output, such as a bracket, as plain data. `agon-report` lays it out without
//! knowing the format.

use agon_model::TunedOption;
use agon_rating::{Difference, Rating, Ratings};
use jiff::Timestamp;

use super::interface::Length;

/// The output that a format adds to an event's standings and ratings.
#[derive(Clone, Debug, Default)]
pub struct FormatView {
    /// Lines that explain the standings, such as who had a bye.
    pub notes: Vec<String>,
    /// Lines of text that say how the event went. The HTML page shows `figure` in place of these
    /// lines.
    pub outcome: Vec<String>,
    /// How the event stands, in a few words, if its first place does not say that.
    pub result: Option<String>,
    /// A picture for the HTML page.
    pub figure: Option<Figure>,
    /// The name and the contents of a JSON file for the event's folder. `--json` prints it too.
    pub file: Option<(&'static str, serde_json::Value)>,
}

/// The state of a running event, for the progress display.
#[derive(Clone, Debug)]
pub struct Status {
    /// The state, in one short line.
    pub line: String,
    /// How near the event is to being decided, from 0 to 1.
    pub share_done: f64,
    /// How many games are left to play, and how exact that is, if it changes with the results.
    pub games_left: Option<(u64, Length)>,
}

/// The values of a tuning run.
#[derive(Clone, Debug)]
pub struct ValueTable {
    /// The options that are tuned.
    pub options: Vec<TunedOption>,
    /// Their best values at the start, and after each step that has been learnt from.
    pub rows: Vec<Vec<f64>>,
    /// The engine's other options.
    pub fixed: Vec<(String, String)>,
    /// Whether to keep the last row's values, as a sentence.
    pub conclusion: String,
}

/// The ratings of every version of a league's players.
#[derive(Clone, Debug)]
pub struct VersionTable {
    /// The ratings of the versions that have played, on the league's scale.
    pub ratings: Ratings,
    /// Every version, in order of arrival.
    pub rows: Vec<VersionRow>,
    /// Sentences that say what fixes the scale, and who is short of the precision and why.
    pub notes: Vec<String>,
}

/// One version in a [`VersionTable`].
#[derive(Clone, Debug)]
pub struct VersionRow {
    /// The version's name.
    pub name: String,
    /// Its player's name.
    pub player: String,
    /// When it first arrived.
    pub added: Timestamp,
    /// Whether it is its player's current version, and has not withdrawn.
    pub is_current: bool,
    /// Its rating, if that is fixed.
    pub fixed: Option<f64>,
    /// Its rating, if it has played. The rank is among the current versions.
    pub rating: Option<Rating>,
    /// How it compares with the version that it replaced, if both have played.
    pub change: Option<Change>,
}

/// How a version compares with the one that it replaced.
#[derive(Clone, Debug)]
pub struct Change {
    /// The name of the replaced version.
    pub from: String,
    /// The difference in rating.
    pub elo: f64,
    /// Its error bar, and the likelihood that it is a gain. It is `None` if the difference is only
    /// a limit, as when one version has won every game.
    pub estimate: Option<Difference>,
}

impl VersionTable {
    /// The rows of the current versions by rank, with those that have not played last. A rung
    /// that has not played is left out.
    pub fn current(&self) -> Vec<&VersionRow> {
        let mut rows = Vec::from_iter(self.rows.iter().filter(|row| row.is_current));
        rows.retain(|row| row.rating.is_some() || row.fixed.is_none());
        rows.sort_by_key(|row| row.place());
        rows
    }
}

impl VersionRow {
    /// A value that sorts rows by group and rank, with those that have not played last.
    pub fn place(&self) -> (usize, usize) {
        self.rating.as_ref().map_or((usize::MAX, 0), |rating| (rating.group, rating.rank))
    }
}

/// A kind of picture that the HTML page can show.
#[derive(Clone, Debug)]
pub enum Figure {
    /// A tree of matches.
    Bracket(BracketFigure),
    /// The graph of a sequential test, between its two bounds.
    BoundedPath(PathFigure),
}

/// A tree of matches, in which the winners of neighbouring matches meet next.
#[derive(Clone, Debug)]
pub struct BracketFigure {
    /// The matches of each round that has begun, from the top down.
    pub rounds: Vec<Vec<MatchFigure>>,
    /// The winner of the final.
    pub champion: Option<String>,
}

/// One match of a [`BracketFigure`].
#[derive(Clone, Debug)]
pub struct MatchFigure {
    /// The two players. If one is missing, the other has a bye.
    pub names: [Option<String>; 2],
    /// Their points so far.
    pub points: [f64; 2],
    /// The winner's index in `names`.
    pub winner: Option<usize>,
    /// What decided the match, if the points did not.
    pub decided_by: Option<LevelMatchDecider>,
}

/// What decided a match that was level on points.
#[derive(Clone, Copy, Debug)]
pub enum LevelMatchDecider {
    /// The Amazons score. The value is the winner's lead.
    Score(f64),
    /// The seeding.
    Seed,
}

/// A test's log-likelihood ratio after each pair, between the bounds that end the test.
#[derive(Clone, Debug)]
pub struct PathFigure {
    /// The ratio after each pair.
    pub path: Vec<f32>,
    /// The last ratio, in full precision.
    pub last: f64,
    /// The lower and the upper bound.
    pub bounds: [f64; 2],
    /// `H0`, `H1` or `undecided`.
    pub verdict: String,
    /// The test's state, in one short line.
    pub state: String,
    /// What the verdict means, as a sentence.
    pub conclusion: String,
    /// The numbers of pairs in which the candidate took 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [u64; 5],
}
