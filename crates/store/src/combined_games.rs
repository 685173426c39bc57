//! Joins the games of some sources into one list, for standings or for ratings.

use agon_model::Entrant;
use agon_rating::Results;
use agon_tournament::{EventState, PlayerId, StandingsTable, Versions};

use crate::{duplicate_games::remove_copies, source::Source};

/// The games of some sources. Copies of one game count once.
pub struct CombinedGames<'a> {
    /// The sources.
    pub sources: &'a [Source],
    /// The state of each event in the sources, in their order.
    pub states: Vec<EventState<'a>>,
    /// The versions that played in those events.
    pub versions: Versions<'a>,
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
        Self { sources, versions: Versions::of(&states, names), states }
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

    /// The versions whose ratings an event fixes, and those ratings. They come from the last event
    /// that fixes a version which has a game in `results`.
    pub fn fixed_ratings(&self, results: &Results) -> Vec<(&str, f64)> {
        let mut has_played = vec![false; results.engines().len()];
        for game in results.games().iter().filter(|it| it.white() != it.black() && !it.is_default())
        {
            (has_played[game.white().index()], has_played[game.black().index()]) = (true, true);
        }
        let of_event = |(event, EventState { index, .. }): (usize, &EventState)| {
            let version = |(entrant, elo): (&Entrant, f64)| {
                let name = self.versions.get(event, index.player(&entrant.name)?)?.name.as_str();
                has_played[results.find(name)?.index()].then_some((name, elo))
            };
            Vec::from_iter(index.event().fixed_ratings().filter_map(version))
        };
        let mut all = self.states.iter().enumerate().rev().map(of_event);
        all.find(|fixed| !fixed.is_empty()).unwrap_or_default()
    }

    /// The standings over all the events and files.
    pub fn standings(&self) -> StandingsTable {
        let name = |event, id| self.name_in_standings(event, id);
        match self.single_event() {
            Some(only) => StandingsTable::of_event(only),
            None => StandingsTable::of_sources(&self.states, &name, self.tables()),
        }
    }

    /// The row of the standings for a player of the event at the place `event`. Over several
    /// events, all the versions of a player share a row, but a role is no player.
    pub fn name_in_standings(&self, event: usize, player: PlayerId) -> &str {
        let index = self.states[event].index;
        let name = index.name(player);
        match self.versions.get(event, player) {
            _ if self.single_event().is_some() => name,
            Some(version) if version.is_unnamed => &version.name,
            Some(version) => &version.player,
            None => index.event().entrant(name).map_or(name, Entrant::player),
        }
    }
}
