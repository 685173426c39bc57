//! Turns a [`JournalIndex`] into bytes and back, so that it can be cached.

use std::{
    hash::BuildHasher,
    io::{self, BufRead, Write},
    path::PathBuf,
};

use rustc_hash::FxBuildHasher;

use crate::{game_summary::GameSummary, journal_index::JournalIndex};

/// Raise this when the bytes change, or when a journal would give another index than before.
const LAYOUT: u32 = 5;

impl JournalIndex {
    /// A number that is equal in two builds of agon if they can read each other's bytes. It is a
    /// hash, because the summaries hold hashes that may differ between builds.
    pub fn layout() -> u64 {
        FxBuildHasher.hash_one((LAYOUT, env!("CARGO_PKG_VERSION")))
    }

    /// Writes a line of JSON with everything but the games, and then the games.
    pub fn write(&self, to: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *to, &(self, self.summaries().map(<[_]>::len)))?;
        to.write_all(b"\n")?;
        let mut bytes = Vec::new();
        self.summaries().into_iter().flatten().try_for_each(|game| {
            bytes.clear();
            game.write(&mut bytes);
            to.write_all(&bytes)
        })
    }

    /// Reads what [`JournalIndex::write`] wrote for the journal at `path`. Returns `None` if it is
    /// damaged.
    pub fn read(from: &mut impl BufRead, path: PathBuf) -> Option<Self> {
        let mut line = Vec::new();
        from.read_until(b'\n', &mut line).ok()?;
        let (mut index, [games, set_aside, before_rulings]): (Self, [usize; 3]) =
            serde_json::from_slice(&line).ok()?;
        let mut summaries = |count: usize| {
            let (mut all, mut bytes) = (Vec::new(), [0; GameSummary::BYTES]);
            all.try_reserve_exact(count).ok()?;
            for _ in 0..count {
                from.read_exact(&mut bytes).ok()?;
                all.push(GameSummary::from_bytes(&bytes)?);
            }
            Some(all)
        };
        (index.path, index.games) = (path, summaries(games)?);
        (index.set_aside, index.before_rulings) =
            (summaries(set_aside)?, summaries(before_rulings)?);
        index.is_consistent().then_some(index)
    }
}
