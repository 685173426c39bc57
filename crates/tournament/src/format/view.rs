//! A format's own output, such as a bracket, as plain data. `agon-report` lays it out without
//! knowing the format.

/// The output that a format adds to an event's standings and ratings.
#[derive(Clone, Debug, Default)]
pub struct FormatView {
    /// Lines that explain the standings, such as who had a bye.
    pub notes: Vec<String>,
    /// Lines of text that say how the event went. The HTML page shows `figure` in place of these
    /// lines.
    pub outcome: Vec<String>,
    /// A picture for the HTML page.
    pub figure: Option<Figure>,
    /// The name and the contents of a JSON file for the event's folder.
    pub file: Option<(&'static str, serde_json::Value)>,
}

/// The state of a running event, for the progress display.
#[derive(Clone, Debug)]
pub struct Status {
    /// The state, in one short line.
    pub line: String,
    /// How near the event is to being decided, from 0 to 1.
    pub share_done: f64,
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
