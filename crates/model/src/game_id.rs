//! The id of a game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::escape::slug;

/// Names a game by its players and its place in the schedule, not by when it was played. It prints
/// as `white~black~3`, or in a format with rounds as `white~black~r2~3`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId {
    /// The engine that has White.
    pub white: String,
    /// The engine that has Black.
    pub black: String,
    /// The round, from 1; 0 in a format without rounds.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub round: u16,
    /// The number of the game's pair, from 1. The two engines play their pairs in this order.
    pub pair: u32,
}

fn is_zero(round: &u16) -> bool {
    *round == 0
}

impl GameId {
    /// The two names, White's first.
    pub fn names(&self) -> [&str; 2] {
        [&self.white, &self.black]
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}~{}~", slug(&self.white), slug(&self.black))?;
        if self.round > 0 {
            write!(f, "r{}~", self.round)?;
        }
        write!(f, "{}", self.pair)
    }
}
