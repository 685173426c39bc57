//! Writes the built-in book of fair openings for `neutron`.
//!
//! `fair_book` prints `src/openings/fair_book.txt`. Stored events depend on that file, so this is
//! for checking it and not for changing it.

use std::io::{self, Write};

use agon_engines::balanced_openings;
use agon_model::spell_moves;
use agon_rules::GameName;

const TURNS: u32 = 6;
const SAFE_TURNS: u32 = 12;
const COUNT: usize = 4_000;
const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let book = balanced_openings(GameName::NEUTRON, Some(TURNS), Some(SAFE_TURNS), COUNT, SEED)?;
    let mut out = io::stdout().lock();
    for line in book {
        writeln!(out, "{}", spell_moves(&line))?;
    }
    Ok(())
}
