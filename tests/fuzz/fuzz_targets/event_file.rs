//! An event file gives a plan or a message. Nothing is started.
#![no_main]

use std::{path::Path, sync::LazyLock};

use agon_config::{EngineSpec, EventFile, ProtocolChoice};
use agon_runner::resolve_file;
use tempfile::TempDir;

static EMPTY: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The reader looks at the files that an event names: keep it inside the empty folder.
    if text.replace("/move", "").contains(['/', '~', '\\']) || text.contains("..") {
        return;
    }
    let path = EMPTY.path().join("cup.toml");
    let Ok(file) = EventFile::parse(text, &path) else { return };
    // Resolving these would run a command of the fuzzer's making.
    let runs = |it: &EngineSpec| it.build.is_some() || it.protocol == Some(ProtocolChoice::Auto);
    if file.spec.engine.iter().flatten().any(runs) {
        return;
    }
    if let Ok(plan) = resolve_file(&file, Path::new("agon")) {
        assert!(plan.engines.len() >= 2);
    }
});
