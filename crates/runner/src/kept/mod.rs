//! Makes versions of a league's entries, and plays them from copies.
//!
//! An [`Intake`] reads the entries. For each new build it takes a `Snapshot`, starts a copy of it
//! once, and keeps it. A kept version plays from a [`WorkingCopy`], so nothing that it does can
//! change what is kept.

mod entry_changes;
mod followed_entry;
mod intake;
mod readings;
mod relocation;
mod settings;
mod snapshot;
mod test_start;
mod working_copy;

pub use entry_changes::{EntryChanges, FailedEntry};
pub use intake::Intake;
pub use settings::CopySettings;
pub use snapshot::{engines_as_copies, text_of};
pub use working_copy::WorkingCopy;
