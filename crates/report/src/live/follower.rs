//! Keeps a source up to date with its files.

use std::{
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    time::SystemTime,
};

use agon_record::{Error, JOURNAL, Source};
use agon_rules::GameName;

pub struct Follower {
    path: PathBuf,
    game: Option<GameName>,
    pub source: Source,
    stamps: Vec<Stamp>,
}

/// Enough of a file to see that it changed, and whether it only grew.
#[derive(PartialEq)]
struct Stamp {
    inode: u64,
    length: u64,
    modified: Option<SystemTime>,
}

impl Follower {
    pub fn open(path: &Path, game: Option<GameName>) -> Result<Self, Error> {
        // Stamps first: what is written in between is then looked for again, and not missed.
        let stamps = stamps(path);
        Ok(Self { path: path.into(), game, source: Source::open(path, game)?, stamps })
    }

    /// Reads what is new, and says if anything is. After an error it waits for the next change.
    pub fn catch_up(&mut self) -> Result<bool, Error> {
        let stamps = stamps(&self.path);
        if stamps == self.stamps {
            return Ok(false);
        }
        let only_grew = |(now, then): (&Stamp, &Stamp)| {
            now == then || now.inode == then.inode && now.length > then.length
        };
        let is_appended =
            stamps.len() == self.stamps.len() && stamps.iter().zip(&self.stamps).all(only_grew);
        self.stamps = stamps;
        if let (true, Source::Events(ledgers)) = (is_appended, &mut self.source)
            && ledgers.iter_mut().all(|ledger| ledger.catch_up().is_ok())
        {
            self.source = Source::from_events(std::mem::take(ledgers));
        } else {
            self.source = Source::open(&self.path, self.game)?;
        }
        Ok(true)
    }
}

fn stamps(path: &Path) -> Vec<Stamp> {
    let files = match Source::event_folders(path) {
        _ if path.join(JOURNAL).exists() => vec![path.join(JOURNAL)],
        Ok(folders) => folders.iter().map(|folder| folder.join(JOURNAL)).collect(),
        Err(_) => vec![path.into()],
    };
    let stamp = |file: fs::Metadata| Stamp {
        inode: file.ino(),
        length: file.len(),
        modified: file.modified().ok(),
    };
    files.iter().flat_map(fs::metadata).map(stamp).collect()
}
