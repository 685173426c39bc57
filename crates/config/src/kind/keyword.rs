//! Keys whose value is one of a few known words.

use std::{fmt::Display, str::FromStr};

use agon_model::{Problem, keyword::list_keywords};
use serde_json::json;

use super::ValueKind;
use crate::{marked_problem::MarkedProblem, toml_value::TomlValue};

/// `true` or `false`. The words `yes`, `on` and `1`, and `no`, `off` and `0`, are accepted too.
pub struct Boolean;

impl ValueKind for Boolean {
    type Value = bool;

    fn read(&self, value: TomlValue) -> Result<bool, MarkedProblem> {
        match value.text()?.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(value.problem("expected true or false", "write one of them, without quotes")),
        }
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "boolean" })
    }

    fn write(&self, value: &bool) -> toml::Value {
        (*value).into()
    }
}

/// One keyword out of a fixed list. The first field is the error text that follows a wrong word,
/// such as "is not a game". The second field is the list.
pub struct Keyword<T: 'static>(pub &'static str, pub &'static [T]);

impl<T: Copy + Display + FromStr> Keyword<T> {
    fn parse(&self, text: &str) -> Result<T, Problem> {
        let Self(complaint, choices) = *self;
        text.trim().parse().map_err(|_| {
            let remedy = format!("write one of {}", list_keywords(choices));
            Problem::new(format!("`{}` {complaint}", text.trim()), remedy)
        })
    }
}

impl<T: Copy + Display + FromStr> ValueKind for Keyword<T> {
    type Value = T;

    fn read(&self, value: TomlValue) -> Result<T, MarkedProblem> {
        self.parse(&value.text()?).map_err(|problem| value.mark(problem))
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "enum": Vec::from_iter(self.1.iter().map(T::to_string)) })
    }

    fn write(&self, word: &T) -> toml::Value {
        word.to_string().into()
    }
}

/// A list of keywords. One string may hold several keywords, with commas or semicolons between
/// them.
pub struct Keywords<T: 'static>(pub Keyword<T>);

impl<T: Copy + Display + FromStr> ValueKind for Keywords<T> {
    type Value = Vec<T>;

    fn read(&self, value: TomlValue) -> Result<Vec<T>, MarkedProblem> {
        let mut all = Vec::new();
        for item in value.list() {
            for word in item.text()?.split([',', ';']).filter(|word| !word.trim().is_empty()) {
                all.push(self.0.parse(word).map_err(|problem| item.mark(problem))?);
            }
        }
        Ok(all)
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "array", "items": self.0.schema() })
    }

    fn write(&self, words: &Vec<T>) -> toml::Value {
        Vec::from_iter(words.iter().map(T::to_string)).into()
    }
}
