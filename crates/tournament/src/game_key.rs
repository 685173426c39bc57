//! Compact ids of players and games, which are valid within one journal.

use serde::{Deserialize, Serialize};

/// A player's number in one [`JournalIndex`](crate::JournalIndex).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub(crate) u16);

impl PlayerId {
    /// The number, as an index into a table with a row for each player.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Two players with the lower number first, so that their colours make no difference.
pub(crate) fn sorted([a, b]: [PlayerId; 2]) -> [PlayerId; 2] {
    [a.min(b), a.max(b)]
}

/// A [`GameId`](agon_model::GameId) with numbers in place of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameKey {
    /// The round, from 1; 0 in a format without rounds.
    pub round: u16,
    /// The number of the pair, from 1.
    pub pair: u32,
    /// White and Black.
    pub players: [PlayerId; 2],
}

impl GameKey {
    /// The round and the players, which all the games of one meeting share.
    pub(crate) fn meeting(self) -> (u16, [PlayerId; 2]) {
        (self.round, sorted(self.players))
    }

    /// Whether this is a game of these two `players`, with either colours.
    pub fn is_between(self, players: [PlayerId; 2]) -> bool {
        sorted(self.players) == sorted(players)
    }

    /// The other game of the pair.
    pub fn reversed(self) -> Self {
        Self { players: [self.players[1], self.players[0]], ..self }
    }
}
