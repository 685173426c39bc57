//! Matches keys and keywords as people type them.

use std::fmt::Display;

/// Whether `typed` matches `keyword`, ignoring letter case, spaces, hyphens and underscores.
pub fn is_keyword(typed: &str, keyword: &str) -> bool {
    let letters = |word: &str| {
        word.to_lowercase().replace(|c: char| c.is_whitespace() || matches!(c, '-' | '_'), "")
    };
    letters(typed) == letters(keyword)
}

/// Finds the choice whose printed form matches `typed`, by the rule of [`is_keyword`].
pub fn find_keyword<T: Copy + Display>(typed: &str, choices: &[T]) -> Option<T> {
    choices.iter().copied().find(|choice| is_keyword(typed, &choice.to_string()))
}

/// The keywords of `choices`, with commas between them, for a message.
pub fn list_keywords<T: Display>(choices: &[T]) -> String {
    Vec::from_iter(choices.iter().map(T::to_string)).join(", ")
}

/// The word among `known` that `typed` was most likely meant to be.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let likeness = |word: &str| strsim::jaro_winkler(&typed, &word.to_lowercase());
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Whether `typed` is a part of `name`, or differs from it by about one slip in three letters.
pub fn is_near(typed: &str, name: &str) -> bool {
    let [typed, name] = [typed, name].map(str::to_lowercase);
    name.contains(&typed) || strsim::normalized_damerau_levenshtein(&typed, &name) > 0.6
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letter_case_and_separators_do_not_matter() {
        for typed in ["round-robin", " Round Robin ", "ROUND_ROBIN", "roundrobin"] {
            assert_eq!(find_keyword(typed, &["swiss", "round-robin"]), Some("round-robin"));
        }
        assert_eq!(find_keyword("round", &["swiss", "round-robin"]), None);
    }
}
