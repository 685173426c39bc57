//! An entrant together with its `[[engine]]` table, before its program has been found.

use std::{borrow::Cow, path::PathBuf};

use agon_config::{EngineSpec, KeyPath, SpecProblem};
use agon_model::Entrant;

/// One entrant, and the `[[engine]]` table that says how to run it.
#[derive(Clone)]
pub struct Listing<'a> {
    /// The entrant. Its `build` is filled in later, when the engine is resolved.
    pub entrant: Entrant,
    /// Its table, with the keys of any amendment.
    pub table: Cow<'a, EngineSpec>,
    /// Where the keys of `table` are in the spec.
    pub key: TableKey,
    /// The entrant's folder or file, if the entrant comes from an `each` pattern. Such an entrant is
    /// called a submission.
    pub submission: Option<PathBuf>,
    /// Its options, with one value of each list in `table`.
    pub options: Vec<(String, String)>,
}

/// Where a table is in the spec, and where the table is that amends it.
#[derive(Clone)]
pub struct TableKey {
    pub table: KeyPath,
    /// The amendment, and the keys that it sets.
    pub amendment: Option<(KeyPath, Vec<&'static str>)>,
}

impl TableKey {
    pub fn new(table: KeyPath) -> Self {
        Self { table, amendment: None }
    }

    /// Where the value of `key` was written.
    pub fn key(&self, key: &'static str) -> KeyPath {
        let amendment = self.amendment.as_ref().filter(|(_, keys)| keys.contains(&key));
        amendment.map_or(&self.table, |(table, _)| table).key(key)
    }

    /// A problem with the table as a whole.
    pub fn problem(&self, cause: impl Into<String>, remedy: impl Into<String>) -> SpecProblem {
        self.table.problem(cause, remedy)
    }
}

impl Listing<'_> {
    /// Whether the table says nothing of how to start an engine, and so can only amend or withdraw
    /// one.
    pub fn has_no_program(&self) -> bool {
        let EngineSpec { each, command, builtin, kept, dir, .. } = &*self.table;
        let is_built = self.table.build.is_some() && dir.is_some();
        each.is_none() && command.is_none() && builtin.is_none() && kept.is_none() && !is_built
    }

    /// Whether this listing is an amendment to `other`, which has the same name. Only a submission
    /// can be amended, and only once. A table with files of its own is another engine.
    pub fn amends(&self, other: &Self) -> bool {
        let EngineSpec { builtin, kept, dir, .. } = &*self.table;
        let is_other_engine = builtin.is_some() || kept.is_some() || dir.is_some();
        let is_amendment =
            self.submission.is_none() && (self.entrant.withdrawn || !is_other_engine);
        is_amendment && other.submission.is_some() && other.key.amendment.is_none()
    }

    /// The key that gives the entrant its name.
    pub fn name_key(&self) -> KeyPath {
        self.key.key(if self.submission.is_some() { "each" } else { "name" })
    }
}

/// The problem to report when two entrants are both called `name`.
pub fn same_name(name: &str, second: &Listing, first: &Listing) -> SpecProblem {
    let cause = format!("two engines are called `{name}`");
    let problem = second.name_key().problem(cause, "give each a `name` of its own");
    problem.and(first.name_key(), "the first")
}
