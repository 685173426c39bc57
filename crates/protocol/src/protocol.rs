//! The list of dialects, by the names that event files use.

use std::{
    fmt,
    io::{self, Write},
    str::FromStr,
};

use agon_model::{
    Problem,
    keyword::{find_keyword, list_keywords},
};

use crate::{
    abilities::Abilities,
    dialect::{
        botzone::{self, engine_side::BotzoneEngine, notation::Form, referee_side::Botzone},
        cs61b::{self, engine_side::Cs61bEngine, referee_side::Cs61b},
        gtp::{self, engine_side::GtpEngine, referee_side::Gtp},
        json::{self, engine_side::JsonEngine, referee_side::Json},
        sau::{self, engine_side::SauEngine, referee_side::Sau},
        uci::referee_side::Uci,
        ugi::{self, engine_side::UgiEngine, referee_side::Ugi},
    },
    engine_side::answer_lines,
    engine_streams::{EngineInput, EngineStreams},
    player::Player,
    referee_side::RefereeSide,
    setup::Setup,
};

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
    /// A line of JSON with the board and the legal moves.
    Json,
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
        Self::Json,
    ];

    /// The dialect's name, as it is written for `protocol` in an event file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::Uci => "uci",
            Self::Botzone => "botzone",
            Self::BotzoneJson => "botzone-json",
            Self::Cs61b => "cs61b",
            Self::Sau => "sau",
            Self::Gtp => "gtp",
            Self::Json => "json",
        }
    }

    /// What the dialect can tell an engine.
    pub fn abilities(self) -> Abilities {
        match self {
            Self::Ugi | Self::Uci => Abilities::FULL,
            Self::Botzone | Self::BotzoneJson => botzone::referee_side::ABILITIES,
            Self::Cs61b => cs61b::referee_side::ABILITIES,
            Self::Sau => sau::referee_side::ABILITIES,
            Self::Gtp => gtp::referee_side::ABILITIES,
            Self::Json => json::referee_side::ABILITIES,
        }
    }

    /// The referee's side of the dialect, for one engine.
    pub fn referee_side(self, setup: &Setup) -> Box<dyn RefereeSide> {
        match self {
            Self::Ugi => Box::new(Ugi::new(setup)),
            Self::Uci => Box::new(Uci::new(setup)),
            Self::Botzone => Box::new(Botzone::new(Form::Simple, setup)),
            Self::BotzoneJson => Box::new(Botzone::new(Form::Json, setup)),
            Self::Cs61b => Box::new(Cs61b::default()),
            Self::Sau => Box::new(Sau::default()),
            Self::Gtp => Box::new(Gtp::new(setup.game)),
            Self::Json => Box::new(Json::new(setup.game)),
        }
    }
}

/// Runs `player` as an engine that speaks `protocol` and calls itself `name`. Returns when the
/// engine is told to quit, or `input` ends.
///
/// # Errors
/// If reading or writing fails, or a line is longer than 16 MiB.
pub fn run_engine(
    protocol: Protocol,
    player: &mut dyn Player,
    name: &str,
    mut input: impl EngineInput,
    mut output: impl Write,
) -> io::Result<()> {
    let streams = &mut EngineStreams::new(&mut input, &mut output);
    match protocol {
        Protocol::Ugi | Protocol::Uci => {
            let engine = UgiEngine::new(protocol.name(), name, player.options());
            ugi::engine_loop::run(engine, player, streams)
        }
        Protocol::Botzone => answer_lines(BotzoneEngine::new(Form::Simple, player), streams),
        Protocol::BotzoneJson => answer_lines(BotzoneEngine::new(Form::Json, player), streams),
        Protocol::Cs61b => answer_lines(Cs61bEngine::new(player), streams),
        Protocol::Sau => answer_lines(SauEngine::new(player, name), streams),
        Protocol::Gtp => answer_lines(GtpEngine::new(player, name), streams),
        Protocol::Json => answer_lines(JsonEngine(player), streams),
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Protocol {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        find_keyword(text, Self::ALL).ok_or_else(|| {
            let remedy = format!("agon speaks {}", list_keywords(Self::ALL));
            Problem::new(format!("`{text}` is not a protocol"), remedy)
        })
    }
}
