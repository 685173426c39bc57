//! An event that is ready to run on this machine.

use std::sync::Arc;

use agon_model::{Event, OptionValues, SettingsSource};
use agon_tournament::{EventState, GameKey, Shard, format::tuned_options};

use crate::{opening_book::Book, resolve::EntrySource, resolved_engine::ResolvedEngine};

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

    /// The unplayed games that belong to this run's shard, or all unplayed games if there is no
    /// shard. Each item holds the one or two unplayed games of a pair.
    pub(crate) fn missing(&self, state: &EventState) -> impl Iterator<Item = Vec<GameKey>> + use<> {
        let shard = self.shard.unwrap_or(Shard { number: 1, count: 1 });
        let owner = Shard::owners(shard.count, state.index);
        state.missing().filter(move |games| owner(games[0]) == shard.number)
    }
}
