//! Guesses the mistake behind a file that is not valid TOML.

use agon_model::Problem;

use crate::marked_problem::MarkedProblem;

/// Turns a TOML syntax error in `text` into a problem, with a remedy that is guessed from the
/// faulty line.
pub fn syntax_problem(error: &toml::de::Error, text: &str) -> MarkedProblem {
    let place = error.span().unwrap_or_default();
    let start = text[..text.floor_char_boundary(place.start)].rfind('\n').map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let remedy = if line.contains(['“', '”', '‘', '’', '„']) {
        "use plain quotation marks (\"); a word processor has curled these"
    } else if line.contains('\u{a0}') {
        "this line holds a no-break space; type its spaces again"
    } else if error.message().contains("duplicate") {
        "a key stands once in its table, and each engine begins with its own [[engine]]"
    } else if value.contains('\\') {
        "write a path with `/`, or put it in single quotes"
    } else if value.contains(',') && value.replace(',', ".").parse::<f64>().is_ok() {
        "write a number with a decimal point, and nothing between its thousands"
    } else if !value.is_empty() && !value.starts_with(['"', '\'', '[', '{']) {
        "put text in quotes, as in time = \"10+0.1\"; true and false are in lower case"
    } else {
        "a line is `key = value`, a `[table]` or a `# comment`; `agon init` writes an example"
    };
    MarkedProblem::new(place, Problem::new(error.message(), remedy))
}
