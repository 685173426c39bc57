//! Every key of an event file, with its type, its range and its description.
//!
//! A field's doc comment is also its description in the JSON Schema, which editors show. A key that
//! was not given is `None`. Its default is applied elsewhere, for example in `defaults.rs`.

use std::time::Duration;

use agon_engines::Builtin;
use agon_model::{ClockKind, Event, TimeControl};
use agon_rating::{Tiebreak, sprt::Model, tune::Signal};
use agon_rules::GameName;
use agon_tournament::format::{self_play, tune};
use serde_json::json;

use crate::{
    key_path::SpecProblem,
    keywords::{BuiltinOpenings, FormatName, LoggedGames},
    kind::{
        ValueKind,
        build::{Build, BuildSpec},
        keyword::{Boolean, Keyword, Keywords},
        lists::{CommandWords, List, NamedValues, Paths},
        number::{Anchor, Integer, Number},
        options::{OptionSpec, Options},
        text::{MARGIN, NAME, PATH, POSITIVE_DURATION, SIZE, TIME_CONTROL},
    },
    marked_problem::MarkedProblem,
    protocol_choice::ProtocolChoice,
    table::{Nested, given_keys, read_table, table, write_table},
    toml_value::TomlValue,
};

/// The highest allowed value of `concurrency`, the number of games that are played at once.
pub const MOST_CONCURRENCY: usize = 1024;
const MOST_PAIRS: u32 = (Event::MOST_GAMES / 2) as u32;

table! {
    /// An event, as the user describes it.
    pub struct EventSpec {
        /// The name of the event and of its folder. Default: this file's stem.
        name: String = NAME,
        /// The game and its board.
        game: GameName = Keyword("is not a game", GameName::ALL),
        /// Who meets whom. Default: round-robin.
        format: FormatName = Keyword("means nothing here", FormatName::ALL),
        /// How many pairs of games two engines play. In an SPRT or a league, a maximum.
        pairs: u32 = Integer(1..=MOST_PAIRS),
        /// The games of a meeting, in place of pairs. Default where people play: 1.
        games: u32 = Integer(1..=2 * MOST_PAIRS),
        /// The rounds of a Swiss event. Default: log2 of the number of engines.
        rounds: u16 = Integer(1..=250),
        /// In a Swiss, the points for a round that a person is absent from. Default: 0.
        absent_points: f64 = Number(0.0..=1000.0),
        /// A list of ratings, as CSV, by which the entrants are seeded.
        seeds: String = PATH,
        /// A league plays until its error bars are this small, in Elo. Default: 50.
        precision: f64 = Number(1.0..=1000.0),
        /// Enters agon's ladder in a league, which puts its ratings on agon's scale.
        ladder: bool = Boolean,
        /// The games played at once. Default: the cores less one.
        concurrency: usize = Integer(1..=MOST_CONCURRENCY),
        /// Gives each running game cores of its own. Default: false.
        pin: bool = Boolean,
        /// The seed of every random choice. Default: 1.
        seed: u64 = Integer(0..=u64::MAX),
        /// Ends and scores an Amazons game once the sides are separated. Default: true.
        adjudicate: bool = Boolean,
        /// The turn at which a Neutron game is drawn. Default: 200.
        max_turns: u32 = Integer(1..=10_000),
        /// The tie-breaks for engines with equal points, in order.
        tiebreaks: Vec<Tiebreak> = Keywords(Keyword("is not a tie-break", Tiebreak::ALL)),
        /// In the score tie-break, the value of a win without a score. Default: 10.5.
        forfeit_score: f64 = Number(0.0..=1000.0),
        /// In the score tie-break, the most that one game counts for.
        score_cap: f64 = Number(0.0..=1000.0),
        /// Whether the games enter the rating list across events. Default: true.
        rated: bool = Boolean,
        /// One engine's name and its fixed rating.
        anchor: (String, f64) = Anchor,
        /// The games that get a log. Default: forfeits.
        logs: LoggedGames = Keyword("means nothing here", LoggedGames::ALL),
        /// Where games start.
        openings: OpeningsSpec = Nested::new(),
        /// The hypotheses of an SPRT, or of the test that ends a tuning run.
        sprt: SprtSpec = Nested::new(),
        /// What a tuning run tunes, and how.
        tune: TuneSpec = Nested::new(),
        /// The names of the people who play.
        players: Vec<String> = List(NAME),
        /// People with keys of their own. A table may also name one of the players above.
        player: Vec<PlayerSpec> = List(Nested::new()),
        /// The engines. One entry with `each` stands for several.
        engine: Vec<EngineSpec> = Engines,
        ..limits: LimitsSpec
    }
}

