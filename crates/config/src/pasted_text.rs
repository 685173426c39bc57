//! Cleans up an event file that was pasted from a web page.

/// Removes code fences, and turns no-break spaces into plain spaces. A no-break space after a
/// line's first quotation mark is kept, since it may be part of a value.
pub fn without_web_page_marks(text: &str) -> String {
    let tidy = |line: &str| {
        let (plain, quoted) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
        if line.starts_with("```") { "\n".into() } else { plain.replace('\u{a0}', " ") + quoted }
    };
    text.split_inclusive('\n').map(tidy).collect()
}
