//! The list of games, with the name, board size and start position of each.

use std::{fmt, str::FromStr};

use crate::{excerpt::excerpt, neutron::variant::Variant};

/// A family of games that have the same pieces and the same notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// The Game of the Amazons.
    Amazons,
    /// Neutron and its variants.
    Neutron,
}

/// A game with its board size, such as `amazons-8`.
///
/// ```
/// # use agon_rules::GameName;
/// assert_eq!("Neutron-7".parse(), Ok(GameName::NEUTRON_7));
/// assert_eq!(GameName::NEUTRON.start().to_string(), "ppppp/5/2N2/5/PPPPP w first");
/// assert_eq!("bobail-7".parse().map(GameName::size), Ok(7));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameName(u8);

struct GameInfo {
    name: &'static str,
    family: Family,
    size: u8,
    /// Ignored in Amazons.
    variant: Variant,
    start: &'static str,
}

const fn amazons(name: &'static str, size: u8, start: &'static str) -> GameInfo {
    GameInfo { name, family: Family::Amazons, size, variant: Variant::Standard, start }
}

const fn neutron(name: &'static str, size: u8, variant: Variant) -> GameInfo {
    let start = match size {
        5 => "ppppp/5/2N2/5/PPPPP w first",
        _ => "ppppppp/7/7/3N3/7/7/PPPPPPP w first",
    };
    GameInfo { name, family: Family::Neutron, size, variant, start }
}

/// Every game. A `GameName` is an index into this table.
const GAMES: &[GameInfo] = &[
    amazons("amazons", 10, "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w"),
    amazons("amazons-8", 8, "2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w"),
    amazons("amazons-6", 6, "1q2q1/q4q/6/6/Q4Q/1Q2Q1 w"),
    neutron("neutron", 5, Variant::Standard),
    neutron("neutron-7", 7, Variant::Standard),
    neutron("coneutron", 5, Variant::Coneutron),
    neutron("coneutron-7", 7, Variant::Coneutron),
    neutron("neutron-restricted", 5, Variant::Restricted),
    neutron("neutron-restricted-7", 7, Variant::Restricted),
    neutron("neutron-double-restricted", 5, Variant::DoubleRestricted),
    neutron("neutron-double-restricted-7", 7, Variant::DoubleRestricted),
    neutron("bobail", 5, Variant::Bobail),
    neutron("bobail-7", 7, Variant::Bobail),
];

impl GameName {
    /// Amazons on 10x10.
    pub const AMAZONS: GameName = GameName(0);
    /// Amazons on 8x8.
    pub const AMAZONS_8: GameName = GameName(1);
    /// Amazons on 6x6.
    pub const AMAZONS_6: GameName = GameName(2);
    /// Neutron on 5x5.
    pub const NEUTRON: GameName = GameName(3);
    /// Neutron on 7x7.
    pub const NEUTRON_7: GameName = GameName(4);

    /// Every game, Neutron's variants included. It is a slice because the list may grow.
    pub const ALL: &[GameName] = &{
        let mut all = [GameName(0); GAMES.len()];
        let mut index = 0;
        while index < all.len() {
            all[index] = GameName(index as u8);
            index += 1;
        }
        all
    };

    /// The name, in lower case.
    pub const fn as_str(self) -> &'static str {
        GAMES[self.0 as usize].name
    }

    /// Whether this is Amazons or Neutron.
    #[inline]
    pub const fn family(self) -> Family {
        GAMES[self.0 as usize].family
    }

    /// The number of squares along a side of the board.
    #[inline]
    pub const fn size(self) -> u8 {
        GAMES[self.0 as usize].size
    }

    #[inline]
    pub(crate) const fn variant(self) -> Variant {
        GAMES[self.0 as usize].variant
    }

    /// The start position, as text.
    pub(crate) const fn start_text(self) -> &'static str {
        GAMES[self.0 as usize].start
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text names no game. Its message lists the games.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown game {:?}; the games are {}", .0, names())]
pub struct ParseGameNameError(String);

fn names() -> String {
    GAMES.iter().map(|game| game.name).collect::<Vec<_>>().join(", ")
}

impl FromStr for GameName {
    type Err = ParseGameNameError;

    fn from_str(text: &str) -> Result<GameName, ParseGameNameError> {
        let game = Self::ALL.iter().find(|game| game.as_str().eq_ignore_ascii_case(text.trim()));
        game.copied().ok_or_else(|| ParseGameNameError(excerpt(text)))
    }
}
