//! The SPRT: two engines play until a sequential test has its verdict.
//!
//! The event's first engine is the candidate. The mathematics is in `agon-rating`.

use std::hash::BuildHasher;

use agon_model::{Event, Hypotheses, Problem, units::counted};
use agon_rating::sprt::{GameResult, Model, Verdict, Walk};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::{Value, json};

use super::{
    interface::{FormatRules, FormatState, Length, Properties, Unsuitable},
    view::{Figure, FormatView, PathFigure, Status},
};
use crate::{
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
    journal_index::JournalIndex,
    schedule::pairs_of,
};

pub(super) struct Sprt(pub Hypotheses);

impl FormatRules for Sprt {
    fn properties(&self) -> Properties {
        let usual = Properties::named("sprt");
        Properties { can_be_sharded: true, length: Length::AtMost, default_pairs: 20_000, ..usual }
    }

    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable> {
        if event.engines.len() == 2 {
            return Ok(1);
        }
        let problem = Problem::new(
            "an SPRT is between two engines",
            "list the candidate, then the baseline, and no other",
        );
        Err(Unsuitable { key: "format", problem })
    }

    fn state(&self, index: &JournalIndex, games: &[&GameSummary]) -> Box<dyn FormatState> {
        Box::new(SprtState::after(index, &self.0, games))
    }
}

/// A sequential test after some games.
#[derive(Clone, Debug)]
struct SprtState {
    walk: Walk,
    players: Option<[PlayerId; 2]>,
    most_pairs: u32,
    /// The numbers of the pairs that have a void game, in ascending order. The test skips these
    /// pairs.
    void_pairs: Vec<u32>,
    /// Each game whose pair still lacks its other game, by pair number.
    half_played_pairs: FxHashMap<u32, GameSummary>,
}

impl SprtState {
    fn after(index: &JournalIndex, hypotheses: &Hypotheses, games: &[&GameSummary]) -> Self {
        let mut void_pairs: Vec<u32> =
            games.iter().filter(|g| g.void).map(|g| g.key.pair).collect();
        void_pairs.dedup();
        let mut test = Self {
            walk: Walk::new(hypotheses.settings().unwrap_or_default()),
            players: index.field().try_into().ok(),
            most_pairs: index.event().pairs,
            void_pairs,
            half_played_pairs: FxHashMap::default(),
        };
        games.iter().for_each(|game| test.add_game(game));
        test
    }

    /// The number of the pair at which the test reached its verdict, or `None` while it is
    /// undecided.
    fn deciding_pair(&self) -> Option<u32> {
        let skip_void = |pair: u32, &void: &u32| pair + u32::from(void <= pair);
        self.is_decided().then(|| self.void_pairs.iter().fold(self.walk.walked() as u32, skip_void))
    }
}

/// The result and the margin of `game`, from the candidate's point of view.
fn result_for_candidate(game: &GameSummary, candidate: PlayerId) -> GameResult {
    let (result, sign) = match game.loser() {
        None => return GameResult::drawn(),
        Some(loser) if loser == candidate => (GameResult::lost(), -1.0),
        Some(_) => (GameResult::won(), 1.0),
    };
    game.score().map_or(result, |score| result.with_margin(sign * score.as_f64().abs()))
}

impl FormatState for SprtState {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        Box::new(pairs_of(
            0,
            Vec::from_iter(self.players),
            self.deciding_pair().unwrap_or(self.most_pairs),
        ))
    }

    /// Games may be added in any order. The test still takes the pairs in the order of their
    /// numbers.
    fn add_game(&mut self, game: &GameSummary) {
        let pair = game.key.pair;
        let Some([candidate, _]) = self.players else { return };
        let Err(void_before) = self.void_pairs.binary_search(&pair) else { return };
        let Some(place) = (pair as usize).checked_sub(1 + void_before) else { return };
        let Some(other) = self.half_played_pairs.remove(&pair) else {
            self.half_played_pairs.insert(pair, *game);
            return;
        };
        let mut games = [*game, other];
        games.sort_by_key(|game| game.key.players[0] != candidate);
        let identity = FxBuildHasher.hash_one(games.map(|game| (game.moves_hash, game.loser())));
        self.walk.insert(place, identity, games.map(|game| result_for_candidate(&game, candidate)));
    }

    fn is_decided(&self) -> bool {
        self.walk.sprt().verdict() != Verdict::Undecided
    }

    /// Games in pairs after the deciding pair are stored, but not counted.
    fn counts(&self, game: GameKey) -> bool {
        self.deciding_pair().is_none_or(|last| game.pair <= last)
    }

    fn status(&self) -> Option<Status> {
        let (llr, settings) = (self.walk.sprt().llr(), self.walk.sprt().settings());
        let share_done = (llr / settings.lower()).max(llr / settings.upper());
        Some(Status { line: state_line(&self.walk), share_done })
    }

    fn view(&self, index: &JournalIndex) -> FormatView {
        let (walk, sprt) = (&self.walk, self.walk.sprt());
        let figure = PathFigure {
            path: walk.path().to_vec(),
            last: sprt.llr(),
            bounds: [sprt.settings().lower(), sprt.settings().upper()],
            verdict: sprt.verdict().to_string(),
            state: state_line(walk),
            conclusion: conclusion(walk, index.event()),
            pentanomial: sprt.pentanomial(),
        };
        FormatView {
            notes: Vec::new(),
            outcome: vec![figure.state.clone(), figure.conclusion.clone()],
            figure: Some(Figure::BoundedPath(figure)),
            file: Some(("sprt.json", to_json(walk))),
        }
    }
}

