//! Stores a value in JSON as a string, by its `Display` and `FromStr`. Use it with
//! `#[serde(with = ...)]`.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serializer, de::Error};

use crate::outcome::parse_outcome;

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// Writes the text that `value` prints.
pub fn serialize<T: Display, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

/// Parses the stored text.
pub fn deserialize<'de, T, D>(from: D) -> Result<T, D::Error>
where
    T: FromStr<Err: Display>,
    D: Deserializer<'de>,
{
    Text::deserialize(from)?.0.parse().map_err(D::Error::custom)
}

/// Stores a list of values as a list of strings.
pub mod list {
    use super::*;

    /// Writes the text of each value.
    pub fn serialize<T: Display, S: Serializer>(values: &[T], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(values.iter().map(T::to_string))
    }

    /// Parses each stored text.
    pub fn deserialize<'de, T, D>(from: D) -> Result<Vec<T>, D::Error>
    where
        T: FromStr<Err: Display>,
        D: Deserializer<'de>,
    {
        let texts = Vec::<Text>::deserialize(from)?;
        texts.iter().map(|text| text.0.parse().map_err(D::Error::custom)).collect()
    }
}

/// Stores a result as `1-0`, `0-1` or `1/2-1/2`. Any usual spelling is read, because people edit
/// journals by hand.
pub mod outcome {
    use agon_rating::Outcome;

    pub use super::serialize;
    use super::*;

    /// Reads a result.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Outcome, D::Error> {
        parse_outcome(&Text::deserialize(from)?.0).map_err(D::Error::custom)
    }
}

/// Stores a score as a number such as `3.5`, or as `null` if the game has no score.
pub mod score {
    use agon_rules::Score;
    use serde::Serialize;

    use super::*;

    /// Writes a score.
    pub fn serialize<S: Serializer>(score: &Option<Score>, to: S) -> Result<S::Ok, S::Error> {
        score.map(|score| score.as_f64()).serialize(to)
    }

    /// Reads a score, and refuses a number that no game can end with.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Score>, D::Error> {
        match Option::<f64>::deserialize(from)? {
            None => Ok(None),
            Some(margin) if margin.abs() < 100.0 && (2.0 * margin).fract() == 0.0 => {
                Ok(Some(Score::from_halves((margin * 2.0) as i32)))
            }
            Some(margin) => Err(D::Error::custom(format!("{margin} is not an Amazons score"))),
        }
    }
}
