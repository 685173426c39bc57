//! Joins the games of some sources into one list, for standings or for ratings.

use agon_model::Entrant;
use agon_rating::Results;
use agon_tournament::{EventState, PlayerId, Roster, StandingsTable, Versions};

use crate::{duplicate_games::remove_copies, source::Source};

/// The games of some sources. Copies of one game count once.
pub struct CombinedGames<'a> {
    /// The sources.
    pub sources: &'a [Source],
    /// The state of each event in the sources, in their order.
    pub states: Vec<EventState<'a>>,
    /// The versions that played in those events.
    pub versions: Versions,
}

impl<'a> CombinedGames<'a> {
    /// The games of `sources`.
    pub fn of(sources: &'a [Source]) -> Self {
        let indexes = sources.iter().flat_map(Source::indexes);
        Self::of_states(sources, indexes.map(EventState::of).collect())
    }

    /// The games of one event.
    pub fn of_event(state: EventState<'a>) -> Self {
        Self::of_states(&[], vec![state])
    }

    fn of_states(sources: &'a [Source], mut states: Vec<EventState<'a>>) -> Self {
        remove_copies(&mut states);
        let tables = sources.iter().filter_map(Source::file).map(|file| &file.results);
        let names = tables.flat_map(|table| table.engines().map(|engine| table.name(engine)));
        let rosters = Vec::from_iter(states.iter().map(Roster::of));
        Self { sources, versions: Versions::of(&Vec::from_iter(&rosters), names), states }
    }

    /// The event, if there is exactly one and no file of results.
    pub fn single_event(&self) -> Option<&EventState<'a>> {
        match &self.states[..] {
            [state] if self.tables().next().is_none() => Some(state),
            _ => None,
        }
    }

    /// The results of each file among the sources.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &'a Results> + use<'a> {
        self.sources.iter().filter_map(Source::file).map(|file| &file.results)
    }

    /// Whether any player is not known to be an engine.
    pub fn may_have_people(&self) -> bool {
        self.tables().next().is_some()
            || self.states.iter().any(|state| state.index.event().may_have_people())
    }

    /// The games in order, under the names of their versions.
    pub fn for_ratings(&self) -> Results {
        let (mut results, mut events) = (Results::new(), 0..self.states.len());
        for source in self.sources {
            source.file().into_iter().for_each(|file| results.append(&file.results));
            let own = events.by_ref().take(source.indexes().len());
            own.for_each(|event| self.add_for_ratings(event, &mut results));
        }
        events.for_each(|event| self.add_for_ratings(event, &mut results));
        results
    }

    /// Adds the games of the event at the place `event`, under the names of their versions.
    pub fn add_for_ratings(&self, event: usize, results: &mut Results) {
        let name = |player| Some(self.versions.get(event, player)?.name.as_str());
        self.states[event].add_to(results, name);
    }

    /// The standings over all the events and files.
    pub fn standings(&self) -> StandingsTable {
        let name = |event, id| self.name_in_standings(event, id);
        match self.single_event() {
            Some(only) => StandingsTable::of_event(only),
            None => StandingsTable::of_sources(&self.states, &name, self.tables()),
        }
    }

    /// The row of the standings for a player of the event at the place `event`.
    pub fn name_in_standings(&self, event: usize, player: PlayerId) -> &str {
        let index = self.states[event].index;
        let name = index.name(player);
        match self.versions.get(event, player) {
            _ if self.single_event().is_some() => name,
            Some(version) => version.name_in_standings(),
            None => index.event().entrant(name).map_or(name, Entrant::player),
        }
    }
}
