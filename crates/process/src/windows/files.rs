//! What is particular to Windows's files: they can be held open, and their locks bind readers too.

use std::{
    env,
    fs::{self, File, Metadata, TryLockError},
    io,
    os::windows::{fs::OpenOptionsExt, io::AsRawHandle},
    path::Path,
    ptr, thread,
    time::Duration,
};

use windows_sys::Win32::{
    Foundation::{ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION},
    Storage::FileSystem::{
        BY_HANDLE_FILE_INFORMATION, FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS,
        FILE_FLAG_OPEN_REPARSE_POINT, FILE_SHARE_DELETE, FILE_SHARE_READ, FileBasicInfo,
        GetFileInformationByHandle, GetFileInformationByHandleEx, LockFile,
    },
};

use super::calls::{check, is_error};

/// A virus scanner or an indexer holds a new file for a moment. These are the pauses between the
/// attempts to rename one, in milliseconds.
const RENAME_PAUSES: [u64; 5] = [10, 30, 60, 150, 250];

/// Does nothing: a file runs by its ending, and a user's temporary files are private already.
pub fn give_to_owner_alone(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Always false, since Windows keeps a user's own folders private.
pub fn is_open_to_others(_: &Metadata) -> bool {
    false
}

/// Deletes `folder` with all that is in it.
pub fn remove_folder(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder)
}

/// Locks `file` against other calls of this function, until it is closed. Readers are not held up.
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    // Nobody else can read the bytes that are locked, so this locks one far past any file's end.
    // SAFETY: the call takes no pointer.
    check(unsafe { LockFile(file.as_raw_handle(), 0, 1 << 30, 1, 0) }).map_err(|error| {
        match is_error(&error, ERROR_LOCK_VIOLATION) {
            true => TryLockError::WouldBlock,
            false => TryLockError::Error(error),
        }
    })
}

/// Opens a file that stands for a folder, so that the folder can be locked. Windows locks no folder
/// itself. One temporary file stands for all, since such locks are short.
pub fn open_for_locking(_folder: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(env::temp_dir().join("agon.lock"))
}

/// Renames a file or a folder, in place of any file at `to`. If another program holds it open, the
/// error is [`io::ErrorKind::ResourceBusy`], and says what to do.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let is_fixed = || fs::metadata(to).is_ok_and(|it| it.is_dir() || it.permissions().readonly());
    let is_held = |error: &io::Error| {
        is_error(error, ERROR_SHARING_VIOLATION)
            || is_error(error, ERROR_ACCESS_DENIED) && !is_fixed()
    };
    for pause in RENAME_PAUSES {
        match fs::rename(from, to) {
            Err(error) if is_held(&error) => thread::sleep(Duration::from_millis(pause)),
            renamed => return renamed,
        }
    }
    let what = if from.is_dir() { "a file in the folder" } else { "it" };
    let message =
        format!("another program, such as a spreadsheet, has {what} open; close it there");
    Err(io::Error::new(io::ErrorKind::ResourceBusy, message))
}

/// Like [`rename`], for a folder with the file `lock` in it, which is closed. Windows renames no
/// folder with an open file, so nobody can have taken the lock meanwhile.
pub fn rename_locked(from: &Path, to: &Path, lock: File) -> io::Result<()> {
    drop(lock);
    rename(from, to)
}

/// Returns a test of whether some process has a file open for writing.
pub fn files_being_written() -> impl Fn(&Path) -> bool {
    |path| {
        let opened =
            File::options().read(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path);
        opened.is_err_and(|error| is_error(&error, ERROR_SHARING_VIOLATION))
    }
}

/// A file's number, size and times. While the stamp is unchanged, the contents are taken to be
/// unchanged too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileStamp {
    number: [u32; 2],
    size: u64,
    times: [i64; 2],
}

impl FileStamp {
    /// The stamp that the file at `path` has now.
    pub fn of(path: &Path) -> io::Result<Self> {
        // With no access asked for, this gets in no other program's way.
        let open = |flags| {
            File::options()
                .access_mode(0)
                .custom_flags(FILE_FLAG_BACKUP_SEMANTICS | flags)
                .open(path)
        };
        // A program from the Store is a link that can be started, but not followed.
        let file = open(0).or_else(|_| open(FILE_FLAG_OPEN_REPARSE_POINT))?;
        let (mut facts, mut times) =
            (BY_HANDLE_FILE_INFORMATION::default(), FILE_BASIC_INFO::default());
        let (file, size) = (file.as_raw_handle(), size_of_val(&times) as u32);
        // SAFETY: the file is still open, and each call fills in the structure that it is given.
        unsafe {
            check(GetFileInformationByHandle(file, &mut facts))?;
            check(GetFileInformationByHandleEx(
                file,
                FileBasicInfo,
                ptr::from_mut(&mut times).cast(),
                size,
            ))?;
        }
        Ok(Self {
            number: [facts.nFileIndexHigh, facts.nFileIndexLow],
            size: u64::from(facts.nFileSizeHigh) << 32 | u64::from(facts.nFileSizeLow),
            times: [times.LastWriteTime, times.ChangeTime],
        })
    }

    /// Whether this is the same file as `earlier`, and longer.
    pub fn has_grown_from(&self, earlier: &Self) -> bool {
        self.number == earlier.number && self.size > earlier.size
    }
}
