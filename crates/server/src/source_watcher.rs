//! Keeps a source (an event, a folder of events or a file of results) up to date as its files
//! change.

use std::path::{Path, PathBuf};

use agon_model::FileError;
use agon_process::FileStamp;
use agon_rules::GameName;
use agon_store::{JOURNAL, Location, Source, locate};

pub struct SourceWatcher {
    path: PathBuf,
    game: Option<GameName>,
    pub source: Source,
    stamps: Vec<FileStamp>,
}

impl SourceWatcher {
    pub fn open(path: &Path, game: Option<GameName>) -> Result<Self, FileError> {
        // The stamps are taken before the files are read, so that the next `catch_up` notices a
        // write that happens in between.
        let stamps = stamps(path);
        Ok(Self { path: path.into(), game, source: Source::open(path, game)?, stamps })
    }

    /// Reads any changes to the files, and returns whether there were any. After an error, the
    /// files are not read again until they next change.
    pub fn catch_up(&mut self) -> Result<bool, FileError> {
        let stamps = stamps(&self.path);
        if stamps == self.stamps {
            return Ok(false);
        }
        let only_grew =
            |(now, then): (&FileStamp, &FileStamp)| now == then || now.has_grown_from(then);
        let is_appended =
            stamps.len() == self.stamps.len() && stamps.iter().zip(&self.stamps).all(only_grew);
        self.stamps = stamps;
        if let (true, Source::Events(indexes)) = (is_appended, &mut self.source)
            && indexes.iter_mut().all(|index| agon_store::catch_up(index).is_ok())
        {
            self.source = Source::from_events(std::mem::take(indexes));
        } else {
            self.source = Source::open(&self.path, self.game)?;
        }
        Ok(true)
    }
}

/// The stamps of the files that the source at `path` is read from. A stamp changes when its file
/// does.
fn stamps(path: &Path) -> Vec<FileStamp> {
    let files = match locate(path) {
        Ok(Location::Events(folders)) => folders.iter().map(|it| it.join(JOURNAL)).collect(),
        _ => vec![path.into()],
    };
    files.iter().flat_map(|file| FileStamp::of(file)).collect()
}
