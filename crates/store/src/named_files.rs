//! Finds the place of a file or folder that is named after an engine, a game or an event.

use std::path::{Path, PathBuf};

use agon_model::digest;
use agon_process::{is_legal_name, stored_name};

/// The path in `folder` for `name`, which has been escaped, with `ending` after it.
///
/// Windows has no file called `CON`, and neither Windows nor macOS tells `Ann` from `ann`. A name
/// that cannot be had for such a reason gets a digest, as in `CON~1a2b3c`. Every system finds a
/// file under that name, so the folder can be moved.
pub fn path_for(folder: &Path, name: &str, ending: &str) -> PathBuf {
    // Windows reads a name up to its first dot as that of a device.
    let marked = format!("{}~{}{ending}", name.replacen('.', "%2E", 1), &digest([name])[..6]);
    let (marked, plain) = (folder.join(marked), format!("{name}{ending}"));
    let is_anothers = || {
        let stored = stored_name(&folder.join(&plain)).and_then(|it| it.into_string().ok());
        stored.is_some_and(|it| it != plain && it.to_lowercase() == plain.to_lowercase())
    };
    if marked.exists() || !is_legal_name(plain.as_ref()) || is_anothers() {
        marked
    } else {
        folder.join(plain)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_name_keeps_a_file_of_its_own() {
        let folder = tempfile::TempDir::new().unwrap();
        let names = ["Ann", "ann", "ANN", "CON", "nul.1", "end.", "Émile", "émile"];
        for ending in ["", ".log"] {
            let path = |name| path_for(folder.path(), name, ending);
            names.iter().for_each(|name| fs::write(path(name), name).unwrap());
            assert_eq!(names.map(|name| fs::read_to_string(path(name)).unwrap()), names);
            assert_eq!(path("Ann"), folder.path().join(format!("Ann{ending}")));
        }
    }

    #[test]
    fn a_name_with_a_digest_is_found_on_every_system() {
        let folder = tempfile::TempDir::new().unwrap();
        let marked = folder.path().join(format!("con%2E1~{}.log", &digest(["con.1"])[..6]));
        fs::write(&marked, "").unwrap();
        assert_eq!(path_for(folder.path(), "con.1", ".log"), marked);
    }
}
