//! Keeps a journal's index in a file beside it, so that the rating list need not read again every
//! journal that has not changed.
//!
//! The cache is never needed. If it is missing, out of date or damaged, the journal is read.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    path::Path,
    time::SystemTime,
};

use agon_model::{FileError, as_text};
use agon_rules::GameName;
use agon_tournament::JournalIndex;
use serde::{Deserialize, Serialize};

use crate::{atomic_write::replace_file, event_folder::JOURNAL, journal_reader::read_index};

const CACHE: &str = "journal.cache";
/// The header is shorter than this. Only so much is read of a cache whose event is not wanted.
const HEADER_BYTES: usize = 256;

/// The cache's first line.
#[derive(Serialize, Deserialize)]
struct Header {
    stamp: Stamp,
    #[serde(with = "as_text")]
    game: GameName,
    rated: bool,
}

/// The state of a journal, and of agon, for which a cache holds.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stamp {
    layout: u64,
    bytes: u64,
    modified: SystemTime,
}

impl Stamp {
    fn of(folder: &Path) -> Option<Self> {
        let journal = fs::metadata(folder.join(JOURNAL)).ok()?;
        let (layout, modified) = (JournalIndex::layout(), journal.modified().ok()?);
        Some(Self { layout, bytes: journal.len(), modified })
    }
}

/// The index of the journal in `folder`, if its event is a rated one of `game`.
pub fn read_if_rated(folder: &Path, game: GameName) -> Result<Option<JournalIndex>, FileError> {
    let stamp = Stamp::of(folder);
    if let Some((header, rest)) = open(folder, stamp) {
        if !header.rated || header.game != game {
            return Ok(None);
        }
        let cached = index_in(rest, folder);
        if cached.is_some() {
            return Ok(cached);
        }
    }
    let index = read_index(folder)?;
    write(&index, stamp);
    Ok(Some(index).filter(|index| index.event().rated && index.event().game == game))
}

/// The index of the journal in `folder`, from its cache if that is up to date. Nothing is written.
pub fn read_with_cache(folder: &Path) -> Result<JournalIndex, FileError> {
    cached_index(folder).map_or_else(|| read_index(folder), Ok)
}

/// The index in the cache in `folder`, if that is up to date.
pub(crate) fn cached_index(folder: &Path) -> Option<JournalIndex> {
    index_in(open(folder, Stamp::of(folder))?.1, folder)
}

fn index_in(rest_of_cache: BufReader<File>, folder: &Path) -> Option<JournalIndex> {
    JournalIndex::read(&mut BufReader::new(rest_of_cache), folder.join(JOURNAL))
}

/// Brings the cache of `index` up to date. The caller must hold the journal's lock.
pub fn cache_index(index: &JournalIndex) {
    let stamp = Stamp::of(index.folder());
    if open(index.folder(), stamp).is_none() {
        write(index, stamp);
    }
}

/// The header of the cache in `folder`, and the rest of it, if it holds for `stamp`.
fn open(folder: &Path, stamp: Option<Stamp>) -> Option<(Header, BufReader<File>)> {
    let path = Some(folder.join(CACHE)).filter(|path| path.is_file())?;
    let (mut input, mut line) =
        (BufReader::with_capacity(HEADER_BYTES, File::open(path).ok()?), Vec::new());
    input.by_ref().take(HEADER_BYTES as u64).read_until(b'\n', &mut line).ok()?;
    let header: Header = serde_json::from_slice(&line).ok()?;
    (Some(header.stamp) == stamp).then_some((header, input))
}

/// `stamp` must be from before the journal was read. A failure only costs time, so it is ignored.
fn write(index: &JournalIndex, stamp: Option<Stamp>) {
    let Some(stamp) = stamp.filter(|stamp| stamp.bytes == index.read_to.offset) else { return };
    let header = Header { stamp, game: index.event().game, rated: index.event().rated };
    let _ = replace_file(&index.folder().join(CACHE), |to| {
        serde_json::to_writer(&mut *to, &header)?;
        to.write_all(b"\n")?;
        index.write(to)
    });
}
