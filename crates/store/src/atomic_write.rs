//! Replaces a file in one step, so that a reader sees the old file or the new one, never half.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use agon_model::FileError;
use agon_process::rename;

/// Calls `write` to fill a temporary draft file beside `path`, and then renames the draft to
/// `path`.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    // The draft has a fixed name. If agon is killed and leaves a draft behind, the next write
    // replaces that draft.
    let draft = tempfile::Builder::new()
        .prefix(path.file_name().unwrap_or_default())
        .rand_bytes(0)
        .suffix(".draft")
        .make_in(path.parent().unwrap_or(path), |draft| File::create(draft));
    let written = draft.and_then(|draft| {
        let mut buffered = BufWriter::with_capacity(1 << 16, draft.as_file());
        write(&mut buffered)?;
        buffered.into_inner()?.sync_data()?;
        let mut draft = draft.into_temp_path();
        rename(&draft, path)?;
        draft.disable_cleanup(true);
        Ok(())
    });
    // `write` may have failed while reading a journal. Such an error wraps a `FileError`, which is
    // passed on unchanged, so that `path` is not blamed.
    written.map_err(|cause| cause.downcast::<FileError>().unwrap_or_else(FileError::writing(path)))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("table.csv");
        fs::write(folder.path().join("table.csv.draft"), "left by a killed run").unwrap();
        replace_file(&path, |to| to.write_all(b"old")).unwrap();

        let failed =
            replace_file(&path, |to| to.write_all(b"new").and(Err(io::Error::other("full"))));
        assert!(matches!(failed, Err(FileError::Write { .. })));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
