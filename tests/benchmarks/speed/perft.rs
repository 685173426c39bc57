//! Counting the lines of an Amazons position.

use std::{fs, process::Command};

use agon_rules::{Game, GameName};
use anyhow::{Result, ensure};

use crate::{
    Peers, engine,
    measure::{Bench, compare, medians},
};

pub fn run(peers: &Peers) -> Result<()> {
    let mut position = GameName::AMAZONS.start();
    for text in &engine::amazons_game()[..10] {
        position.try_play(position.parse_move(text)?)?;
    }
    let (bench, lines) = (Bench::new()?, position.perft(3));
    let orders = format!(
        "uci\nsetoption name UCI_Variant value amazons\nposition fen {position} - - 0 1\ngo perft 3\nquit\n"
    );
    fs::write(bench.path("orders"), orders)?;
    let rate = |command: &mut Command| {
        let seconds = bench.cost(command)?.seconds;
        ensure!(bench.printed()?.contains(&lines.to_string()), "{command:?} counted otherwise");
        Ok(lines as f64 / seconds / 1e6)
    };
    let [agon, fairy] = medians(3, || {
        let arguments = ["perft", "amazons", "3", "--position", &position.to_string()];
        let agon = rate(Command::new(env!("CARGO_BIN_EXE_agon")).args(arguments))?;
        let Some(path) = &peers.fairy_stockfish else { return Ok([agon, f64::NAN]) };
        Ok([
            agon,
            rate(
                Command::new("sh")
                    .args(["-c", "\"$0\" < orders"])
                    .arg(agon_process::real_path(path)?),
            )?,
        ])
    })?;
    compare(
        &format!("perft 3 after ten turns, {lines} lines"),
        "million/s",
        agon,
        ("Fairy-Stockfish", fairy),
    );
    Ok(())
}
