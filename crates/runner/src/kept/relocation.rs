//! Changes the full paths that an engine is given, so that they lead into its working copy.

use std::path::{Path, PathBuf};

use agon_model::split_flag;
use agon_process::PATH_LIST_SEPARATOR;

/// Where a version's files were, and where they are in a working copy.
pub struct Relocation<'a> {
    /// The folder that the copy stands in for.
    pub root: &'a Path,
    /// The folder that the engine ran in.
    pub dir: &'a Path,
    /// The copied files, from `root`.
    pub files: &'a [&'a Path],
    /// The working copy.
    pub copy: &'a Path,
}

impl Relocation<'_> {
    /// The place in the copy of `path`, which is inside the root.
    pub fn in_copy(&self, path: &Path) -> PathBuf {
        self.copy.join(path.strip_prefix(self.root).unwrap_or(path))
    }

    /// An argument, option or variable, with each path to a copied file changed. It may be a path,
    /// or a list of paths like `PATH`, perhaps after a flag and `=`.
    pub fn in_value(&self, value: &str) -> String {
        self.moved(value).unwrap_or_else(|| {
            let (flag, list) = split_flag(value);
            let paths =
                list.split(PATH_LIST_SEPARATOR).map(|path| self.moved(path).unwrap_or(path.into()));
            flag.to_owned() + &Vec::from_iter(paths).join(PATH_LIST_SEPARATOR)
        })
    }

    /// The place in the copy of a copied file, or of a folder that has one. A folder above the
    /// engine's own, such as the home folder, is not the engine's.
    fn moved(&self, text: &str) -> Option<String> {
        let path = Path::new(text);
        let inner = path.strip_prefix(self.root).ok()?;
        let is_above = path != self.dir && self.dir.starts_with(path);
        let is_copied = !is_above && self.files.iter().any(|file| file.starts_with(inner));
        is_copied.then(|| self.in_copy(path).to_string_lossy().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_paths_to_copied_files_change() {
        let files = ["ann/bot", "nets/a=b.bin", "lib/x.jar"].map(Path::new);
        let [root, dir, copy] = ["/home", "/home/ann", "/copy"].map(Path::new);
        let paths = Relocation { root, dir, files: &files, copy };
        for (value, expected) in [
            ("/home/nets/a=b.bin", "/copy/nets/a=b.bin"),
            ("--data=/home/nets", "--data=/copy/nets"),
            ("/home/ann:/usr/lib:/home/lib/x.jar", "/copy/ann:/usr/lib:/copy/lib/x.jar"),
            ("/home", "/home"),
            ("/home/logs", "/home/logs"),
            ("nets/a=b.bin", "nets/a=b.bin"),
        ] {
            let [value, expected] =
                [value, expected].map(|it| it.replace(':', PATH_LIST_SEPARATOR));
            assert_eq!(agon_process::with_slashes(paths.in_value(&value).as_ref()), expected);
        }
    }
}
