//! Locks an event's journal, mends a torn end, and appends lines.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use agon_model::FileError;
use agon_tournament::JournalIndex;

use crate::{
    event_folder::JOURNAL,
    journal_line::JournalLine,
    journal_reader::read_even_if_empty,
    parsed_line::{ParsedLine, outline},
};

/// The most that a power cut can lose. A killed process loses nothing, as each line is written at
/// once.
const SYNC_EVERY: Duration = Duration::from_millis(250);

/// Where the torn ends of a journal are kept.
const TORN: &str = "journal.torn";

/// The one writer of an event's journal. It holds the folder's lock until it is dropped.
#[derive(Debug)]
pub struct Journal {
    file: File,
    index: JournalIndex,
    torn: Option<PathBuf>,
    unsynced_since: Option<Instant>,
    line: Vec<u8>,
}

impl Journal {
    /// Locks and reads the journal in `folder`, making both if they are missing.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
        let file = lock(folder)?;
        // Sync the folder too, so that a new journal survives a power cut. Not every file system
        // can.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        let index = read_even_if_empty(folder)?;
        let mut journal = Self { file, index, torn: None, unsynced_since: None, line: Vec::new() };
        journal.mend_tail().map_err(FileError::writing(&folder.join(JOURNAL)))?;
        Ok(journal)
    }

    /// Makes the file end in a whole line. A torn last line is moved to another file.
    fn mend_tail(&mut self) -> io::Result<()> {
        let whole = self.index.read_to.offset;
        if self.file.metadata()?.len() > whole {
            let path = self.index.folder().join(TORN);
            let mut kept = File::options().append(true).create(true).open(&path)?;
            self.file.seek(SeekFrom::Start(whole))?;
            io::copy(&mut self.file, &mut kept)?;
            kept.write_all(b"\n")?;
            kept.sync_data()?;
            self.file.set_len(whole)?;
            self.torn = Some(path);
        }
        let mut last = *b"\n";
        if whole > 0 {
            self.file.seek(SeekFrom::Start(whole - 1))?;
            self.file.read_exact(&mut last)?;
        }
        if last != *b"\n" {
            self.file.write_all(b"\n")?;
            self.index.read_to.advance(b"\n");
        }
        Ok(())
    }

    /// The file to which a torn last line was moved on opening, if there was one.
    pub fn torn(&self) -> Option<&Path> {
        self.torn.as_deref()
    }

    /// What the journal holds.
    pub fn index(&self) -> &JournalIndex {
        &self.index
    }

    /// Appends `line`. After an error the journal is as it was before.
    pub fn append(&mut self, line: JournalLine) -> Result<(), FileError> {
        let offset = self.index.read_to.offset;
        if let Err(cause) = self.write(line, offset) {
            let _ = self.file.set_len(offset);
            return Err(FileError::writing(self.index.path())(cause));
        }
        self.index.read_to.advance(&self.line);
        self.unsynced_since.get_or_insert_with(Instant::now);
        self.sync_if_due()
    }

    fn write(&mut self, line: JournalLine, offset: u64) -> io::Result<()> {
        self.line.clear();
        line.write(&mut self.line)?;
        self.file.write_all(&self.line)?;
        // The index is updated from the stored bytes, so that a resumed run sees what this one saw.
        let parsed = ParsedLine::from_json(outline(&mut self.line))
            .map_err(|_| io::ErrorKind::InvalidData)?;
        parsed.add_to(&mut self.index, offset).map_err(io::Error::other)
    }

    /// Syncs if a line has waited long enough, so that fast games share the cost of one sync.
    pub fn sync_if_due(&mut self) -> Result<(), FileError> {
        match self.unsynced_since {
            Some(since) if since.elapsed() >= SYNC_EVERY => self.sync(),
            _ => Ok(()),
        }
    }

    /// Puts every line on the disk.
    pub fn sync(&mut self) -> Result<(), FileError> {
        self.unsynced_since = None;
        self.file.sync_data().map_err(FileError::writing(self.index.path()))
    }
}

/// Opens the journal in `folder`, and takes its lock.
pub(crate) fn lock(folder: &Path) -> Result<File, FileError> {
    let path = folder.join(JOURNAL);
    let file = File::options().read(true).append(true).create(true).open(&path);
    let file = file.map_err(FileError::writing(&path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(FileError::Locked(folder.into())),
        Err(TryLockError::Error(cause)) => Err(FileError::writing(&path)(cause)),
    }
}
