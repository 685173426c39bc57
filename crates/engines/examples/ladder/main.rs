//! Measures the ratings of a game's ladder.
//!
//! `ladder GAME [FOLDER]` plays each rung against the two rungs above it, fits all the games
//! together, and prints the tables of `docs/reference/ladder.md`. Everything is seeded, so the
//! output is the same on every machine.
//!
//! With `FOLDER`, results are kept there and are not played again. So a run can be resumed, and
//! adding a rung costs only that rung's games. Empty the folder after any change of play.

mod fit;
mod game;
mod pairing;
mod result_file;
mod tables;

use std::{error::Error, path::Path, process::ExitCode};

use agon_engines::ladder::rungs;
use agon_model::Event;

use crate::{fit::Fit, pairing::Pairing};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let Err(error) = measure() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn measure() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (game, folder) = match &arguments[..] {
        [game] => (game, None),
        [game, folder] => (game, Some(Path::new(folder))),
        _ => return Err("usage: ladder GAME [FOLDER]".into()),
    };
    let event = Event::new("ladder".into(), game.to_string_lossy().parse()?);
    let rungs = rungs(event.game).ok_or_else(|| format!("{} has no ladder", event.game))?;

    let mut pairings = Vec::new();
    for upper in 1..rungs.len() {
        for lower in (upper.saturating_sub(2)..upper).rev() {
            let pairing = Pairing::play(&event, rungs, lower, upper, folder)?;
            eprintln!("{} over {}: {}", rungs[upper].name, rungs[lower].name, pairing.gap());
            pairings.push(pairing);
        }
    }
    let fit = Fit::new(rungs, &pairings)?;
    tables::print_ratings(rungs, &pairings, &fit);
    tables::print_consistency(rungs, &pairings, &fit);
    Ok(())
}
