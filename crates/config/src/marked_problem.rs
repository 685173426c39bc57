//! A problem with an event file. Its message quotes the lines that caused it.

use std::{ops::Range, path::Path};

use agon_model::{Problem, escape::printable};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A problem, and the byte ranges of the file's text that it is about.
#[derive(Debug)]
pub struct MarkedProblem {
    pub problem: Problem,
    /// If the problem is an unknown key, that key as the user typed it.
    pub unknown_key: Option<String>,
    /// The byte ranges to underline, each with its label. The first range is the mistake, and the
    /// others are context.
    places: Vec<(Range<usize>, &'static str)>,
}

impl MarkedProblem {
    pub fn new(place: Range<usize>, problem: Problem) -> Self {
        Self { problem, unknown_key: None, places: vec![(place, "")] }
    }

    /// Adds another byte range to underline.
    pub fn and(mut self, place: Range<usize>, label: &'static str) -> Self {
        self.places.push((place, label));
        self
    }

    /// Formats the error message: the cause, then the marked lines of `text`, then the remedy.
    pub fn render(&self, path: &Path, text: &str) -> String {
        let within = |at: usize| text.floor_char_boundary(at);
        let marks = self.places.iter().enumerate().map(|(index, (place, label))| {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = Some(*label).filter(|label| !label.is_empty());
            kind.span(within(place.start)..within(place.end)).label(label)
        });
        let (path, Problem { cause, remedy }) = (path.display().to_string(), &self.problem);
        let marked = self.places.first().and_then(|(place, _)| text.get(place.clone()));
        let note = marked.and_then(backslash_note).map(|note| Level::NOTE.message(note));
        let report = [Level::ERROR
            .no_name()
            .primary_title(printable(cause))
            .element(Snippet::source(text).path(&path).annotations(marks))
            .element(Level::HELP.message(printable(remedy.as_deref().unwrap_or("correct it"))))
            .elements(note)];
        Renderer::plain().render(&report)
    }
}

/// If `value` is in double quotes and looks like a Windows path, says what TOML has made of it.
fn backslash_note(value: &str) -> Option<String> {
    let quoted = value.trim_start_matches(['[', ' ']).strip_prefix('"')?.replace(r"\\", "");
    let escape =
        [r"\b", r"\e", r"\f", r"\n", r"\r", r"\t"].into_iter().find(|it| quoted.contains(it))?;
    Some(format!(
        "in double quotes, `{escape}` is a control character; write a path with `/`, or put it in \
         single quotes"
    ))
}
