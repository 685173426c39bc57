//! Reading the names of tie-breaks, systems and models as people type them.

use std::fmt::Display;

/// A word that names no tie-break, rating system or SPRT model. The message lists those that do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {word:?}; use one of: {choices}")]
pub struct ParseError {
    kind: &'static str,
    word: String,
    choices: String,
}

/// Finds the choice that displays as `word`, letter case and separators aside.
pub(crate) fn parse<T: Copy + Display>(
    kind: &'static str,
    choices: &[T],
    word: &str,
) -> Result<T, ParseError> {
    let names: Vec<String> = choices.iter().map(T::to_string).collect();
    let wanted = letters(word);
    match names.iter().position(|name| letters(name) == wanted) {
        Some(index) => Ok(choices[index]),
        None => Err(ParseError { kind, word: word.to_owned(), choices: names.join(", ") }),
    }
}

fn letters(word: &str) -> String {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, '-' | '_' | '–');
    word.to_lowercase().replace(is_separator, "")
}
