//! The tuning run: one engine plays itself with changing options, and the values that it finds are
//! then tested against the starting ones.
//!
//! Each pair is a step of the journal, with its values. The tuning is round 1, and enters no table.
//! A test is a later round. The mathematics is in `agon-rating`.

mod forfeits;
mod learning;
mod test;
mod wording;

use agon_model::{Event, Format, Problem, Tuning};
use serde_json::{Value, json};

use self::{
    learning::{Learning, TUNING_ROUND},
    test::{MOST_TEST_PAIRS, Test},
};
pub use super::sprt::ROLES;
use super::{
    interface::{
        CanMeet, ChosenPair, FormatRules, FormatState, Length, OpeningOrder, Properties, Unsuitable,
    },
    sprt::wording::new_hypotheses_warning,
    view::{Figure, FormatView, Status, ValueTable},
};
use crate::{
    game_key::GameKey,
    game_summary::GameSummary,
    journal_index::JournalIndex,
    schedule::{pairs_of, scheduled_games},
};

/// The pairs to learn from, unless the user says otherwise.
pub const DEFAULT_PAIRS: u32 = 2500;

/// The event's settings for tuning, if it is a tuning run.
pub(crate) fn tuning_of(event: &Event) -> Option<&Tuning> {
    if let Format::Tune(tuning) = &event.format { Some(tuning) } else { None }
}

pub(super) struct Tune;

impl FormatRules for Tune {
    fn properties(&self) -> Properties {
        Properties {
            length: Length::Open,
            default_pairs: DEFAULT_PAIRS,
            has_own_rating: true,
            roles: ROLES,
            openings: OpeningOrder::HeldOut,
            files: &["tuned.toml", "tune.csv", "tune.json"],
            ..Properties::named("tune")
        }
    }

    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable> {
        let problem = || Problem::new("a tuning run needs its engine", "delete `withdrawn`");
        let has_both_roles = event.field().count() == ROLES.len();
        has_both_roles.then_some(1).ok_or_else(|| Unsuitable { key: "format", problem: problem() })
    }

    fn last_round(&self, _: &Event) -> u16 {
        u16::MAX
    }

    fn last_pair(&self, event: &Event) -> u32 {
        event.pairs.max(MOST_TEST_PAIRS)
    }

    fn has_test(&self, event: &Event) -> bool {
        tuning_of(event).is_some_and(|tuning| tuning.test.is_some())
    }

    fn warning_of_change(&self, index: &JournalIndex, new: &Event) -> Option<String> {
        let hypotheses = tuning_of(new)?.test?;
        let state = TuneState::after(index, &scheduled_games(index))?;
        let is_judged_anew =
            state.tuning.test != Some(hypotheses) && new.pairs == index.event().pairs;
        let test = state.test.filter(|test| is_judged_anew && test.sprt.is_decided())?;
        Some(new_hypotheses_warning(&test.sprt.walk))
    }

    fn state(&self, index: &JournalIndex, games: &[&GameSummary]) -> Box<dyn FormatState> {
        match TuneState::after(index, games) {
            Some(state) => Box::new(state),
            None => Box::new(NothingToPlay),
        }
    }
}

/// The state of a journal whose event was edited, and no longer has two engines.
struct NothingToPlay;

impl FormatState for NothingToPlay {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        Box::new(std::iter::empty())
    }
}

struct TuneState {
    tuning: Tuning,
    learning: Learning,
    /// The test of the final values, once there are such values.
    test: Option<Test>,
}

