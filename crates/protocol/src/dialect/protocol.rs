use std::{fmt, str::FromStr};

use super::{
    Abilities, Dialect,
    botzone::{self, Botzone, Form},
    cs61b::{self, Cs61b},
    gtp::{self, Gtp},
    sau::{self, Sau},
    uci::Uci,
    ugi::Ugi,
};
use crate::Setup;

/// The name of a dialect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// The Universal Game Interface.
    #[default]
    Ugi,
    /// The Universal Chess Interface, as Amazons engines speak it.
    Uci,
    /// Botzone's simple form.
    Botzone,
    /// Botzone's JSON form.
    BotzoneJson,
    /// The text interface of Berkeley's CS61B project.
    Cs61b,
    /// The SAU Game Platform of China's university championship.
    Sau,
    /// The Go Text Protocol, as the Amazons forks of KataGo speak it.
    Gtp,
}

impl Protocol {
    /// Every dialect.
    pub const ALL: &[Self] = &[
        Self::Ugi,
        Self::Uci,
        Self::Botzone,
        Self::BotzoneJson,
        Self::Cs61b,
        Self::Sau,
        Self::Gtp,
    ];

    /// Its word in an event file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::Uci => "uci",
            Self::Botzone => "botzone",
            Self::BotzoneJson => "botzone-json",
            Self::Cs61b => "cs61b",
            Self::Sau => "sau",
            Self::Gtp => "gtp",
        }
    }

    /// What it can get across.
    pub fn abilities(self) -> Abilities {
        match self {
            Self::Ugi | Self::Uci => Abilities::FULL,
            Self::Botzone | Self::BotzoneJson => botzone::ABILITIES,
            Self::Cs61b => cs61b::ABILITIES,
            Self::Sau => sau::ABILITIES,
            Self::Gtp => gtp::ABILITIES,
        }
    }

    /// A new state machine for one engine.
    pub fn dialect(self, setup: &Setup) -> Box<dyn Dialect> {
        match self {
            Self::Ugi => Box::new(Ugi::new(setup)),
            Self::Uci => Box::new(Uci::new(setup)),
            Self::Botzone => Box::new(Botzone::new(Form::Simple)),
            Self::BotzoneJson => Box::new(Botzone::new(Form::Json)),
            Self::Cs61b => Box::new(Cs61b::default()),
            Self::Sau => Box::new(Sau::default()),
            Self::Gtp => Box::new(Gtp::new(setup.game)),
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