/// The contents of `sprt.json`.
fn to_json(walk: &Walk) -> Value {
    let sprt = walk.sprt();
    let settings = sprt.settings();
    json!({
        "verdict": sprt.verdict().to_string(),
        "llr": sprt.llr(),
        "lower": settings.lower(),
        "upper": settings.upper(),
        "pairs": sprt.pairs(),
        "pentanomial": sprt.pentanomial(),
        "elo": sprt.elo().map(|(elo, _)| elo),
        "error95": sprt.elo().and_then(|(_, error)| error),
        "duplicates": walk.duplicates(),
        "model": settings.model().to_string(),
        "elo0": settings.elo0(),
        "elo1": settings.elo1(),
    })
}

/// The test's state in a few words: `LLR 1.20 (-2.94, 2.94), Elo +12.1 ± 9.8`.
fn state_line(walk: &Walk) -> String {
    let sprt = walk.sprt();
    let (lower, upper) = (sprt.settings().lower(), sprt.settings().upper());
    let elo = match sprt.elo() {
        Some((elo, Some(error))) => format!(", Elo {elo:+.1} ± {error:.1}"),
        Some((elo, None)) => format!(", Elo {elo:+.1} or beyond"),
        None => String::new(),
    };
    let repeats = match walk.duplicates() {
        0 => String::new(),
        repeats => format!(", {} skipped", counted(repeats, "repeated pair")),
    };
    format!("LLR {:.2} ({lower:.2}, {upper:.2}){elo}{repeats}", sprt.llr())
}

/// The test's result, as a sentence that a person can act on.
fn conclusion(walk: &Walk, event: &Event) -> String {
    let sprt = walk.sprt();
    let settings = sprt.settings();
    let (elo0, elo1) = (settings.elo0(), settings.elo1());
    let [candidate, baseline] =
        [0, 1].map(|at| event.engines.get(at).map_or("", |engine| &engine.name));
    let unit = match settings.model() {
        Model::Logistic => "Elo",
        Model::Margin => "normalized Elo in margin",
        _ => "normalized Elo",
    };
    let pairs = counted(sprt.pairs(), "pair");
    match sprt.verdict() {
        Verdict::H1 if elo0 >= 0.0 => format!(
            "Keep the change: {candidate} is stronger than {baseline}. After {pairs}, a gain of \
             {elo1} {unit} fits the games, and {elo0} does not (H1)."
        ),
        Verdict::H1 => format!(
            "The change is safe: {candidate} is not {} {unit} weaker than {baseline}, as {pairs} \
             show (H1).",
            -elo0
        ),
        Verdict::H0 if elo1 > 0.0 => format!(
            "No gain is shown: {candidate} is not {elo1} {unit} stronger than {baseline}, as \
             {pairs} show (H0). Drop the change, or test for a smaller gain."
        ),
        Verdict::H0 => format!(
            "Drop the change: {candidate} is weaker than {baseline}. After {pairs}, {elo0} {unit} \
             fits the games, and {elo1} does not (H0)."
        ),
        _ if walk.walked() < event.pairs as usize => {
            format!("No verdict yet, after {pairs}. Run the same command to go on.")
        }
        _ if walk.duplicates() as u64 > sprt.pairs() => {
            format!("No verdict: only {pairs} differed. Start again with more openings.")
        }
        _ => format!(
            "No verdict within {pairs}. To go on, raise `pairs` (or --pairs) and run again."
        ),
    }
}
