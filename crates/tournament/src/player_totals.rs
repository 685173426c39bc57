//! Adds up each player's time, forfeits and unplayed games.

use std::{collections::BTreeMap, time::Duration};

use agon_model::Reason;

use crate::{
    event_state::EventState,
    format::{interface::Length, properties_of},
};

/// One player's totals in an event.
#[derive(Clone, Debug, Default)]
pub struct PlayerTotals {
    /// How many games the player forfeited, for each reason.
    pub forfeits: BTreeMap<Reason, u64>,
    /// The player's total thinking time.
    pub time: Duration,
    /// How many of the player's scheduled games have not been played.
    pub unplayed: u64,
}

/// The totals of each player, by [`PlayerId::index`](crate::PlayerId::index).
pub fn player_totals(state: &EventState) -> Vec<PlayerTotals> {
    let mut all = vec![PlayerTotals::default(); state.index.player_count()];
    for game in &state.games {
        for (player, seconds) in game.key.players.into_iter().zip(game.seconds()) {
            let used = Duration::try_from_secs_f32(seconds).unwrap_or_default();
            all[player.index()].time = all[player.index()].time.saturating_add(used);
        }
        if let Some(loser) = game.loser().filter(|_| game.reason.is_forfeit()) {
            *all[loser.index()].forfeits.entry(game.reason).or_default() += 1;
        }
    }
    // If the event may stop early, as an SPRT does, its remaining games do not count as unplayed.
    if properties_of(state.index.event()).length != Length::AtMost {
        for player in state.missing().flatten().flat_map(|key| key.players) {
            all[player.index()].unplayed += 1;
        }
    }
    all
}
