//! Keys whose value is one string: a name, a path, a time control, a duration or a size.

use std::time::Duration;

use agon_model::{
    Problem, TimeControl, normalize_name,
    units::{parse_duration, parse_size},
};
use serde_json::json;

use super::ValueKind;
use crate::{marked_problem::MarkedProblem, toml_value::TomlValue};

const MAX_NAME_CHARS: usize = 100;

/// A value that is parsed from one string.
pub struct Text<T> {
    parse: fn(&str) -> Result<T, Problem>,
    /// Writes the value as a string that `parse` accepts.
    spell: fn(&T) -> String,
    /// Whether the schema allows a number without quotes, as in `time = 5`.
    takes_numbers: bool,
}

impl<T> ValueKind for Text<T> {
    type Value = T;

    fn read(&self, value: TomlValue) -> Result<T, MarkedProblem> {
        (self.parse)(&value.text()?).map_err(|problem| value.mark(problem))
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": if self.takes_numbers { json!(["string", "number"]) } else { json!("string") } })
    }

    fn write(&self, value: &T) -> toml::Value {
        (self.spell)(value).into()
    }
}

pub const NAME: Text<String> =
    Text { parse: parse_name, spell: String::clone, takes_numbers: true };
pub const PATH: Text<String> =
    Text { parse: |text| Ok(text.into()), spell: String::clone, takes_numbers: false };
pub const TIME_CONTROL: Text<TimeControl> =
    Text { parse: parse_time_control, spell: TimeControl::to_string, takes_numbers: true };
pub const MARGIN: Text<Duration> =
    Text { parse: parse_margin, spell: spell_duration, takes_numbers: true };
pub const POSITIVE_DURATION: Text<Duration> =
    Text { parse: parse_positive_duration, spell: spell_duration, takes_numbers: true };
pub const SIZE: Text<u64> =
    Text { parse: parse_limit, spell: |bytes| format!("{bytes}B"), takes_numbers: false };

/// Normalises the name of an event, an engine or a version, and checks its length.
pub fn parse_name(text: &str) -> Result<String, Problem> {
    match normalize_name(text).trim() {
        name if (1..=MAX_NAME_CHARS).contains(&name.chars().count()) => Ok(name.into()),
        _ => Err(Problem::new(
            "this name is empty or too long",
            format!("use 1 to {MAX_NAME_CHARS} characters"),
        )),
    }
}

fn parse_time_control(text: &str) -> Result<TimeControl, Problem> {
    let remedy = "write it as \"10+0.1\", \"5m+2s\", \"1/move\", \"5000 nodes\" or \"depth 3\"";
    text.parse().map_err(|problem: Problem| problem.or_remedy(remedy))
}

fn parse_any_duration(text: &str) -> Result<Duration, Problem> {
    parse_duration(text).map_err(|problem| problem.or_remedy("write it as \"50ms\" or \"30s\""))
}

fn parse_positive_duration(text: &str) -> Result<Duration, Problem> {
    let time = Some(parse_any_duration(text)?).filter(|time| !time.is_zero());
    time.ok_or_else(|| Problem::new("no engine is that fast", "allow some time, such as \"30s\""))
}

fn parse_margin(text: &str) -> Result<Duration, Problem> {
    // Other tournament managers read a margin without a unit as milliseconds, and agon reads it as
    // seconds. From 5 upwards the user may mean either, so a unit is required.
    match text.trim().parse::<u32>() {
        Ok(bare @ 5..) => Err(Problem::new(
            format!("a margin of {bare} could be milliseconds or seconds"),
            format!("write \"{bare}ms\" or \"{bare}s\""),
        )),
        _ => parse_any_duration(text),
    }
}

fn spell_duration(time: &Duration) -> String {
    format!("{}s", time.as_secs_f64())
}

fn parse_limit(text: &str) -> Result<u64, Problem> {
    match parse_size(text).map_err(|problem| problem.or_remedy("write it as \"512MiB\""))? {
        bytes @ 1_000_000.. => Ok(bytes),
        _ => Err(Problem::new(
            "no engine can do with so little",
            "allow some megabytes, such as \"512MiB\"",
        )),
    }
}
