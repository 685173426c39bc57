//! Reads TOML as people type it, and remembers where each value stands.

use std::{
    collections::BTreeMap,
    fmt::Display,
    ops::{Range, RangeInclusive},
    str::FromStr,
};

use agon_record::{escape::nearest, units::parse_number};
use toml::{Spanned, de::DeValue};

use super::{
    Problem,
    keys::{self, Key},
};

/// A key or keyword without its letter case, and with one kind of joint between its words.
fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace([' ', '-'], "_")
}

/// A table whose keys are all known.
#[derive(Default)]
pub struct Table<'a> {
    pub place: Range<usize>,
    values: BTreeMap<&'static str, Value<'a>>,
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.values.get(key).copied()
    }

    /// The value of some key that is not among `keys`.
    pub fn other_than(&self, keys: &[&str]) -> Option<Value<'a>> {
        self.values.iter().find(|(key, _)| !keys.contains(key)).map(|(_, value)| *value)
    }

    /// The value of `key`, as `read` reads it.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.get(key).map(read).transpose()
    }

    pub fn problem(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Problem {
        Problem::new(self.place.clone(), cause, remedy)
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a Spanned<DeValue<'a>>);

impl<'a> Value<'a> {
    pub fn place(self) -> Range<usize> {
        self.0.span()
    }

    pub fn problem(self, cause: impl Into<String>, remedy: impl Into<String>) -> Problem {
        Problem::new(self.place(), cause, remedy)
    }

    /// A problem from a message in the form "cause; remedy", or else with the remedy `otherwise`.
    pub fn refusal(self, message: impl Display, otherwise: &str) -> Problem {
        let message = message.to_string();
        let (cause, remedy) = message.split_once("; ").unwrap_or((&message, otherwise));
        self.problem(cause, remedy)
    }

    /// A string, or a number or boolean as it was typed.
    pub fn text(self) -> Result<String, Problem> {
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

    pub fn parse<T: FromStr<Err: Display>>(self) -> Result<T, Problem> {
        self.text()?.trim().parse().map_err(|cause| self.refusal(cause, "correct it"))
    }

    /// The one of `words` that it is.
    pub fn word(self, words: &[&'static str]) -> Result<&'static str, Problem> {
        let text = self.text()?;
        let joined = |word: &str| plain(word).replace('_', "");
        words.iter().copied().find(|word| joined(word) == joined(&text)).ok_or_else(|| {
            self.problem(
                format!("`{text}` means nothing here"),
                format!("write one of {}", words.join(", ")),
            )
        })
    }

    pub fn boolean(self) -> Result<bool, Problem> {
        match plain(&self.text()?).as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(self.problem("expected true or false", "write one of them, without quotes")),
        }
    }

    pub fn integer<T: FromStr + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<T, Problem> {
        let text = self.text()?;
        let number = text.trim().trim_end_matches(".0").parse().ok().filter(|n| range.contains(n));
        number.ok_or_else(|| {
            let remedy = format!("write a whole number from {} to {}", range.start(), range.end());
            self.problem(format!("`{text}` will not do here"), remedy)
        })
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64, Problem> {
        let remedy = format!("write a number from {} to {}", range.start(), range.end());
        match parse_number(&self.text()?) {
            Ok(number) if range.contains(&number) => Ok(number),
            Ok(number) => Err(self.problem(format!("{number} will not do here"), remedy)),
            Err(cause) => Err(self.refusal(cause, &remedy)),
        }
    }

    pub fn is_list(self) -> bool {
        matches!(self.0.get_ref(), DeValue::Array(_))
    }

    /// The items of a list. Any other value is a list of one.
    pub fn list(self) -> Vec<Self> {
        match self.0.get_ref() {
            DeValue::Array(items) => items.iter().map(Value).collect(),
            _ => vec![self],
        }
    }

    /// The keys of a table, with their places and values, in the order of the file.
    pub fn pairs(self) -> Result<Vec<(Spanned<&'a str>, Self)>, Problem> {
        let DeValue::Table(table) = self.0.get_ref() else {
            return Err(self.problem("expected a table here", "write it as { key = value }"));
        };
        let pairs = table
            .iter()
            .map(|(key, value)| (Spanned::new(key.span(), &**key.get_ref()), Value(value)));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        Ok(pairs)
    }

    /// A table that may have `known` keys, and no others.
    pub fn table(self, known: &'static [Key]) -> Result<Table<'a>, Problem> {
        let mut table = Table { place: self.place(), values: BTreeMap::new() };
        for (typed, value) in self.pairs()? {
            let (place, typed) = (typed.span(), typed.into_inner());
            let find = |keys: &'static [Key]| keys.iter().find(|key| key.name == plain(typed));
            let Some(key) = find(known) else {
                let remedy = if find(keys::EVENT).is_some() {
                    "it is a key of the whole event; move it above the first [table]".into()
                } else if find(keys::ENGINE).is_some() {
                    "it is a key of an engine; move it below an [[engine]] line".into()
                } else if find(keys::OPENINGS).is_some() {
                    "move it below an [openings] line".into()
                } else if find(keys::SPRT).is_some() {
                    "move it below an [sprt] line".into()
                } else {
                    let nearest =
                        nearest(typed, known.iter().map(|key| key.name)).unwrap_or_default();
                    format!("the nearest known key is `{nearest}`")
                };
                return Err(Problem::new(place, format!("unknown key `{typed}`"), remedy));
            };
            if let Some(first) = table.values.insert(key.name, value) {
                let twice = Problem::new(
                    place,
                    format!("`{}` is given twice", key.name),
                    "spell it one way",
                );
                return Err(twice.and(first.place(), "first here"));
            }
        }
        Ok(table)
    }
}
