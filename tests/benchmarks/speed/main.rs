//! agon's speed and memory, each measured beside a baseline in the same run.
//!
//! `cargo bench --bench speed -- [WORK]... [--PEER PATH]...`; `docs/reference/performance.md` has the method.
//! Peers are programs that the user has built: this neither fetches nor builds one.

mod engine;
mod journal;
mod league;
mod measure;
mod moves;
mod perft;
mod ratings;
mod site;
mod tune;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Arguments {
    /// What to measure [default: all]
    works: Vec<Work>,
    #[command(flatten)]
    peers: Peers,
    /// Given by cargo
    #[arg(long, hide = true)]
    bench: bool,
    /// Makes this program the engine that the others measure with
    #[arg(long, hide = true)]
    engine: Option<engine::Style>,
}

/// The paths of other programs to measure beside agon.
#[derive(clap::Args)]
struct Peers {
    #[arg(long)]
    fastchess: Option<PathBuf>,
    #[arg(long)]
    c_chess_cli: Option<PathBuf>,
    #[arg(long)]
    ordo: Option<PathBuf>,
    /// Another build of agon, such as the last release
    #[arg(long)]
    other_agon: Option<PathBuf>,
    /// A native build for large boards
    #[arg(long)]
    fairy_stockfish: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Work {
    Moves,
    Release,
    Cores,
    Ratings,
    Memory,
    Resume,
    League,
    Site,
    Tune,
    Perft,
}

fn main() -> Result<()> {
    let Arguments { works, peers, engine, .. } = Arguments::parse();
    if let Some(style) = engine {
        return engine::serve(style);
    }
    for work in
        Work::value_variants().iter().filter(|work| works.is_empty() || works.contains(work))
    {
        match work {
            Work::Moves => moves::cost(&peers),
            Work::Release => moves::beside_other_agon(peers.other_agon.as_deref()),
            Work::Cores => moves::cores(),
            Work::Ratings => ratings::run(&peers),
            Work::Memory => journal::memory(),
            Work::Resume => journal::resume(),
            Work::League => league::run(),
            Work::Site => site::run(),
            Work::Tune => tune::run(),
            Work::Perft => perft::run(&peers),
        }?;
        println!();
    }
    Ok(())
}
