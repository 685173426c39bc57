use std::{fmt, str::FromStr};

use super::{Dialect, uci::Uci, ugi::Ugi};
use crate::Setup;

/// The name of a dialect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// The Universal Game Interface.
    #[default]
    Ugi,
    /// The Universal Chess Interface, as Amazons engines speak it.
    Uci,
}

impl Protocol {
    /// Every dialect.
    pub const ALL: &[Self] = &[Self::Ugi, Self::Uci];

    /// Its word in an event file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::Uci => "uci",
        }
    }

    /// A new state machine for one engine.
    pub fn dialect(self, setup: &Setup) -> Box<dyn Dialect> {
        match self {
            Self::Ugi => Box::new(Ugi::new(setup)),
            Self::Uci => Box::new(Uci::new(setup)),
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.trim().to_lowercase().replace([' ', '_'], "-");
        Self::ALL.iter().copied().find(|protocol| protocol.name() == word).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|protocol| protocol.name()).collect();
            format!("`{text}` is not a protocol; agon speaks {}", names.join(", "))
        })
    }
}
