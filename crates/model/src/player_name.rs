//! Normalizes players' names, so that names which look the same are the same.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::escape::is_control_character;

/// Composes accents, makes every space a plain one, and drops characters of no width.
///
/// Keyboards, macOS and web pages can encode one name as different characters that look alike.
/// Without normalizing, each encoding would count as a different player.
pub fn normalize_name(typed: &str) -> Cow<'_, str> {
    if typed.is_ascii() {
        return typed.into();
    }
    let is_visible = |c: &char| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    let is_space = |c: char| c.is_whitespace() && !is_control_character(c);
    let plain = typed.chars().filter(is_visible).map(|c| if is_space(c) { ' ' } else { c });
    plain.nfc().collect::<String>().trim_matches(' ').to_owned().into()
}
