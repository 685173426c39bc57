//! Every key of an event file: what the reader accepts, and what the schema tells an editor.

use agon_engines::Builtin;
use agon_protocol::Protocol;
use agon_rating::{Tiebreak, sprt::Model};
use agon_rules::GameName;

pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub about: &'static str,
}

pub enum Kind {
    Text,
    /// Text, or a bare number such as `time = 5`.
    TextOrNumber,
    Integer,
    Number,
    Boolean,
    Word(fn() -> Vec<String>),
    Words(fn() -> Vec<String>),
    /// A list of texts, or one alone.
    Texts,
    /// A table whose keys are the user's own.
    Pairs,
    Table(&'static [Key]),
    Tables(&'static [Key]),
}

const fn key(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key { name, kind, about }
}

fn words<T: ToString>(all: &[T]) -> Vec<String> {
    all.iter().map(T::to_string).collect()
}

pub const FORMATS: [&str; 5] = ["round-robin", "gauntlet", "swiss", "knockout", "sprt"];
pub const CLOCKS: [&str; 2] = ["wall", "cpu"];
pub const LOGS: [&str; 2] = ["forfeits", "all"];

// These may be set for the whole event, and again for one engine.
const TIME: Key = key(
    "time",
    Kind::TextOrNumber,
    "The time control: 10+0.1, 5m+2s, 1/move, 5000 nodes or depth 3.",
);
const MARGIN: Key =
    key("margin", Kind::TextOrNumber, "The lateness that is forgiven. Default: 50ms.");
const CLOCK: Key =
    key("clock", Kind::Word(|| words(&CLOCKS)), "The time that is charged. Default: wall.");
const WALL_LIMIT: Key =
    key("wall_limit", Kind::TextOrNumber, "The longest move under a node, depth or cpu limit.");
const STARTUP: Key = key(
    "startup",
    Kind::TextOrNumber,
    "The time to start and get ready, off the clock. Default: 30s.",
);
const MEMORY: Key =
    key("memory", Kind::Text, "The most resident memory of an engine's processes, such as 512MiB.");
const SANDBOX: Key =
    key("sandbox", Kind::Boolean, "Confines an engine with Landlock. Default: false.");
const READ: Key = key("read", Kind::Texts, "More folders that a sandboxed engine may read.");

pub const EVENT: &[Key] = &[
    key(
        "name",
        Kind::TextOrNumber,
        "The event's name, and its folder's. Default: the file's stem.",
    ),
    key("game", Kind::Word(|| words(GameName::ALL)), "The game and its board."),
    key("format", Kind::Word(|| words(&FORMATS)), "Who meets whom. Default: round-robin."),
    key("pairs", Kind::Integer, "The pairs of games that a pairing plays; in an SPRT, the cap."),
    key("rounds", Kind::Integer, "The rounds of a Swiss event. Default: log2 of the engines."),
    TIME,
    MARGIN,
    CLOCK,
    WALL_LIMIT,
    STARTUP,
    MEMORY,
    SANDBOX,
    READ,
    key("concurrency", Kind::Integer, "The games played at once. Default: the cores less one."),
    key("pin", Kind::Boolean, "Gives each running game cores of its own. Default: false."),
    key("seed", Kind::Integer, "The root of every random choice. Default: 1."),
    key("adjudicate", Kind::Boolean, "Stops and counts a separated Amazons game. Default: true."),
    key("max_turns", Kind::Integer, "The turn at which a Neutron game is drawn. Default: 200."),
    key(
        "tiebreaks",
        Kind::Words(|| words(Tiebreak::ALL)),
        "What separates equal points, in order.",
    ),
    key("forfeit_score", Kind::Number, "The margin of a game that has no score. Default: 10.5."),
    key("score_cap", Kind::Number, "The most that one game's margin counts for in the tie-break."),
    key("rated", Kind::Boolean, "Whether the games enter the list across events. Default: true."),
    key("anchor", Kind::Pairs, "One engine's name and its fixed rating."),
    key("logs", Kind::Word(|| words(&LOGS)), "The games that get a log. Default: forfeits."),
    key("openings", Kind::Table(OPENINGS), "Where games start."),
    key("sprt", Kind::Table(SPRT), "The hypotheses of an SPRT."),
    key("engine", Kind::Tables(ENGINE), "An engine, or with `each` a folder of them."),
];

pub const OPENINGS: &[Key] = &[
    key("random_turns", Kind::Integer, "The random turns that start a game. Default: 2."),
    key("file", Kind::Text, "A book, with a position or moves on each line."),
];

pub const SPRT: &[Key] = &[
    key("elo0", Kind::Number, "The candidate's gain under H0. Default: 0."),
    key("elo1", Kind::Number, "The candidate's gain under H1. Default: 10."),
    key("alpha", Kind::Number, "The chance of accepting H1 when H0 holds. Default: 0.05."),
    key("beta", Kind::Number, "The chance of accepting H0 when H1 holds. Default: 0.05."),
    key("model", Kind::Word(|| words(Model::ALL)), "What is tested. Default: normalized."),
];

pub const ENGINE: &[Key] = &[
    key("name", Kind::TextOrNumber, "The engine's name in every table."),
    key("builtin", Kind::Word(|| words(Builtin::ALL)), "One of agon's own engines."),
    key("command", Kind::Texts, "The program and its arguments. No shell is run."),
    key("each", Kind::Text, "A pattern of folders, each of which holds an engine."),
    key(
        "protocol",
        Kind::Word(|| words(Protocol::ALL)),
        "The dialect that it speaks. Default: ugi.",
    ),
    key("version", Kind::TextOrNumber, "Rates it as name@version."),
    key("files", Kind::Texts, "What makes it what it is. Default: the arguments that name a file."),
    key("options", Kind::Pairs, "The options that it is given."),
    key("dir", Kind::Text, "The folder that it runs in. Default: the event file's."),
    key("env", Kind::Pairs, "What is added to its environment."),
    key("hero", Kind::Boolean, "In a gauntlet, it meets all that are no heroes."),
    key("withdrawn", Kind::Boolean, "It plays no more, and its games count in no table."),
    TIME,
    MARGIN,
    CLOCK,
    WALL_LIMIT,
    STARTUP,
    MEMORY,
    SANDBOX,
    READ,
];
