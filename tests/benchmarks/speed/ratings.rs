//! Ratings of very many games, and of very many engines.

use std::{
    fs::File,
    io::{BufWriter, Write},
    process::Command,
};

use agon_model::rng::Rng;
use anyhow::{Result, ensure};

use crate::{
    Peers,
    measure::{Bench, compare, medians},
};

const GAMES: usize = 1_000_000;

/// The same invented games as `games.csv` and as `games.pgn`, among engines 800 Elo apart in all.
fn invent(engines: u64) -> Result<Bench> {
    let (bench, mut rng) = (Bench::new()?, Rng::new(1));
    let create = |name| File::create(bench.path(name)).map(BufWriter::new);
    let (mut csv, mut pgn) = (create("games.csv")?, create("games.pgn")?);
    writeln!(csv, "white,black,result")?;
    for _ in 0..GAMES {
        let white = rng.below(engines);
        let black = (white + 1 + rng.below(engines - 1)) % engines;
        let expected =
            1.0 / (1.0 + 10f64.powf(2.0 * (black as f64 - white as f64) / engines as f64));
        let result =
            if (rng.below(1 << 30) as f64) < expected * f64::from(1 << 30) { "1-0" } else { "0-1" };
        writeln!(csv, "e{white},e{black},{result}")?;
        writeln!(
            pgn,
            "[White \"e{white}\"]\n[Black \"e{black}\"]\n[Result \"{result}\"]\n\n{result}\n"
        )?;
    }
    csv.flush().and_then(|()| pgn.flush())?;
    Ok(bench)
}

pub fn run(peers: &Peers) -> Result<()> {
    let bench = invent(200)?;
    let [seconds, bytes, ordo_seconds, ordo_bytes] = medians(3, || {
        let agon = bench.agon("ratings games.csv --csv")?;
        ensure!(bench.printed()?.lines().count() == 201, "not every engine was rated");
        let Some(path) = &peers.ordo else {
            return Ok([agon.seconds, agon.bytes, f64::NAN, f64::NAN]);
        };
        let ordo = bench.cost(Command::new(agon_process::real_path(path)?).args([
            "-q",
            "-p",
            "games.pgn",
        ]))?;
        Ok([agon.seconds, agon.bytes, ordo.seconds, ordo.bytes])
    })?;
    compare("ratings of 1,000,000 games of 200 engines", "s", seconds, ("Ordo", ordo_seconds));
    compare("their memory", "MB", bytes / 1e6, ("Ordo", ordo_bytes / 1e6));

    let many = invent(5000)?.agon("ratings games.csv --csv")?;
    println!(
        "ratings of 1,000,000 games of 5,000 engines: {:.2} s, {:.0} MB",
        many.seconds,
        many.bytes / 1e6
    );
    Ok(())
}
