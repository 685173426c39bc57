use std::{
    fs::{self, File, TryLockError},
    io::{self, Seek, SeekFrom, Write},
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use crate::{
    Error, JOURNAL, Ledger, Line,
    parsed::{Parsed, outline},
};

/// What a power cut can cost. A killed process costs nothing, as each line is written at once.
const SYNC_EVERY: Duration = Duration::from_millis(250);

/// Where the torn ends of a journal are kept.
const TORN: &str = "journal.torn";

/// Stands between a folder's name and the time at which it was set aside.
pub(crate) const ASIDE: &str = ".set-aside-";

/// The one writer of an event's journal. It holds the folder's lock until it is dropped.
#[derive(Debug)]
pub struct Journal {
    file: File,
    ledger: Ledger,
    torn: Option<PathBuf>,
    unsynced_since: Option<Instant>,
    line: Vec<u8>,
}

impl Journal {
    /// Locks and reads the journal in `folder`, making both if they are missing.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::writing(folder))?;
        let file = lock(folder)?;
        // The journal's name must survive a power cut too. Not every file system can do this.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        let ledger = Ledger::read_even_if_empty(folder)?;
        let mut journal = Self { file, ledger, torn: None, unsynced_since: None, line: Vec::new() };
        journal.mend_tail().map_err(Error::writing(&folder.join(JOURNAL)))?;
        Ok(journal)
    }

    /// Leaves the file ending in a whole line, and keeps what had to go.
    fn mend_tail(&mut self) -> io::Result<()> {
        let whole = self.ledger.cursor.offset;
        if self.file.metadata()?.len() > whole {
            let path = self.ledger.folder().join(TORN);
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
            self.file.read_exact_at(&mut last, whole - 1)?;
        }
        if last != *b"\n" {
            self.file.write_all(b"\n")?;
            self.ledger.cursor.advance(b"\n");
        }
        Ok(())
    }

    /// The file to which a torn last line was moved on opening, if there was one.
    pub fn torn(&self) -> Option<&Path> {
        self.torn.as_deref()
    }

    /// What the journal holds.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Appends `line`. After an error the journal is as it was before.
    pub fn append(&mut self, line: Line) -> Result<(), Error> {
        let offset = self.ledger.cursor.offset;
        if let Err(cause) = self.write(line, offset) {
            let _ = self.file.set_len(offset);
            return Err(Error::writing(self.ledger.path())(cause));
        }
        self.ledger.cursor.advance(&self.line);
        self.unsynced_since.get_or_insert_with(Instant::now);
        self.sync_if_due()
    }

    fn write(&mut self, line: Line, offset: u64) -> io::Result<()> {
        self.line.clear();
        line.write(&mut self.line)?;
        self.file.write_all(&self.line)?;
        // The ledger learns from the stored bytes, so that a resumed run sees what this one saw.
        let parsed =
            Parsed::from_json(outline(&mut self.line)).map_err(|_| io::ErrorKind::InvalidData)?;
        self.ledger.apply(parsed, offset).map_err(io::Error::other)
    }

    /// Syncs if a line has waited long enough, so that fast games share the cost of one sync.
    pub fn sync_if_due(&mut self) -> Result<(), Error> {
        match self.unsynced_since {
            Some(since) if since.elapsed() >= SYNC_EVERY => self.sync(),
            _ => Ok(()),
        }
    }

    /// Puts every line on the disk.
    pub fn sync(&mut self) -> Result<(), Error> {
        self.unsynced_since = None;
        self.file.sync_data().map_err(Error::writing(self.ledger.path()))
    }
}

fn lock(folder: &Path) -> Result<File, Error> {
    let path = folder.join(JOURNAL);
    let file = File::options().read(true).append(true).create(true).open(&path);
    let file = file.map_err(Error::writing(&path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::Locked(folder.into())),
        Err(TryLockError::Error(cause)) => Err(Error::writing(&path)(cause)),
    }
}

/// Renames an event's folder, so that the event starts anew, and returns its new path.
/// A folder without a journal is left where it is.
pub fn set_aside(folder: &Path) -> Result<Option<PathBuf>, Error> {
    if !folder.join(JOURNAL).exists() {
        return Ok(None);
    }
    let _lock = lock(folder)?;
    let here = std::env::current_dir().map_err(Error::reading(folder))?;
    let whole = folder.canonicalize().map_err(Error::reading(folder))?;
    if here.starts_with(&whole) {
        let message = "holds the current folder, so it cannot be moved aside; choose another one";
        return Err(Error::in_file(folder, message));
    }
    let stamp = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S").to_string();
    let mut name = folder.file_name().unwrap_or_default().to_owned();
    name.push(format!("{ASIDE}{stamp}"));
    while folder.with_file_name(&name).exists() {
        name.push("+");
    }
    let aside = folder.with_file_name(name);
    fs::rename(folder, &aside).map_err(Error::writing(&aside))?;
    Ok(Some(aside))
}