table! {
    /// The limits on engines. They are set for the whole event, and one engine may override them.
    pub struct LimitsSpec {
        /// The time control: 10+0.1, 5m+2s, 1/move, 5000 nodes or depth 3.
        time: TimeControl = TIME_CONTROL,
        /// How late a move may be without losing the game. Default: 50ms.
        margin: Duration = MARGIN,
        /// Whether wall time or cpu time is charged. Default: wall.
        clock: ClockKind = Keyword("means nothing here", ClockKind::ALL),
        /// The most wall time for one move under a node, depth or cpu limit.
        wall_limit: Duration = POSITIVE_DURATION,
        /// The time to start and get ready, off the clock. Default: 30s.
        startup: Duration = POSITIVE_DURATION,
        /// Gives an engine a new process for each game. Default: false.
        restart: bool = Boolean,
        /// The most resident memory of an engine's processes, such as 512MiB.
        memory: u64 = SIZE,
        /// The most processes and threads of an engine. Default with the sandbox: 256.
        processes: u64 = Integer(1..=1_000_000),
        /// The most that a sandboxed engine may write. Default: 256MiB.
        disk: u64 = SIZE,
        /// Keeps an engine from the network, and from files that are not its own. Default: false.
        sandbox: bool = Boolean,
        /// More folders that a sandboxed engine may read.
        read: Vec<String> = Paths,
    }
}

table! {
    /// The `[openings]` table.
    pub struct OpeningsSpec {
        /// The random turns that start a game. Default: 2.
        random_turns: u32 = Integer(0..=1000),
        /// A book, with a position or moves on each line.
        file: String = PATH,
        /// The openings that come with agon. In Neutron, fair ones have no quick forced win.
        builtin: BuiltinOpenings = Keyword("is not a built-in book", BuiltinOpenings::ALL),
    }
}

table! {
    /// The `[sprt]` table.
    pub struct SprtSpec {
        /// The candidate's gain under H0. Default: 0.
        elo0: f64 = Number(-200.0..=200.0),
        /// The candidate's gain under H1. Default: 10.
        elo1: f64 = Number(-200.0..=200.0),
        /// The chance of accepting H1 when H0 holds. Default: 0.05.
        alpha: f64 = Number(0.0..=0.5),
        /// The chance of accepting H0 when H1 holds. Default: 0.05.
        beta: f64 = Number(0.0..=0.5),
        /// How the gain is measured. Default: normalized.
        model: Model = Keyword("is not a model", Model::ALL),
    }
}

table! {
    /// The `[tune]` table.
    pub struct TuneSpec {
        /// The options to tune, each as NAME, as NAME=MIN..MAX, or as a line of OpenBench's.
        params: Vec<String> = Paths,
        /// A file with one of those on each line.
        file: String = PATH,
        /// What is learnt from. Default: margin in Amazons, and result in Neutron.
        signal: Signal = Keyword("is not a signal", Signal::ALL),
        /// Whether the tuned values are tested against the starting ones. Default: true.
        confirm: bool = Boolean,
    }
}

table! {
    /// One `[[player]]` table.
    pub struct PlayerSpec {
        /// The person's name in the results.
        name: String = NAME,
        /// The name that they had so far, if it was misspelt.
        formerly: String = NAME,
        /// The rating by which they are seeded.
        rating: f64 = Number(-1e5..=1e5),
        /// The rounds that they miss.
        absent: Vec<u16> = List(Integer(1..=1000)),
        /// They play no more. The games that they have played stand.
        withdrawn: bool = Boolean,
    }
}

table! {
    /// One `[[engine]]` table.
    pub struct EngineSpec {
        /// The engine's name in the results.
        name: String = NAME,
        /// The engine's version. The engine is rated as name@version.
        version: String = NAME,
        /// One of agon's own engines.
        builtin: Builtin = Keyword("is not a built-in engine", Builtin::ALL),
        /// The percentage of its turns on which a built-in engine moves at random.
        random_moves: u8 = Integer(0..=100),
        /// A version that a league has kept, such as results/league/ann@3.
        kept: String = PATH,
        /// The program and its arguments. No shell is run.
        command: Vec<String> = CommandWords,
        /// A pattern of folders, each an engine. With `build`, source files and archives count too.
        each: String = PATH,
        /// How a hand-in is built: auto, or a line for the shell.
        build: BuildSpec = Build,
        /// The file of a hand-in that is its program. Default: agon chooses.
        main: String = PATH,
        /// The course's files and folders, which are added to each hand-in before it is built.
        provided: Vec<String> = Paths,
        /// The longest that a build may take. Default: 5m.
        build_time: Duration = POSITIVE_DURATION,
        /// The protocol that the engine speaks, or auto to find it out. Default: ugi.
        protocol: ProtocolChoice = Keyword("is not a protocol", ProtocolChoice::ALL),
        /// The files that decide how the engine plays. Default: any named in its arguments.
        files: Vec<String> = Paths,
        /// The options to send, in this order. A list makes an engine of each value.
        options: Vec<OptionSpec> = Options,
        /// The folder that the engine runs in. Default: the event file's.
        dir: String = PATH,
        /// Extra environment variables for the engine.
        env: Vec<(String, String)> = NamedValues,
        /// In a gauntlet, a hero meets every engine that is not a hero.
        hero: bool = Boolean,
        /// The engine plays no more, and its games are not counted.
        withdrawn: bool = Boolean,
        ..limits: LimitsSpec
    }
}

