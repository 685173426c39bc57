//! The SPRT: two engines play until a sequential test has its verdict.
//!
//! The event's first engine is the candidate. The mathematics is in `agon-rating`.

pub(super) mod wording;

use std::hash::BuildHasher;

use agon_model::{Event, Hypotheses, Problem};
use agon_rating::sprt::{GameResult, Verdict, Walk};
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::wording::{
    conclusion, new_hypotheses_warning, same_build_warning, same_moves_warning, short_verdict,
    state_line, to_json,
};
use super::{
    interface::{FormatRules, FormatState, Length, Properties, Unsuitable},
    view::{Figure, FormatView, PathFigure, Status},
};
use crate::{
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
    journal_index::JournalIndex,
    schedule::{pairs_of, scheduled_games},
};

/// After this many pairs in which the engines chose the same moves, and no other, agon warns.
const PAIRS_TO_SUSPECT_SAME_PLAY: u32 = 5;

/// The names of the engine under test, and of the one that it is measured against.
pub const ROLES: &[&str] = &["candidate", "baseline"];

pub(super) struct Sprt(pub Hypotheses);

impl FormatRules for Sprt {
    fn properties(&self) -> Properties {
        let usual = Properties::named("sprt");
        Properties {
            can_be_sharded: true,
            length: Length::AtMost,
            default_pairs: 20_000,
            has_own_rating: true,
            roles: ROLES,
            ..usual
        }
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

    fn has_test(&self, _: &Event) -> bool {
        true
    }

    fn warning_of_change(&self, index: &JournalIndex, new: &Event) -> Option<String> {
        let has_new_question = new.format != index.event().format;
        let test =
            has_new_question.then(|| SprtState::after(index, &self.0, &scheduled_games(index)))?;
        test.is_decided().then(|| new_hypotheses_warning(&test.walk))
    }

    fn state(&self, index: &JournalIndex, games: &[&GameSummary]) -> Box<dyn FormatState> {
        Box::new(SprtState::after(index, &self.0, games))
    }
}

/// A sequential test after some games.
#[derive(Clone, Debug)]
pub(super) struct SprtState {
    pub walk: Walk,
    players: Option<[PlayerId; 2]>,
    is_one_build: bool,
    pub most_pairs: u32,
    /// The numbers of the pairs that have a void game, in ascending order. The test skips these
    /// pairs.
    void_pairs: Vec<u32>,
    /// Each game whose pair still lacks its other game, by pair number.
    half_played_pairs: FxHashMap<u32, GameSummary>,
    /// The number of pairs in which the engines chose the same moves, so that both games are alike.
    /// It is `None` once they have differed.
    alike_pairs: Option<u32>,
    /// The pair and the loser of each forfeited game whose pair is whole.
    forfeited: Vec<(u32, Option<PlayerId>)>,
}

impl SprtState {
    pub fn after(index: &JournalIndex, hypotheses: &Hypotheses, games: &[&GameSummary]) -> Self {
        let mut void_pairs: Vec<u32> =
            games.iter().filter(|g| g.void).map(|g| g.key.pair).collect();
        void_pairs.dedup();
        let build = |at: usize| Some(index.event().engines.get(at)?.build.as_ref()?.identity());
        let [first, second] = [0, 1].map(build);
        let mut test = Self {
            walk: Walk::new(hypotheses.settings().unwrap_or_default()),
            players: index.field().try_into().ok(),
            is_one_build: first.is_some() && first == second,
            most_pairs: index.event().pairs,
            void_pairs,
            half_played_pairs: FxHashMap::default(),
            alike_pairs: Some(0),
            forfeited: Vec::new(),
        };
        games.iter().for_each(|game| test.add_game(game));
        test
    }

    /// How many games of the test the candidate has forfeited, and how many the baseline.
    pub fn forfeits(&self) -> [usize; 2] {
        let last = self.deciding_pair().unwrap_or(u32::MAX);
        let count = |player| {
            self.forfeited.iter().filter(|it| it.0 <= last && it.1 == Some(player)).count()
        };
        self.players.map_or([0; 2], |players| players.map(count))
    }

    /// The number of the pair at which the test reached its verdict, or `None` while it is
    /// undecided.
    fn deciding_pair(&self) -> Option<u32> {
        let skip_void = |pair: u32, &void: &u32| pair + u32::from(void <= pair);
        self.is_decided().then(|| self.void_pairs.iter().fold(self.walk.walked() as u32, skip_void))
    }
}

/// The result and the margin of `game`, from the candidate's point of view.
pub(super) fn result_for_candidate(game: &GameSummary, candidate: PlayerId) -> GameResult {
    let (result, sign) = match game.loser() {
        None => return GameResult::drawn(),
        Some(loser) if loser == candidate => (GameResult::lost(), -1.0),
        Some(_) => (GameResult::won(), 1.0),
    };
    game.score().map_or(result, |score| result.with_margin(sign * score.as_f64().abs()))
}

impl FormatState for SprtState {
    /// A pair with a void game is skipped, so its other game is not due.
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        let (last, void_pairs) =
            (self.deciding_pair().unwrap_or(self.most_pairs), self.void_pairs.clone());
        let pairs = pairs_of(0, Vec::from_iter(self.players), last);
        Box::new(pairs.filter(move |key| void_pairs.binary_search(&key.pair).is_err()))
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
        // A forfeit cuts a game short, so it says nothing about how the engines would have played.
        if !game.reason.is_forfeit() && !other.reason.is_forfeit() {
            let is_alike = game.moves_hash == other.moves_hash;
            self.alike_pairs = self.alike_pairs.filter(|_| is_alike).map(|pairs| pairs + 1);
        }
        let mut games = [*game, other];
        let forfeited = games.iter().filter(|game| game.reason.is_forfeit());
        self.forfeited.extend(forfeited.map(|game| (pair, game.loser())));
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
        Some(Status { line: state_line(&self.walk), share_done, games_left: None })
    }

    fn warning(&self, event: &Event) -> Option<String> {
        let plays_alike = self.alike_pairs >= Some(PAIRS_TO_SUSPECT_SAME_PLAY);
        match self.is_one_build {
            true => Some(same_build_warning(event)),
            false => plays_alike.then(|| same_moves_warning(event)),
        }
    }

    fn view(&self, index: &JournalIndex) -> FormatView {
        let (walk, sprt) = (&self.walk, self.walk.sprt());
        let figure = PathFigure {
            path: walk.path().to_vec(),
            last: sprt.llr(),
            bounds: [sprt.settings().lower(), sprt.settings().upper()],
            verdict: sprt.verdict().to_string(),
            state: state_line(walk),
            conclusion: conclusion(walk, self.forfeits(), index.event()),
            pentanomial: sprt.pentanomial(),
        };
        let pentanomial = figure.pentanomial.map(|pairs| pairs.to_string()).join(", ");
        FormatView {
            notes: Vec::from_iter(self.warning(index.event()).map(|it| format!("Note: {it}."))),
            outcome: vec![
                format!("Pentanomial (pairs worth 0, ½, 1, 1½ and 2 points): {pentanomial}"),
                figure.state.clone(),
                figure.conclusion.clone(),
            ],
            result: Some(short_verdict(walk, index.event())),
            figure: Some(Figure::BoundedPath(figure)),
            file: Some(("sprt.json", to_json(walk, index.event()))),
        }
    }
}
