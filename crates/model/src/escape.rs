//! Escapes users' and engines' text for a terminal, a CSV cell or a file name.

use std::{borrow::Cow, fmt::Write};

use crate::digest::digest;

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Whether `c` can control a terminal, or change the direction of the text after it.
pub fn is_control_character(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// A quick test that most text passes: it is printable ASCII, with no `\` and no `"`.
fn is_plain(text: &str) -> bool {
    text.bytes()
        .fold(true, |all, byte| all & matches!(byte, b' '..=b'!' | b'#'..=b'[' | b']'..=b'~'))
}

/// Makes `text` safe for one line of a terminal or log, by escaping control characters as in
/// `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if is_plain(text) || !text.contains(is_control_character) {
        return text.into();
    }
    let spell =
        |c: char| if is_control_character(c) { c.escape_unicode().to_string() } else { c.into() };
    text.chars().map(spell).collect::<String>().into()
}

/// Like [`printable`], for a message that has lines of its own.
pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Makes `text` a CSV cell that is safe in a spreadsheet and in a terminal. [`from_cell`] undoes
/// it.
pub fn cell(text: &str) -> String {
    let guard = if needs_apostrophe(text) { "'" } else { "" };
    if is_plain(text) {
        return [guard, text].concat();
    }
    let text = text.replace("\\u{", "\\u{5c}u{");
    // A leading quotation mark is escaped, or the reader would strip it as CSV quoting.
    let text = text.strip_prefix('"').map_or(text.clone(), |rest| format!("\\u{{22}}{rest}"));
    format!("{guard}{}", printable(&text))
}

fn needs_apostrophe(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

/// The text that [`cell`] was given. Any other cell comes back as it is.
pub fn from_cell(cell: &str) -> Cow<'_, str> {
    unescape(cell.strip_prefix('\'').filter(|rest| needs_apostrophe(rest)).unwrap_or(cell))
}

/// Replaces each escape such as `\u{1b}` with its character.
pub fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut pieces = text.split("\\u{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let spelled = piece.split_once('}').and_then(|(hex, rest)| {
            Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, rest))
        });
        match spelled {
            Some((c, rest)) => text.extend([c.to_string().as_str(), rest]),
            None => text.extend(["\\u{", piece]),
        }
    }
    text.into()
}

/// Makes `name` a file or folder name that cannot point outside its folder.
pub fn file_name(name: &str) -> String {
    percent_encode(name, |c| !is_control_character(c) && !"/\\%:*?\"<>|".contains(c))
}

/// Makes `name` a part of a game's id: a file name that also needs no quotes in a shell.
pub fn slug(name: &str) -> String {
    percent_encode(name, |c| c.is_alphanumeric() || "-_.+@".contains(c))
}

/// Distinct names stay distinct, and two of them fit in the 255 bytes of a file name.
fn percent_encode(name: &str, keeps: impl Fn(char) -> bool) -> String {
    const LONGEST: usize = 100;
    let mut encoded = String::with_capacity(name.len());
    for (at, c) in name.char_indices() {
        if keeps(c) && !(at == 0 && (c == '.' || FORMULA_STARTS.contains(&c))) {
            encoded.push(c);
        } else {
            for byte in c.encode_utf8(&mut [0; 4]).bytes() {
                let _ = write!(encoded, "%{byte:02X}");
            }
        }
    }
    if encoded.len() > LONGEST {
        encoded.truncate(encoded.floor_char_boundary(LONGEST - 18));
        encoded.extend(["%%", &digest([name])]);
    }
    encoded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_inert_and_come_back() {
        for (name, written) in [
            ("plain", "plain"),
            ("=1+1", "'=1+1"),
            ("'=1", "''=1"),
            ("'tis", "'tis"),
            ("\x1b[31m", "\\u{1b}[31m"),
            ("\\u{41}", "\\u{5c}u{41}"),
            ("a\\b", "a\\b"),
        ] {
            assert_eq!(cell(name), written);
            assert_eq!(from_cell(written), name);
        }
    }

    #[test]
    fn names_cannot_leave_their_folder() {
        assert_eq!(file_name("../x"), "%2E.%2Fx");
        assert_eq!(file_name("春 cup"), "春 cup");
        assert_eq!(slug("-a b~"), "%2Da%20b%7E");
    }

    #[test]
    fn long_names_are_short_and_distinct() {
        let [a, b] = ["a", "b"].map(|end| slug(&("春".repeat(60) + end)));
        assert!(a != b && a.len() <= 100);
    }
}
