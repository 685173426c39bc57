//! Chooses the folder for an event's results.

use std::path::{Path, PathBuf};

use agon_model::escape;
use agon_store::path_for;

/// By default, each event's folder is created inside this folder.
pub const RESULTS: &str = "results";

/// The folder for the results of the event `name`: `out` if it is given, or else `results/NAME`.
pub fn event_folder(name: &str, out: Option<&Path>) -> PathBuf {
    out.map_or_else(|| path_for(Path::new(RESULTS), &escape::file_name(name), ""), PathBuf::from)
}
