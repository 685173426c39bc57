//! Reads one PGN tag, such as `[White "Ann"]`.

use super::draft::LONGEST_TEXT_FIELD;

/// Whether `text` begins with a tag.
pub fn is_tag(text: &str) -> bool {
    tag(text).is_some()
}

/// Parses the tag that `text` begins with. Returns the tag's name, its value, and the text after
/// the tag.
pub fn tag(text: &str) -> Option<(&str, String, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    // Curly quotes are accepted too, because word processors put them in.
    let rest = rest.trim_start().strip_prefix(['"', '“']).filter(|_| !name.is_empty())?;
    let (mut value, mut chars) = (String::new(), rest.chars());
    loop {
        match chars.next().filter(|&c| c != '\n')? {
            '\\' if chars.as_str().starts_with(['\\', '"']) => value.extend(chars.next()),
            quote @ ('"' | '”') => match chars.as_str().trim_start_matches(' ').strip_prefix(']')
            {
                Some(after) if quote == '"' || !has_straight_end(after) => {
                    return Some((name, value, after));
                }
                _ => value.push(quote),
            },
            c => value.push(c),
        }
    }
}

/// Whether `rest` has a straight quotation mark before the end of the line. If it does, a curly
/// quotation mark before `rest` is part of the tag's value, and does not close the value.
fn has_straight_end(rest: &str) -> bool {
    rest.chars().take(LONGEST_TEXT_FIELD).find(|c| matches!(c, '"' | '\n')) == Some('"')
}
