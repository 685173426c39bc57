//! Keys whose value is a number within a range.

use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive, str::FromStr};

use agon_model::{Problem, normalize_name, units::parse_number};
use serde_json::json;

use super::ValueKind;
use crate::{
    key_path::{KeyPath, SpecProblem},
    marked_problem::MarkedProblem,
    toml_value::TomlValue,
};

/// A whole number.
pub struct Integer<T>(pub RangeInclusive<T>);

impl<T: Display> Integer<T> {
    fn refusal(&self, value: impl Display) -> Problem {
        let remedy = format!("write a whole number from {} to {}", self.0.start(), self.0.end());
        Problem::new(format!("`{value}` will not do here"), remedy)
    }
}

impl<T> ValueKind for Integer<T>
where
    T: Copy + Display + FromStr + PartialOrd + Into<serde_json::Value> + TryInto<i64>,
{
    type Value = T;

    fn read(&self, value: TomlValue) -> Result<T, MarkedProblem> {
        let text = value.text()?;
        let number = text.trim().trim_end_matches(".0").parse().ok();
        number.filter(|it| self.0.contains(it)).ok_or_else(|| value.mark(self.refusal(text)))
    }

    fn check(&self, number: &T) -> Result<(), SpecProblem> {
        if self.0.contains(number) { Ok(()) } else { Err(KeyPath::TOP.blame(self.refusal(number))) }
    }

    fn schema(&self) -> serde_json::Value {
        let [least, most] = [*self.0.start(), *self.0.end()].map(T::into);
        json!({ "type": "integer", "minimum": least, "maximum": most })
    }

    /// A number too large for a TOML integer is written as a string.
    fn write(&self, number: &T) -> toml::Value {
        (*number).try_into().map_or_else(|_| number.to_string().into(), toml::Value::Integer)
    }
}

/// A number that may have decimals.
pub struct Number(pub RangeInclusive<f64>);

impl Number {
    fn remedy(&self) -> String {
        format!("write a number from {} to {}", self.0.start(), self.0.end())
    }
}

impl ValueKind for Number {
    type Value = f64;

    fn read(&self, value: TomlValue) -> Result<f64, MarkedProblem> {
        let number = parse_number(&value.text()?);
        let number = number.map_err(|problem| value.mark(problem.or_remedy(self.remedy())))?;
        self.check(&number).map(|()| number).map_err(|refused| value.mark(refused.problem))
    }

    fn check(&self, number: &f64) -> Result<(), SpecProblem> {
        let refusal = || KeyPath::TOP.problem(format!("{number} will not do here"), self.remedy());
        if self.0.contains(number) { Ok(()) } else { Err(refusal()) }
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "number", "minimum": self.0.start(), "maximum": self.0.end() })
    }

    fn write(&self, number: &f64) -> toml::Value {
        (*number).into()
    }
}

/// One engine's name and its fixed rating, as in `{ greedy = 1000 }`.
pub struct Anchor;

const RATING: Number = Number(-1e5..=1e5);

impl ValueKind for Anchor {
    type Value = (String, f64);

    fn read(&self, value: TomlValue) -> Result<Self::Value, MarkedProblem> {
        let [(name, rating)] = &value.entries()?[..] else {
            return Err(
                value.problem("an anchor is one engine", "write anchor = { greedy = 1000 }")
            );
        };
        Ok((normalize_name(name.get_ref().trim()).into(), RATING.read(*rating)?))
    }

    fn check(&self, (_, rating): &Self::Value) -> Result<(), SpecProblem> {
        RATING.check(rating)
    }

    fn schema(&self) -> serde_json::Value {
        let rating = RATING.schema();
        json!({ "type": "object", "additionalProperties": rating, "minProperties": 1, "maxProperties": 1 })
    }

    fn write(&self, (name, rating): &Self::Value) -> toml::Value {
        BTreeMap::from([(name.clone(), *rating)]).into()
    }
}
