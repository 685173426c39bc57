//! Something that the sandbox has not let a program do.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// One thing that was refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// Words that complete "the sandbox did not let it ...".
    pub what: String,
    /// How long ago it was last refused.
    pub age: Duration,
}

impl Refusal {
    pub(crate) const NETWORK: &str = "use the network";

    /// Whether runtimes such as Java's try this unasked, and do as well without.
    pub fn is_often_harmless(&self) -> bool {
        self.what == Self::NETWORK
    }
}
