//! A value of an event file, with its place in the text.

use std::{collections::BTreeMap, ops::Range};

use agon_model::{
    Problem,
    keyword::{find_keyword, is_keyword, nearest},
};
use toml::{Spanned, de::DeValue};

use crate::marked_problem::MarkedProblem;

/// A value as the TOML parser gives it.
#[derive(Clone, Copy)]
pub struct TomlValue<'a>(pub &'a Spanned<DeValue<'a>>);

impl<'a> TomlValue<'a> {
    /// The byte range of this value in the file's text.
    pub fn place(self) -> Range<usize> {
        self.0.span()
    }

    /// A problem with this value.
    pub fn problem(self, cause: &str, remedy: &str) -> MarkedProblem {
        self.mark(Problem::new(cause, remedy))
    }

    /// Attaches an existing `problem` to this value's place in the file.
    pub fn mark(self, problem: Problem) -> MarkedProblem {
        MarkedProblem::new(self.place(), problem)
    }

    /// Returns a string, number, boolean or date as text. A list or a table is an error.
    pub fn text(self) -> Result<String, MarkedProblem> {
        match self.0.get_ref() {
            DeValue::String(text) if text.contains('\0') => {
                Err(self.problem("this text holds a NUL", "delete it"))
            }
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().into()),
            DeValue::Integer(number) => {
                let value = i128::from_str_radix(number.as_str(), number.radix());
                Ok(value.map_or_else(|_| number.to_string(), |value| value.to_string()))
            }
            DeValue::Float(number) => Ok(number.as_str().into()),
            DeValue::Boolean(truth) => Ok(truth.to_string()),
            DeValue::Datetime(date) => Ok(date.to_string()),
            DeValue::Array(_) | DeValue::Table(_) => Err(self
                .problem("expected one value here, not several", "write one, as in \"text\" or 5")),
        }
    }

    pub fn is_list(self) -> bool {
        matches!(self.0.get_ref(), DeValue::Array(_))
    }

    /// The items of a list. Any other value is treated as a list with one item.
    pub fn list(self) -> Vec<Self> {
        match self.0.get_ref() {
            DeValue::Array(items) => items.iter().map(Self).collect(),
            _ => vec![self],
        }
    }

    /// The keys of a table, with their places and values, in the order of the file.
    pub fn entries(self) -> Result<Vec<(Spanned<&'a str>, Self)>, MarkedProblem> {
        let DeValue::Table(table) = self.0.get_ref() else {
            return Err(self.problem("expected a table here", "write it as { key = value }"));
        };
        let entries = table
            .iter()
            .map(|(key, value)| (Spanned::new(key.span(), &**key.get_ref()), Self(value)));
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        Ok(entries)
    }

    /// The value of `key` in this table. The file may use any spelling of the key that
    /// [`is_keyword`] accepts.
    pub fn get(self, key: &str) -> Option<Self> {
        let DeValue::Table(table) = self.0.get_ref() else { return None };
        table.iter().find(|(typed, _)| is_keyword(typed.get_ref(), key)).map(|(_, it)| Self(it))
    }

    /// The table's values, under the `known` spelling of their keys. Refuses a key that is not
    /// among `known`, and one key in two spellings.
    pub fn by_known_key(
        self,
        known: &[&'static str],
    ) -> Result<BTreeMap<&'static str, Self>, MarkedProblem> {
        let mut seen = BTreeMap::new();
        for (typed, value) in self.entries()? {
            let (place, typed) = (typed.span(), typed.into_inner());
            let Some(key) = find_keyword(typed, known) else {
                let nearest = nearest(typed, known.iter().copied()).unwrap_or_default();
                let remedy = format!("the nearest known key is `{nearest}`");
                let problem = Problem::new(format!("unknown key `{typed}`"), remedy);
                let mut marked = MarkedProblem::new(place, problem);
                marked.unknown_key = Some(typed.into());
                return Err(marked);
            };
            if let Some(first) = seen.insert(key, value) {
                let twice = Problem::new(format!("`{key}` is given twice"), "spell it one way");
                return Err(MarkedProblem::new(place, twice).and(first.place(), "first here"));
            }
        }
        Ok(seen)
    }
}
