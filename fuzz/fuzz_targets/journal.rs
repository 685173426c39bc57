//! A journal gives its tables, or a message.
#![no_main]

use std::{fs, io, sync::LazyLock};

use agon_record::{JOURNAL, Ledger};
use agon_report::{Tables, csv, terminal};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fs::write(FOLDER.path().join(JOURNAL), bytes).unwrap();
    // A very large event is in order, but slow.
    let ledger = Ledger::read(FOLDER.path()).ok().filter(|ledger| ledger.event().pairs <= 20_000);
    if let Some(ledger) = ledger {
        let tables = Tables::of(&ledger);
        let _ = csv::games(&tables.tally, &mut io::sink());
        assert!(!terminal::progress(&tables.tally).contains('\x1b'));
        assert!(!terminal::conduct(&tables.tally).contains('\x1b'));
    }
});