impl FormatState for TuneState {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        let steps = pairs_of(TUNING_ROUND, vec![self.learning.players], self.learning.chosen());
        Box::new(steps.chain(self.test.as_ref().map(Test::due).into_iter().flatten()))
    }

    fn next_pair(&mut self, index: &JournalIndex, can_meet: CanMeet) -> Option<ChosenPair> {
        let players = self.learning.players;
        if !can_meet(players) {
            return None;
        }
        if self.test.is_none() && self.learning.is_complete() {
            self.test = Test::of(index, &self.tuning, &self.learning, &scheduled_games(index));
        }
        let step = self.learning.next_step().or_else(|| self.test.as_mut()?.next_step())?;
        let first = GameKey { round: step.round, pair: step.pair, players };
        Some(ChosenPair { first, values: Some(step.values) })
    }

    /// A test's length is unknown, so it counts only once it has begun.
    fn games_to_choose(&self, _: &JournalIndex) -> u64 {
        let of_test = self.test.as_ref().map_or(0, Test::most_pairs_left);
        2 * u64::from(self.learning.pairs - self.learning.chosen() + of_test)
    }

    fn add_game(&mut self, game: &GameSummary) {
        self.learning.add_game(game);
        self.test.iter_mut().for_each(|test| test.add_game(game));
    }

    fn is_decided(&self) -> bool {
        self.test.as_ref().is_some_and(|test| test.sprt.is_decided())
    }

    fn counts(&self, game: GameKey) -> bool {
        self.test.as_ref().is_some_and(|test| test.counts(game))
    }

    fn uses(&self, game: GameKey) -> bool {
        self.learning.uses(game) || self.counts(game)
    }

    fn status(&self) -> Option<Status> {
        let Some(test) = &self.test else {
            let games_left = Some((self.learning.games_left(), Length::Exact));
            let line = wording::values_in_a_line(&self.tuning, &self.learning.values());
            return Some(Status { line, share_done: 0.0, games_left });
        };
        let Status { line, share_done, .. } = test.sprt.status()?;
        let games_left = Some((2 * u64::from(test.most_pairs_left()), Length::AtMost));
        Some(Status { line: format!("Testing the tuned values: {line}"), share_done, games_left })
    }

    fn warning(&self, _: &Event) -> Option<String> {
        self.learning.plays_alike().then(|| wording::SAME_MOVES.into())
    }

    fn view(&self, index: &JournalIndex) -> FormatView {
        let Self { tuning, learning, test, .. } = self;
        let (values, conclusion) = (learning.values(), self.conclusion(index));
        let mut view = test.as_ref().map(|test| test.sprt.view(index)).unwrap_or_default();
        view.result.get_or_insert_with(|| "the values are untested".into());
        view.notes = wording::changes(tuning, learning);
        view.notes.extend(forfeits::summary(tuning, learning));
        view.notes.extend(self.warning(index.event()).map(|it| format!("Note: {it}.")));
        match &mut view.figure {
            Some(Figure::BoundedPath(figure)) => {
                figure.conclusion.clone_from(&conclusion);
                view.outcome.pop();
                view.outcome.push(conclusion);
            }
            _ => view.notes.push(conclusion),
        }

        let sprt = view.file.take().map(|(_, json)| json);
        let names = tuning.options.iter().map(|option| option.name.clone());
        let options: Value = names.zip(values.into_iter().map(wording::number)).collect();
        let summary = json!({
            "options": options,
            "games": 2 * learning.learnt(),
            "verdict": sprt.as_ref().map(|json| &json["verdict"]),
            "sprt": sprt,
        });
        FormatView { file: Some(("tune.json", summary)), ..view }
    }

    fn value_table(&self, index: &JournalIndex) -> Option<ValueTable> {
        let Tuning { options, fixed, .. } = self.tuning.clone();
        let (rows, conclusion) = (self.learning.history(), self.conclusion(index));
        Some(ValueTable { options, rows, fixed, conclusion })
    }
}

impl TuneState {
    fn after(index: &JournalIndex, games: &[&GameSummary]) -> Option<Self> {
        let (tuning, players) = (tuning_of(index.event())?, index.field().try_into().ok()?);
        let learning = Learning::after(index, tuning, players, games);
        let test = Test::of(index, tuning, &learning, games);
        Some(Self { tuning: tuning.clone(), learning, test })
    }

    fn conclusion(&self, index: &JournalIndex) -> String {
        wording::conclusion(index.event(), &self.tuning, &self.learning, self.test.as_ref())
    }
}
