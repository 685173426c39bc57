//! Appends lines to an event's journal, and syncs them to the disk. On opening the journal, it
//! repairs a torn last line, which is one whose write was cut short.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use agon_model::FileError;
use agon_tournament::JournalIndex;

use crate::{
    event_folder::JOURNAL,
    journal_line::JournalLine,
    journal_line_parser::{ParsedLine, outline},
    journal_lock::lock,
    journal_reader::read_even_if_empty,
};

/// The journal is synced to the disk once its oldest unsynced line has waited this long. So a power
/// cut loses only the games that finished in about this much time.
///
/// If only the process is killed, no line is lost, because each line is passed to the operating
/// system as soon as it is appended.
const SYNC_INTERVAL: Duration = Duration::from_millis(250);

/// The name of the file to which torn last lines are moved.
const TORN_LINES_FILE: &str = "journal.torn";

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
    /// Locks and reads the journal in `folder`. Creates the folder and the journal if they are
    /// missing.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
        let file = lock(folder)?;
        // Sync the folder too, so that a new journal survives a power cut. Some file systems cannot
        // sync a folder, so an error is ignored.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        let index = read_even_if_empty(folder)?;
        let mut journal = Self { file, index, torn: None, unsynced_since: None, line: Vec::new() };
        journal.repair_last_line().map_err(FileError::writing(&folder.join(JOURNAL)))?;
        Ok(journal)
    }

    /// Makes the journal end with a complete line. A torn last line is moved to `journal.torn`, and
    /// a missing final newline is added.
    fn repair_last_line(&mut self) -> io::Result<()> {
        let whole = self.index.read_to.offset;
        if self.file.metadata()?.len() > whole {
            let path = self.index.folder().join(TORN_LINES_FILE);
            let mut kept = File::options().append(true).create(true).open(&path)?;
            self.file.seek(SeekFrom::Start(whole))?;
            io::copy(&mut self.file, &mut kept)?;
            kept.write_all(b"\n")?;
            kept.sync_data()?;
            self.cut_to(whole)?;
            self.torn = Some(path);
        }
        let mut last = *b"\n";
        if whole > 0 {
            self.file.seek(SeekFrom::Start(whole - 1))?;
            self.file.read_exact(&mut last)?;
        }
        self.file.seek(SeekFrom::End(0))?;
        if last != *b"\n" {
            self.file.write_all(b"\n")?;
            self.index.read_to.advance(b"\n");
        }
        Ok(())
    }

    /// Shortens the journal to `length`, where the next line is then written.
    fn cut_to(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }

    /// The file to which a torn last line was moved on opening, if there was one.
    pub fn torn(&self) -> Option<&Path> {
        self.torn.as_deref()
    }

    /// What the journal holds.
    pub fn index(&self) -> &JournalIndex {
        &self.index
    }

    /// Appends `line`. If the write fails, the journal is left as it was.
    pub fn append(&mut self, line: JournalLine) -> Result<(), FileError> {
        let offset = self.index.read_to.offset;
        if let Err(cause) = self.write(line, offset) {
            let _ = self.cut_to(offset);
            return Err(FileError::writing(self.index.path())(cause));
        }
        self.index.read_to.advance(&self.line);
        self.unsynced_since.get_or_insert_with(Instant::now);
        self.sync_if_due()
    }

    /// Appends and syncs `lines`. If a write fails, none of them is kept.
    pub fn append_all<'a>(
        &mut self,
        lines: impl IntoIterator<Item = JournalLine<'a>>,
    ) -> Result<(), FileError> {
        let offset = self.index.read_to.offset;
        if let Err(error) = lines.into_iter().try_for_each(|line| self.append(line)) {
            let _ = self.cut_to(offset);
            self.index = read_even_if_empty(self.index.folder())?;
            return Err(error);
        }
        self.sync()
    }

    fn write(&mut self, line: JournalLine, offset: u64) -> io::Result<()> {
        self.line.clear();
        line.write(&mut self.line, self.index.has_event())?;
        self.file.write_all(&self.line)?;
        // The index is updated by parsing the bytes that were written. So a resumed run, which
        // reads those bytes, builds exactly the same index.
        let parsed = ParsedLine::from_json(outline(&mut self.line))
            .map_err(|_| io::ErrorKind::InvalidData)?;
        parsed.add_to(&mut self.index, offset).map_err(io::Error::other)
    }

    /// Syncs the journal if its oldest unsynced line has waited for `SYNC_INTERVAL`. The wait lets
    /// many fast games share the cost of one sync.
    pub fn sync_if_due(&mut self) -> Result<(), FileError> {
        match self.unsynced_since {
            Some(since) if since.elapsed() >= SYNC_INTERVAL => self.sync(),
            _ => Ok(()),
        }
    }

    /// Syncs every appended line to the disk now.
    pub fn sync(&mut self) -> Result<(), FileError> {
        self.unsynced_since = None;
        self.file.sync_data().map_err(FileError::writing(self.index.path()))
    }
}
