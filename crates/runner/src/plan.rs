//! An event that is ready to run on this machine.

use std::sync::Arc;

use agon_model::{ClockKind, Event, GameId, Opening, OptionValues, SettingsSource, Timing};
use agon_tournament::{EventState, GameKey, Shard, format::tuned_options};

use crate::{
    clock::GameClock,
    opening_book::Book,
    resolve::{DEFAULT_MARGIN, EntrySource},
    resolved_engine::ResolvedEngine,
};

/// An event, with its engines found and its openings loaded.
pub struct Plan {
    /// The event's settings and entrants, as the journal stores them. In a league, the entrants
    /// are the entries, and only the journal has their versions.
    pub event: Event,
    /// The engines that have not withdrawn, in the order of the event file.
    pub engines: Vec<Arc<ResolvedEngine>>,
    /// The openings.
    pub book: Book,
    /// The number of games that are played at once.
    pub concurrency: usize,
    /// Whether each running game gets cores of its own.
    pub pin: bool,
    /// The share of the event that this run plays, if it does not play all of it.
    pub shard: Option<Shard>,
    /// Whether a league's run never ends, but waits for its entries to change.
    pub is_watched: bool,
    /// Whether every game gets a log, and not only the forfeits.
    pub logs_all: bool,
    /// Where the user wrote the settings, for the wording of remedies.
    pub source: SettingsSource,
    /// Warnings about the event, a sentence for each.
    pub warnings: Vec<String>,
    pub(crate) entry_source: EntrySource,
}

impl Plan {
    /// Whether an entry that arrives during the run may have a sandbox.
    pub fn may_get_sandbox(&self) -> bool {
        self.is_watched && self.entry_source.spec.has_sandbox()
    }

    /// The opening of the game `id`.
    pub fn opening_of(&self, id: &GameId) -> Opening {
        self.book.get(self.book.index_of(&self.event, id))
    }

    /// A person's clock, which has the event's `time`. There is none under a limit in nodes or
    /// depth.
    pub fn clock_of_person(&self) -> Option<GameClock> {
        let limits = &self.entry_source.spec.limits;
        let margin_ms = limits.margin.unwrap_or(DEFAULT_MARGIN).as_millis() as u64;
        let timing = Timing { time: limits.time?, margin_ms, clock: ClockKind::Wall };
        Some(GameClock::new(timing, None)).filter(|clock| clock.left().is_some())
    }

    /// The options that the engine `name` has in a pair with these `values`.
    pub(crate) fn options_of(
        &self,
        name: &str,
        values: Option<&OptionValues>,
    ) -> Vec<(String, String)> {
        let side = || self.engines.iter().position(|engine| engine.name == name);
        let own = values.and_then(|values| values.get(side()?)).into_iter().flatten();
        let named = tuned_options(&self.event).iter().zip(own);
        named.map(|(option, value)| (option.name.clone(), value.to_string())).collect()
    }

    /// The unplayed games between engines that belong to this run's shard, or all of them if there
    /// is no shard. Each item holds the one or two unplayed games of a pair.
    pub(crate) fn missing(&self, state: &EventState) -> impl Iterator<Item = Vec<GameKey>> + use<> {
        let shard = self.shard.unwrap_or(Shard { number: 1, count: 1 });
        let owner = Shard::owners(shard.count, state.index);
        let people = state.index.people();
        let has_person = move |game: GameKey| game.players.iter().any(|it| people.contains(it));
        state
            .missing()
            .filter(move |games| owner(games[0]) == shard.number && !has_person(games[0]))
    }
}
