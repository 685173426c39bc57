//! Helpers for the flags that several commands share: `--concurrency` and `--position`.

use agon_config::MOST_CONCURRENCY;
use agon_rules::{GameName, Position};
use anyhow::Result;
use clap::builder::RangedU64ValueParser;

use crate::exit::refusal_of;

/// Parses `--concurrency`.
pub fn concurrency_parser() -> RangedU64ValueParser<usize> {
    (1..=MOST_CONCURRENCY as u64).into()
}

/// The position that `--position` gives, or else the start of `game`.
pub fn position_or_start(game: GameName, position: Option<&str>) -> Result<Position> {
    position.map_or(Ok(game.start()), |text| Position::parse(game, text).map_err(refusal_of))
}
