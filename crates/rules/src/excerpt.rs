//! Shortens text that is quoted in an error message.

/// The start of a text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
