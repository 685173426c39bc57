//! Paths as text.

use std::path::{MAIN_SEPARATOR, Path};

/// `path` with `/` between its parts. Every system reads that, so it is what agon stores.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
