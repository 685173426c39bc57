//! Keys whose value is a list: names, paths, a command's words or environment variables.

use agon_model::Problem;
use agon_process::shell;
use serde_json::json;

use super::ValueKind;
use crate::{
    key_path::{KeyPath, SpecProblem},
    marked_problem::MarkedProblem,
    toml_value::TomlValue,
};

/// A list of paths, or of other texts. A single one may be given without brackets.
pub struct Paths;

impl ValueKind for Paths {
    type Value = Vec<String>;

    fn read(&self, value: TomlValue) -> Result<Vec<String>, MarkedProblem> {
        value.list().into_iter().map(TomlValue::text).collect()
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": ["string", "array"], "items": { "type": ["string", "number"] } })
    }

    fn write(&self, paths: &Vec<String>) -> toml::Value {
        paths.clone().into()
    }
}

/// A list of values of one kind. A single one may be given without brackets.
pub struct List<K>(pub K);

impl<K: ValueKind> ValueKind for List<K> {
    type Value = Vec<K::Value>;

    fn read(&self, value: TomlValue) -> Result<Self::Value, MarkedProblem> {
        value.list().into_iter().map(|item| self.0.read(item)).collect()
    }

    fn check(&self, items: &Self::Value) -> Result<(), SpecProblem> {
        let check = |(at, item)| self.0.check(item).map_err(|problem| problem.in_item(at));
        items.iter().enumerate().try_for_each(check)
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "anyOf": [{ "type": "array", "items": self.0.schema() }, self.0.schema()] })
    }

    fn write(&self, items: &Self::Value) -> toml::Value {
        Vec::from_iter(items.iter().map(|item| self.0.write(item))).into()
    }
}

/// A program and its arguments: a list of words, or one string that is split as a shell would split
/// it.
pub struct CommandWords;

/// Splits a command into words, as a shell would. On Windows, a backslash escapes nothing.
pub fn split_command(text: &str) -> Result<Vec<String>, Problem> {
    shell::split(text).map_err(|cause| Problem::plain(format!("this command has a {cause}")))
}

impl ValueKind for CommandWords {
    type Value = Vec<String>;

    fn read(&self, value: TomlValue) -> Result<Vec<String>, MarkedProblem> {
        let words = match value.is_list() {
            true => Paths.read(value)?,
            false => split_command(&value.text()?)
                .map_err(|problem| value.mark(problem.or_remedy("write it as a list of words")))?,
        };
        self.check(&words).map(|()| words).map_err(|refused| value.mark(refused.problem))
    }

    fn check(&self, words: &Vec<String>) -> Result<(), SpecProblem> {
        match words.first() {
            Some(program) if !program.is_empty() => Ok(()),
            _ => Err(KeyPath::TOP
                .problem("this command is empty", "write the program and its arguments")),
        }
    }

    fn schema(&self) -> serde_json::Value {
        let mut schema = Paths.schema();
        (schema["minLength"], schema["minItems"]) = (json!(1), json!(1));
        schema
    }

    fn write(&self, words: &Vec<String>) -> toml::Value {
        shell::join(words).into()
    }
}

/// An engine's environment variables, in the order of the file.
pub struct NamedValues;

/// Refuses a name or a value that cannot be sent safely. For example, an engine would read the text
/// after a line break in an option as a separate command.
pub(super) fn check_setting(name: &str, value: &str) -> Result<(), Problem> {
    if name.is_empty() || name.contains(|c: char| c.is_control() || c == '=') {
        return Err(Problem::new("this will not do as a name", "use one line without `=`"));
    }
    if value.contains(['\n', '\r']) {
        return Err(Problem::new("this value has a line end in it", "keep it on one line"));
    }
    Ok(())
}

impl ValueKind for NamedValues {
    type Value = Vec<(String, String)>;

    fn read(&self, value: TomlValue) -> Result<Self::Value, MarkedProblem> {
        let mut settings = Vec::new();
        for (name, value) in value.entries()? {
            let (place, text) = (name.span().start..value.place().end, value.text()?);
            check_setting(name.get_ref(), &text).map_err(|it| MarkedProblem::new(place, it))?;
            settings.push((name.into_inner().to_owned(), text));
        }
        Ok(settings)
    }

    fn check(&self, settings: &Self::Value) -> Result<(), SpecProblem> {
        let checked = settings.iter().try_for_each(|(name, value)| check_setting(name, value));
        checked.map_err(|problem| KeyPath::TOP.blame(problem))
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "object", "additionalProperties": { "type": ["string", "number", "boolean"] } })
    }

    fn write(&self, settings: &Self::Value) -> toml::Value {
        let entries = settings.iter().map(|(name, value)| (name.clone(), value.as_str().into()));
        toml::Value::Table(entries.collect())
    }
}
