//! The copies that a league keeps of its versions.

mod folder;
mod manifest;
mod search;
mod stored_path;

pub use folder::KeptVersions;
pub use manifest::{KeptFile, KeptProgram, Manifest};
pub use search::{find_by_name, read_by_path, split_path};
