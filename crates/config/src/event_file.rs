//! Reads an event file into an [`EventSpec`], and shows a problem at its place in the file.

use crate::kind::Kind;
use std::path::{Path, PathBuf};

use agon_model::{FileError, keyword::find_keyword};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{
    key_path::{KeyPath, SpecProblem, Step},
    marked_problem::MarkedProblem,
    spec::{EngineSpec, EventSpec, OpeningsSpec, SprtSpec},
    syntax_hints::syntax_problem,
    table::{Nested, all_keys},
    toml_value::TomlValue,
};

const LARGEST_MIB: u64 = 8;

/// An event file that has been read.
#[derive(Debug)]
pub struct EventFile {
    /// What the file says.
    pub spec: EventSpec,
    /// The folder that the file's paths start at.
    pub folder: PathBuf,
    path: PathBuf,
    text: String,
}

/// Why an event file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    /// The file, or a book that it names, could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// Something in the file is wrong.
    #[error("{}", problem.render(path, text))]
    Content {
        /// The event file.
        path: PathBuf,
        /// Its text.
        text: String,
        /// What is wrong, and where.
        problem: Box<MarkedProblem>,
    },
}

impl EventFile {
    /// Reads the event file at `path`.
    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        Self::parse(&agon_interchange::text::read(path, LARGEST_MIB)?, path)
    }

    /// Reads `text` as if it were the file at `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self, ConfigError> {
        let text = without_web_page_marks(text);
        let read = parse_toml(&text).and_then(|top| Nested::new().read(TomlValue(&top)));
        let mut spec: EventSpec = read.map_err(|problem| {
            let problem = Box::new(with_misplaced_key_hint(problem));
            ConfigError::Content { path: path.into(), text: text.clone(), problem }
        })?;
        let stem = path.file_stem().unwrap_or_default();
        spec.name.get_or_insert_with(|| stem.to_string_lossy().into());

        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let folder = folder.canonicalize().map_err(FileError::reading(folder))?;
        Ok(Self { spec, folder, path: path.into(), text })
    }

    /// Shows a problem with the spec at the place in this file where the value stands.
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

/// The value at `path`. If the file leaves that key out, it is the table that would hold the key.
fn find<'a>(mut value: TomlValue<'a>, path: &KeyPath) -> TomlValue<'a> {
    for step in &path.0 {
        let inner = match *step {
            // A built-in engine without a name gets one from `builtin`.
            Step::Key("name") => value.get("name").or(value.get("builtin")),
            Step::Key(key) => value.get(key),
            Step::Item(index) => value.list().get(index).copied(),
        };
        let Some(inner) = inner else { break };
        value = inner;
    }
    value
}

/// If an unknown key belongs in another table, says where to move it.
fn with_misplaced_key_hint(mut marked: MarkedProblem) -> MarkedProblem {
    let tables = [
        (
            all_keys::<EventSpec>(),
            "it is a key of the whole event; move it above the first [table]",
        ),
        (all_keys::<EngineSpec>(), "it is a key of an engine; move it below an [[engine]] line"),
        (all_keys::<OpeningsSpec>(), "move it below an [openings] line"),
        (all_keys::<SprtSpec>(), "move it below an [sprt] line"),
    ];
    if let Some(typed) = &marked.unknown_key
        && let Some((_, hint)) = tables.iter().find(|(keys, _)| find_keyword(typed, keys).is_some())
    {
        marked.problem.remedy = Some((*hint).into());
    }
    marked
}

/// Removes what copying from a web page adds: the code fence, and no-break spaces. A no-break space
/// after a line's first quotation mark stays, since it may be part of a value.
fn without_web_page_marks(text: &str) -> String {
    let tidy = |line: &str| {
        let (plain, quoted) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
        if line.starts_with("```") { "\n".into() } else { plain.replace('\u{a0}', " ") + quoted }
    };
    text.split_inclusive('\n').map(tidy).collect()
}
