use std::{ops::Range, path::Path};

use agon_record::escape::printable;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// What is wrong with an event file, where, and what to do about it.
#[derive(Debug)]
pub struct Problem {
    cause: String,
    remedy: String,
    places: Vec<(Range<usize>, &'static str)>,
}

impl Problem {
    pub fn new(place: Range<usize>, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into(), places: vec![(place, "")] }
    }

    /// The cause and the remedy, for a warning.
    pub fn sentence(&self) -> String {
        format!("{}; {}", self.cause, self.remedy)
    }

    /// Marks a second place.
    pub fn and(mut self, place: Range<usize>, label: &'static str) -> Self {
        self.places.push((place, label));
        self
    }

    /// A file that is not TOML, with a guess at the slip behind it.
    pub fn syntax(error: &toml::de::Error, text: &str) -> Self {
        let place = error.span().unwrap_or_default();
        let start =
            text[..text.floor_char_boundary(place.start)].rfind('\n').map_or(0, |at| at + 1);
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
        Self::new(place, error.message(), remedy)
    }

    /// The cause, then the marked lines of `text`, then the remedy.
    pub fn render(&self, path: &Path, text: &str) -> String {
        let within = |at: usize| text.floor_char_boundary(at);
        let marks = self.places.iter().enumerate().map(|(index, (place, label))| {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            kind.span(within(place.start)..within(place.end))
                .label(Some(*label).filter(|l| !l.is_empty()))
        });
        let path = path.display().to_string();
        let report = [Level::ERROR
            .primary_title(printable(&self.cause))
            .element(Snippet::source(text).path(&path).annotations(marks))
            .element(Level::HELP.message(printable(&self.remedy)))];
        let rendered = Renderer::plain().render(&report);
        rendered.strip_prefix("error: ").unwrap_or(&rendered).to_owned()
    }
}
