//! Reads an event file into an [`EventSpec`], and shows a problem at its place in the file.

use std::path::{Path, PathBuf};

use agon_model::FileError;
use agon_process::{real_path, stored_name};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{
    key_path::{KeyPath, SpecProblem, Step},
    kind::ValueKind,
    marked_problem::MarkedProblem,
    misplaced_keys::with_misplaced_key_hint,
    pasted_text::without_web_page_marks,
    spec::EventSpec,
    syntax_hints::syntax_problem,
    table::Nested,
    toml_value::TomlValue,
};

const MAX_FILE_MIB: u64 = 8;

/// An event file that has been read.
#[derive(Debug)]
pub struct EventFile {
    /// What the file says.
    pub spec: EventSpec,
    /// The folder that holds the file. Relative paths in the file are relative to this folder.
    pub folder: PathBuf,
    /// What the user should know about how the file was read, such as its encoding.
    pub warnings: Vec<String>,
    path: PathBuf,
    text: String,
}

/// Why an event file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    /// The event file, or an opening book that it names, could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// Something in the file is wrong.
    #[error("{}", problem.render(path, text))]
    Content {
        /// The event file.
        path: PathBuf,
        /// The text of the event file.
        text: String,
        /// What is wrong, and where.
        problem: Box<MarkedProblem>,
    },
}

impl EventFile {
    /// Reads the event file at `path`.
    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        let mut warnings = Vec::new();
        let text = agon_interchange::text::read(path, MAX_FILE_MIB, &mut warnings)?;
        Ok(Self { warnings, ..Self::parse(&text, path)? })
    }

    /// Reads `text` as if it were the file at `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self, ConfigError> {
        let text = without_web_page_marks(text);
        let read = parse_toml(&text).and_then(|top| Nested::new().read(TomlValue(&top)));
        let mut spec: EventSpec = read.map_err(|problem| {
            let problem = Box::new(with_misplaced_key_hint(problem));
            ConfigError::Content { path: path.into(), text: text.clone(), problem }
        })?;
        // Where `CUP.toml` opens `cup.toml`, both must name one event.
        let stored = stored_name(path).map_or(path.into(), PathBuf::from);
        let stem = stored.file_stem().unwrap_or_default();
        spec.name.get_or_insert_with(|| stem.to_string_lossy().into());

        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let folder = real_path(folder).map_err(FileError::reading(folder))?;
        Ok(Self { spec, folder, warnings: Vec::new(), path: path.into(), text })
    }

    /// Turns a problem with the spec into an error that quotes the lines of this file that caused
    /// it.
    pub fn locate(&self, SpecProblem { key, problem, related }: SpecProblem) -> ConfigError {
        let top = parse_toml(&self.text).ok();
        let place = |key| top.as_ref().map_or(0..0, |top| find(TomlValue(top), key).place());
        let mut marked = MarkedProblem::new(place(&key), problem);
        if let Some((key, label)) = &related {
            marked = marked.and(place(key), label);
        }
        let (path, text) = (self.path.clone(), self.text.clone());
        ConfigError::Content { path, text, problem: marked.into() }
    }
}

fn parse_toml(text: &str) -> Result<Spanned<DeValue<'_>>, MarkedProblem> {
    let top = DeTable::parse(text).map_err(|error| syntax_problem(&error, text))?;
    Ok(Spanned::new(0..0, DeValue::Table(top.into_inner())))
}

/// Returns the value at `path`. If the file has no such value, returns the last value that was
/// found along `path`, usually a table.
fn find<'a>(mut value: TomlValue<'a>, path: &KeyPath) -> TomlValue<'a> {
    for step in &path.0 {
        let inner = match *step {
            // A built-in engine without a `name` key is named by its `builtin` key.
            Step::Key("name") => value.get("name").or(value.get("builtin")),
            Step::Key(key) => value.get(key),
            Step::Item(index) => value.list().get(index).copied(),
        };
        let Some(inner) = inner else { break };
        value = inner;
    }
    value
}
