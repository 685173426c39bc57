//! The kinds of value that a key can have.

pub mod build;
pub mod keyword;
pub mod lists;
pub mod number;
pub mod options;
pub mod text;

use crate::{key_path::SpecProblem, marked_problem::MarkedProblem, toml_value::TomlValue};

/// How the value of a key is read, checked, described and written.
pub trait ValueKind {
    /// The type of the key's field.
    type Value;

    /// Reads the value from an event file, and refuses it if it is malformed or out of range.
    fn read(&self, value: TomlValue) -> Result<Self::Value, MarkedProblem>;

    /// Refuses a value that is out of range. This is for values that did not pass through
    /// [`ValueKind::read`], such as those from flags.
    fn check(&self, _value: &Self::Value) -> Result<(), SpecProblem> {
        Ok(())
    }

    /// The JSON Schema of the value.
    fn schema(&self) -> serde_json::Value;

    /// Converts the value to TOML, in a form that [`ValueKind::read`] accepts.
    fn write(&self, value: &Self::Value) -> toml::Value;
}
