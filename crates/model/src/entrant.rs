//! The entrants of an event, and the builds that they play with.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    digest::digest,
    league_version::{LeagueVersion, VersionStatus},
    person::Person,
    time_control::Timing,
};

/// One engine or person in an event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name, which is unique in the event.
    pub name: String,
    /// Tells this build apart from other builds of the same name in rating lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Whether the engine is a hero. In a gauntlet, each hero meets every engine that is not a
    /// hero.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hero: bool,
    /// Whether its games are kept out of every table.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
    /// The program that plays, and its limits. It is `None` for a person, and in imported games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<Build>,
    /// In a league, each version of a player is an entrant, with a name such as `ann@2`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub league: Option<Box<LeagueVersion>>,
    /// Set if the entrant is a person in an event that agon pairs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub person: Option<Person>,
    /// The rating by which it is seeded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
}

impl Entrant {
    /// The name of the player that this entrant is, or is a version of.
    pub fn player(&self) -> &str {
        self.league.as_ref().map_or(&self.name, |version| &version.player)
    }

    /// Whether this is what its player's entry has now. Outside a league, every entrant is.
    pub fn is_current(&self) -> bool {
        self.league.as_ref().is_none_or(|version| version.status == VersionStatus::Current)
    }

    /// Whether it plays no more.
    pub fn has_left(&self) -> bool {
        self.withdrawn || self.person.as_ref().is_some_and(|person| person.withdrawn_from.is_some())
    }

    /// Whether it has said that it misses `round`.
    pub fn is_absent(&self, round: u16) -> bool {
        self.person.as_ref().is_some_and(|person| person.absent.contains(&round))
    }

    /// Whether it can play a game of `round`.
    pub fn attends(&self, round: u16) -> bool {
        let from = self.person.as_ref().and_then(|person| person.withdrawn_from);
        !self.withdrawn && from.is_none_or(|from| round < from) && !self.is_absent(round)
    }

    /// The engine's name in rating lists, which includes any version: `mine@1.4`.
    pub fn rated_name(&self) -> String {
        match &self.version {
            Some(version) => format!("{}@{version}", self.player()),
            None => self.name.clone(),
        }
    }
}

/// Everything that decides how an engine plays. Two games of an engine are comparable only if it
/// had the same build in both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// Identifies the build. It is a digest of `files`, except that a built-in engine uses its name
    /// and version.
    pub fingerprint: String,
    /// The program, and the other files that decide how it plays.
    pub files: Vec<FileDigest>,
    /// The program's command-line arguments, with paths made relative.
    pub arguments: Vec<String>,
    /// The name of the dialect that the engine speaks.
    pub protocol: String,
    /// The options that agon sends to the engine.
    pub options: BTreeMap<String, String>,
    /// The engine's environment variables. The values may be secrets, so only their digests are
    /// kept.
    pub env: BTreeMap<String, String>,
    /// The engine's limit on resident memory, in bytes.
    pub memory: Option<u64>,
    /// The engine's limits on time.
    #[serde(flatten)]
    pub timing: Timing,
}

impl Build {
    /// A digest that is equal for two builds exactly if they play under the same conditions. The
    /// names of their files do not affect it, so a copy of a build is the same build.
    pub fn identity(&self) -> String {
        let by_contents = |argument: &String| {
            let (flag, name) = split_flag(argument);
            let file = self.files.iter().find(|file| file.file == name);
            file.map_or(argument.clone(), |file| format!("{flag}{}", file.sha256))
        };
        let Self { fingerprint, protocol, options, env, memory, timing, .. } = self;
        let [options, env] =
            [options, env].map(|map| digest(map.iter().flat_map(|(key, value)| [key, value])));
        let arguments = digest(self.arguments.iter().map(by_contents));
        digest([
            fingerprint,
            &arguments,
            protocol,
            &options,
            &env,
            &format!("{memory:?} {timing:?}"),
        ])
    }

    /// Whether it is one of agon's own engines, whose fingerprint is its name and version.
    pub fn is_builtin(&self) -> bool {
        self.fingerprint.contains('/')
    }

    /// The program's name and its arguments, or the name of a built-in engine.
    pub fn command(&self) -> String {
        let builtin = self.fingerprint.split('/').next().unwrap_or_default();
        let program = self.files.first().map_or(builtin, |program| &program.file);
        self.arguments.iter().fold(program.into(), |command, argument| command + " " + argument)
    }
}

/// Splits an argument such as `--net=big.bin` into the prefix `--net=` and the value `big.bin`. An
/// argument without `=` has an empty prefix.
pub fn split_flag(argument: &str) -> (&str, &str) {
    argument.split_at(argument.find('=').map_or(0, |at| at + 1))
}

/// One file of an engine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileDigest {
    /// The file's path from the engine's folder, or only the file's name if it lies outside that
    /// folder.
    pub file: String,
    /// The SHA-256 of its contents.
    pub sha256: String,
}