impl EventSpec {
    /// Refuses a value outside its key's range. Reading a file makes the same checks, so this
    /// matters only for a spec that was built in code, as from flags.
    pub fn check(&self) -> Result<(), SpecProblem> {
        Nested::new().check(self)
    }

    /// Whether each build of an entry is a version of its own, which plays from a copy.
    pub fn keeps_versions(&self) -> bool {
        self.format == Some(FormatName::League)
    }

    /// Whether any people play.
    pub fn has_people(&self) -> bool {
        self.players.iter().flatten().count() + self.player.iter().flatten().count() > 0
    }

    /// The limits at the top, and those of each engine.
    pub fn all_limits(&self) -> impl Iterator<Item = &LimitsSpec> + Clone {
        self.engine.iter().flatten().map(|table| &table.limits).chain([&self.limits])
    }

    /// Whether any engine may have a sandbox.
    pub fn has_sandbox(&self) -> bool {
        self.all_limits().any(|limits| limits.sandbox == Some(true))
    }

    /// Whether Neutron is played from fair openings if the spec names none. The formats that came
    /// before those openings keep their default, since an event that was begun must.
    pub fn prefers_fair_openings(&self) -> bool {
        self.keeps_versions() || self.roles_of_one_entry().is_some()
    }

    /// If the event has one entry that plays itself, the names under which it plays.
    pub fn roles_of_one_entry(&self) -> Option<&'static [&'static str]> {
        match self.format? {
            FormatName::Tune => Some(tune::ROLES),
            FormatName::SelfPlay => Some(self_play::ROLES),
            _ => None,
        }
    }

    /// Whether the event tunes options.
    pub fn is_tuning(&self) -> bool {
        self.format == Some(FormatName::Tune)
    }

    /// Writes this spec as the text of an event file.
    pub fn to_toml(&self) -> String {
        write_table(self).to_string()
    }

    /// The JSON Schema with which an editor completes and checks an event file.
    pub fn schema() -> String {
        let mut schema = Nested::<Self>::new().schema();
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["title"] = json!("An agon event");
        schema["required"] = json!(["game"]);
        schema["anyOf"] =
            ["engine", "players", "player"].map(|key| json!({ "required": [key] })).into();
        format!("{schema:#}")
    }
}

impl EngineSpec {
    /// The keys that give an engine's name and its role in the event. All other keys say how the
    /// engine is run.
    pub const IDENTITY_KEYS: [&str; 4] = ["name", "withdrawn", "hero", "version"];

    /// The keys that have a value.
    pub fn given_keys(&self) -> Vec<&'static str> {
        given_keys(self)
    }
}

/// The list of `[[engine]]` tables.
struct Engines;

impl ValueKind for Engines {
    type Value = Vec<EngineSpec>;

    fn read(&self, value: TomlValue) -> Result<Self::Value, MarkedProblem> {
        value.list().into_iter().map(read_engine).collect()
    }

    fn check(&self, engines: &Self::Value) -> Result<(), SpecProblem> {
        List(Nested::new()).check(engines)
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "array", "items": Nested::<EngineSpec>::new().schema() })
    }

    fn write(&self, engines: &Self::Value) -> toml::Value {
        List(Nested::new()).write(engines)
    }
}

fn read_engine(value: TomlValue) -> Result<EngineSpec, MarkedProblem> {
    let (mut engine, mut problems) = read_table::<EngineSpec>(value)?;
    // A withdrawn engine is never run, so a mistake in how to run it does not matter.
    if engine.withdrawn == Some(true) {
        problems.retain(|(key, _)| *key == "each" || EngineSpec::IDENTITY_KEYS.contains(key));
    }
    if let Some((_, problem)) = problems.into_iter().next() {
        return Err(problem);
    }
    // A built-in engine without a `name` is named by its `builtin` value, in the letter case that
    // the user typed.
    if engine.name.is_none() && engine.each.is_none() {
        engine.name = value.get("builtin").map(|typed| NAME.read(typed)).transpose()?;
    }
    Ok(engine)
}
