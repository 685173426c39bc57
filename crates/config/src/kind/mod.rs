//! The kinds of value that a key can have.

pub mod keyword;
pub mod lists;
pub mod number;
pub mod text;

use crate::{key_path::SpecProblem, marked_problem::MarkedProblem, toml_value::TomlValue};

/// How the value of a key is read, checked, described and written.
pub trait Kind {
    /// The type of the key's field.
    type Value;

    /// Reads the value as a person may have typed it, and refuses one that is out of range.
    fn read(&self, value: TomlValue) -> Result<Self::Value, MarkedProblem>;

    /// Refuses a value that code has set, if it is out of range.
    fn check(&self, _value: &Self::Value) -> Result<(), SpecProblem> {
        Ok(())
    }

    /// The JSON Schema of the value.
    fn schema(&self) -> serde_json::Value;

    /// The value in a form that [`Kind::read`] reads back.
    fn write(&self, value: &Self::Value) -> toml::Value;
}
