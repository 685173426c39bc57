//! A problem with an event file, which is shown with the lines at fault.

use std::{ops::Range, path::Path};

use agon_model::{Problem, escape::printable};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A problem, and the places in the file's text that it is about.
#[derive(Debug)]
pub struct MarkedProblem {
    pub problem: Problem,
    /// The key, if the problem is that it is unknown in its table.
    pub unknown_key: Option<String>,
    /// Each place has a label. The first is the one to blame.
    places: Vec<(Range<usize>, &'static str)>,
}

impl MarkedProblem {
    pub fn new(place: Range<usize>, problem: Problem) -> Self {
        Self { problem, unknown_key: None, places: vec![(place, "")] }
    }

    /// Marks another place.
    pub fn and(mut self, place: Range<usize>, label: &'static str) -> Self {
        self.places.push((place, label));
        self
    }

    /// The cause, then the marked lines of `text`, then the remedy.
    pub fn render(&self, path: &Path, text: &str) -> String {
        let within = |at: usize| text.floor_char_boundary(at);
        let marks = self.places.iter().enumerate().map(|(index, (place, label))| {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = Some(*label).filter(|label| !label.is_empty());
            kind.span(within(place.start)..within(place.end)).label(label)
        });
        let (path, Problem { cause, remedy }) = (path.display().to_string(), &self.problem);
        let report = [Level::ERROR
            .no_name()
            .primary_title(printable(cause))
            .element(Snippet::source(text).path(&path).annotations(marks))
            .element(Level::HELP.message(printable(remedy.as_deref().unwrap_or("correct it"))))];
        Renderer::plain().render(&report)
    }
}
