//! An event file gives a plan or a message. Nothing is started.
#![no_main]

use std::{path::Path, sync::LazyLock};

use tempfile::TempDir;

static EMPTY: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The reader looks at the files that an event names: keep it inside the empty folder.
    if text.replace("/move", "").contains(['/', '~', '\\']) || text.contains("..") {
        return;
    }
    let path = EMPTY.path().join("cup.toml");
    if let Ok(plan) = agon_runner::event_file::parse(text, &path, Path::new("agon")) {
        assert!(plan.contestants.len() >= 2);
    }
});
