//! The value of the key `build`.

use agon_model::keyword::is_keyword;
use agon_process::shell;

use super::{ValueKind, lists::CommandWords};
use crate::{marked_problem::MarkedProblem, toml_value::TomlValue};

/// How an engine's program is made from its files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BuildSpec {
    /// agon works it out from the files.
    Auto,
    /// A line for the shell.
    Command(String),
}

/// `auto`, a line for the shell, or a list of words.
pub struct Build;

impl ValueKind for Build {
    type Value = BuildSpec;

    fn read(&self, value: TomlValue) -> Result<BuildSpec, MarkedProblem> {
        Ok(match &CommandWords.read(value)?[..] {
            [word] if is_keyword(word, "auto") => BuildSpec::Auto,
            words if value.is_list() => BuildSpec::Command(shell::join(words)),
            _ => BuildSpec::Command(value.text()?),
        })
    }

    fn schema(&self) -> serde_json::Value {
        CommandWords.schema()
    }

    fn write(&self, build: &BuildSpec) -> toml::Value {
        match build {
            BuildSpec::Auto => "auto".into(),
            BuildSpec::Command(line) => line.as_str().into(),
        }
    }
}
