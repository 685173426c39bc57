//! Names the key of a spec that a problem is about.
//!
//! To report the problem, an event file turns the [`KeyPath`] into a place in its text, and a
//! command such as `agon match` turns it into the name of a flag.

use agon_model::Problem;

/// The keys and list indexes that lead from the top of a spec to one value, such as the `command`
/// of the second engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyPath(pub(crate) Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(&'static str),
    Item(usize),
}

impl KeyPath {
    /// The empty path, which refers to the whole spec.
    pub const TOP: Self = Self(Vec::new());

    /// The path of a key at the top of the spec.
    pub fn of(key: &'static str) -> Self {
        Self::TOP.key(key)
    }

    /// The path of `key` in the table at this path.
    pub fn key(&self, key: &'static str) -> Self {
        Self([&self.0[..], &[Step::Key(key)]].concat())
    }

    /// The path of the item at `index` in the list at this path.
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

    /// Attaches an existing `problem` to the value at this path.
    pub fn blame(&self, problem: Problem) -> SpecProblem {
        SpecProblem { key: self.clone(), problem, related: None }
    }
}

/// A problem with one value of a spec.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}")]
pub struct SpecProblem {
    /// The path of the value that is wrong.
    pub key: KeyPath,
    /// The cause and the remedy.
    pub problem: Problem,
    /// The path of a second value that is involved in the problem, and the label to show beside it.
    pub related: Option<(KeyPath, &'static str)>,
}

impl SpecProblem {
    /// Adds a second value that is involved in the problem, such as the first of two equal names.
    pub fn and(self, key: KeyPath, label: &'static str) -> Self {
        Self { related: Some((key, label)), ..self }
    }

    /// Puts `key` at the front of the problem's path, as the problem is passed up to the enclosing
    /// table.
    pub(crate) fn in_key(mut self, key: &'static str) -> Self {
        self.key.0.insert(0, Step::Key(key));
        self
    }

    /// Puts `index` at the front of the problem's path, as the problem is passed up to the
    /// enclosing list.
    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.key.0.insert(0, Step::Item(index));
        self
    }
}
