//! Ranks the entries of some events, or the players of a table of results.

use std::slice;

use agon_model::Event;
use agon_rating::{EngineId, Results, Standing, StandingsRules, standings};
use rustc_hash::FxHashMap;

use super::{
    assumed_scores::assumed_score_notes,
    entries::{Entry, Status, entries_of},
};
use crate::{event_state::EventState, game_key::PlayerId};

/// The standings, and the results that they are made from.
pub struct StandingsTable {
    /// The games and byes that count. A caller that is short of memory may take them.
    pub results: Results,
    /// The rows of the entries that have not withdrawn, from the top. An entry that has played no
    /// game is below all that have.
    pub rows: Vec<Standing>,
    /// Sentences that qualify the ranking.
    pub notes: Vec<String>,
    /// Whether any player is not known to be an engine.
    pub may_have_people: bool,
    entries: FxHashMap<String, Entry>,
}

impl StandingsTable {
    /// The standings of one event.
    pub fn of_event(state: &EventState) -> Self {
        let index = state.index;
        // The entries come first, so that their working memory is free before the results are made.
        let entries = entries_of(slice::from_ref(state), &|_, player| index.name(player));
        let (results, stages) = (state.for_standings(), state.format.stages().into_iter());
        let stages =
            stages.filter_map(|(id, at)| Some((results.find(index.name(id))?, at))).collect();
        Self::rank(results, Some(index.event()), &stages, entries)
    }

    /// The standings over events and `tables` of results, by the rules of the last event. `name`
    /// gives the name of the row for each player of each event.
    pub fn of_sources<'n, 't>(
        states: &[EventState],
        name: &dyn Fn(usize, PlayerId) -> &'n str,
        tables: impl Iterator<Item = &'t Results>,
    ) -> Self {
        let mut results = Results::new();
        let has_tables = tables.map(|table| results.append(table)).count() > 0;
        for (at, state) in states.iter().enumerate() {
            state.add_to(&mut results, |player| Some(name(at, player)));
        }
        let mut events =
            states.iter().filter(|state| !state.is_copy).map(|state| state.index.event());
        let last = events.next_back();
        let mut table = Self::rank(results, last, &FxHashMap::default(), entries_of(states, name));
        table.may_have_people =
            has_tables || states.iter().any(|it| it.index.event().may_have_people());
        let margins = |event: &Event| (event.forfeit_score, event.score_cap);
        if let Some(last) = last.filter(|last| events.any(|other| margins(other) != margins(last)))
        {
            table.notes.push(format!(
                "The events differ in `forfeit_score` or `score_cap`. Every game is scored here as in \
                 the latest, {}.",
                last.name
            ));
        }
        table
    }

    fn rank(
        results: Results,
        event: Option<&Event>,
        stages: &FxHashMap<EngineId, u32>,
        entries: FxHashMap<String, Entry>,
    ) -> Self {
        let is_scored = || results.games().iter().any(|game| game.score().is_some());
        let rules = event
            .map_or_else(|| StandingsRules::default().scored(is_scored()), Event::standings_rules);

        // A bye is a result too, unless its engine has turned out not to start.
        let mut has_result = vec![false; results.engines().len()];
        let byes = results.byes().iter().map(|(engine, _)| engine).chain(stages.keys());
        for &engine in byes {
            let entry = entries.get(results.name(engine));
            has_result[engine.index()] =
                entry.is_none_or(|it| !matches!(it.status, Status::NoBuild | Status::NoStart));
        }
        for game in results.games().iter().filter(|game| game.white() != game.black()) {
            (has_result[game.white().index()], has_result[game.black().index()]) = (true, true);
        }
        let with_result = results.engines().filter(|engine| has_result[engine.index()]);
        let rules = rules.stages(with_result.map(|id| (id, 1 + stages.get(&id).unwrap_or(&0))));

        let rows = standings(&results, &rules);
        let notes = assumed_score_notes(&results, &rules, &rows, event);
        Self {
            results,
            rows,
            notes,
            may_have_people: event.is_none_or(Event::may_have_people),
            entries,
        }
    }

    /// The status and the unplayed games of the entry in `row`.
    pub fn entry(&self, row: &Standing) -> Entry {
        self.entries.get(&row.engine).copied().unwrap_or_default()
    }

    /// An empty row for each entry that has withdrawn, or whose build a league could not take in.
    /// They share the last rank.
    pub fn unranked(&self) -> Vec<Standing> {
        let row = |name: &String| {
            let mut row = Standing::default();
            (row.rank, row.engine) = (self.rows.len() + 1, name.clone());
            row
        };
        let absent = self.entries.iter().filter(|(_, entry)| entry.status != Status::Ok);
        let has_no_row = |name: &&String| self.rows.iter().all(|row| row.engine != **name);
        let mut rows = Vec::from_iter(absent.map(|(name, _)| name).filter(has_no_row).map(row));
        rows.sort_by(|a, b| a.engine.cmp(&b.engine));
        rows
    }
}
