//! What several commands do with their flags.

use crate::exit::refusal_of;
use std::path::{Path, PathBuf};

use agon_config::MOST_CONCURRENCY;
use agon_model::{Event, escape};
use agon_rules::{GameName, Position};
use anyhow::Result;
use clap::builder::RangedU64ValueParser;

/// The folder in which events get folders of their own, unless `--out` says otherwise.
pub const RESULTS: &str = "results";

/// The folder of `event`, unless `out` names another.
pub fn event_folder(event: &Event, out: Option<&Path>) -> PathBuf {
    out.map_or_else(|| Path::new(RESULTS).join(escape::file_name(&event.name)), PathBuf::from)
}

/// Parses `--concurrency`.
pub fn concurrency_parser() -> RangedU64ValueParser<usize> {
    (1..=MOST_CONCURRENCY as u64).into()
}

/// The position that `--position` gives, or else the start of `game`.
pub fn position_or_start(game: GameName, position: Option<&str>) -> Result<Position> {
    position.map_or(Ok(game.start()), |text| Position::parse(game, text).map_err(refusal_of))
}
