//! Names the key of a spec that a problem is about.
//!
//! An event file turns the name into a place in its text, and a command turns it into a flag.

use agon_model::Problem;

/// The way from the top of a spec to one value, such as the `command` of the second engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyPath(pub(crate) Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(&'static str),
    Item(usize),
}

impl KeyPath {
    /// The whole spec.
    pub const TOP: Self = Self(Vec::new());

    /// The path of a key at the top of the spec.
    pub fn of(key: &'static str) -> Self {
        Self::TOP.key(key)
    }

    /// The path of `key` in the table at this path.
    pub fn key(&self, key: &'static str) -> Self {
        Self([&self.0[..], &[Step::Key(key)]].concat())
    }

    /// The path of an item, counted from 0, in the list at this path.
    pub fn item(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Item(index)]].concat())
    }

    /// The innermost key on the path.
    pub fn last_key(&self) -> Option<&'static str> {
        self.0
            .iter()
            .rev()
            .find_map(|step| if let Step::Key(key) = step { Some(*key) } else { None })
    }

    /// Whether this path is `outer`, or leads to something inside it.
    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// A problem with the value at this path.
    pub fn problem(&self, cause: impl Into<String>, remedy: impl Into<String>) -> SpecProblem {
        self.blame(Problem::new(cause, remedy))
    }

    /// Like [`KeyPath::problem`], for a problem that was found elsewhere.
    pub fn blame(&self, problem: Problem) -> SpecProblem {
        SpecProblem { key: self.clone(), problem, related: None }
    }
}

/// A problem with one value of a spec.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}")]
pub struct SpecProblem {
    /// The value that is to blame.
    pub key: KeyPath,
    /// The cause and the remedy.
    pub problem: Problem,
    /// Another value that has a part in the problem, with a label for it.
    pub related: Option<(KeyPath, &'static str)>,
}

impl SpecProblem {
    /// Names another value that has a part in the problem.
    pub fn and(self, key: KeyPath, label: &'static str) -> Self {
        Self { related: Some((key, label)), ..self }
    }

    /// The same problem, seen from the table that holds this value under `key`.
    pub(crate) fn in_key(mut self, key: &'static str) -> Self {
        self.key.0.insert(0, Step::Key(key));
        self
    }

    /// The same problem, seen from the list that holds this value at `index`.
    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.key.0.insert(0, Step::Item(index));
        self
    }
}
