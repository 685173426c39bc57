//! Unpacks zip and tar archives.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use agon_interchange::text::encoding_of;
use flate2::read::GzDecoder;
use zip::ZipArchive;

use super::{
    build_error::BuildError,
    destination::{Destination, MOST_MIB},
    names::extension_of,
};

/// The endings of archives that agon cannot unpack.
pub const OTHER_ARCHIVES: [&str; 5] = ["rar", "7z", "xz", "bz2", "zst"];

#[derive(Clone, Copy)]
pub enum ArchiveKind {
    Zip,
    Tar,
    TarGz,
}

impl ArchiveKind {
    /// The kind that the name of `path` claims.
    pub fn of(path: &Path) -> Option<Self> {
        match extension_of(path).as_str() {
            "zip" => Some(Self::Zip),
            "tar" => Some(Self::Tar),
            "gz" | "tgz" => Some(Self::TarGz),
            _ => None,
        }
    }

    pub fn unpack(self, archive: &Path, to: &mut Destination) -> Result<(), BuildError> {
        let file = BufReader::new(File::open(archive)?);
        match self {
            Self::Zip => unpack_zip(file, to),
            Self::Tar => unpack_tar(file, to),
            Self::TarGz => unpack_tar(GzDecoder::new(file), to),
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> BuildError {
    BuildError::Entry(format!(
        "cannot be unpacked ({cause}); pack it again, as a plain .zip or .tar.gz"
    ))
}

fn unpack_zip(file: BufReader<File>, to: &mut Destination) -> Result<(), BuildError> {
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    let mut all_names = Vec::new();
    for index in 0..archive.len() {
        all_names.extend(archive.by_index_raw(index).map_err(damaged)?.name_raw());
        all_names.push(b'\n');
    }
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        match path_of(entry.name_raw(), &all_names) {
            _ if entry.is_dir() => {}
            path if entry.is_symlink() => to.skip(&path)?,
            path => to.add(&path, entry)?,
        }
    }
    Ok(())
}

fn unpack_tar(stream: impl Read, to: &mut Destination) -> Result<(), BuildError> {
    // Entries that are left out must be read past, so they need a limit too.
    let mut archive = tar::Archive::new(stream.take((2 * MOST_MIB) << 20));
    for entry in archive.entries()? {
        let entry = entry.map_err(|_| damaged("it is damaged, too large, or no tar archive"))?;
        let (name, kind) = (entry.path_bytes().into_owned(), entry.header().entry_type());
        match path_of(&name, &name) {
            _ if kind.is_dir() || kind.is_pax_global_extensions() => {}
            path if kind.is_file() => to.add(&path, entry)?,
            path => to.skip(&path)?,
        }
    }
    // The checksum is at the end.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).map_err(damaged)
}

/// The path that an archive calls `name`. Windows stores names in the local encoding, which is told
/// from `sample`, and some of its tools part folders with `\`.
fn path_of(name: &[u8], sample: &[u8]) -> PathBuf {
    let encoding = encoding_of(if str::from_utf8(name).is_ok() { name } else { sample }, true);
    encoding.decode_without_bom_handling(name).0.replace('\\', "/").into()
}

#[cfg(test)]
mod tests {
    use std::{fs, io::Write};

    use flate2::{Compression, write::GzEncoder};
    use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
    use tempfile::TempDir;
    use zip::{ZipWriter, write::SimpleFileOptions};

    use super::*;

    /// An archive of each kind, whose only file has `text`.
    fn archives(text: &[u8]) -> [(ArchiveKind, Vec<u8>); 3] {
        let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
        zip.start_file("a/bot.c", SimpleFileOptions::default()).unwrap();
        zip.write_all(text).unwrap();
        let (mut tar, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, "a/bot.c", text).unwrap();
        let (tar, mut gz) =
            (tar.into_inner().unwrap(), GzEncoder::new(Vec::new(), Compression::fast()));
        gz.write_all(&tar).unwrap();
        let zip = zip.finish().unwrap().into_inner();
        [
            (ArchiveKind::Zip, zip),
            (ArchiveKind::Tar, tar),
            (ArchiveKind::TarGz, gz.finish().unwrap()),
        ]
    }

    fn unpacked(kind: ArchiveKind, bytes: &[u8]) -> (TempDir, Result<(), BuildError>) {
        let top = TempDir::new().unwrap();
        let [archive, folder] = ["archive", "files"].map(|name| top.path().join(name));
        fs::write(&archive, bytes).and_then(|()| fs::create_dir(&folder)).unwrap();
        let result = kind.unpack(&archive, &mut Destination::new(&folder));
        (top, result)
    }

    #[test]
    fn the_limit_holds_for_what_comes_out_whatever_size_is_claimed() {
        let zeros = io::repeat(0).take(2 * (MOST_MIB << 20));
        let top = TempDir::new().unwrap();
        let refused = Destination::new(top.path()).add(Path::new("zeros"), zeros);
        assert!(matches!(refused, Err(BuildError::Entry(why)) if why.contains("256 MiB")));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            cases: 300,
            ..ProptestConfig::default()
        })]

        #[test]
        fn damage_is_the_entrys_fault_and_stays_in_its_folder(edits: [(Index, u8); 2]) {
            for (kind, mut bytes) in archives(b"int main() {}") {
                let (top, result) = unpacked(kind, &bytes);
                prop_assert!(result.is_ok() && top.path().join("files/a/bot.c").is_file());
                edits.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
                let (top, result) = unpacked(kind, &bytes);
                prop_assert!(!matches!(result, Err(BuildError::Organiser(_))));
                prop_assert_eq!(fs::read_dir(top.path()).unwrap().count(), 2);
            }
        }
    }
}
