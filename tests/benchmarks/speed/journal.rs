//! What a million games cost in memory, and in the time to resume.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    process::Command,
    time::Instant,
};

use agon_model::GameRecord;
use agon_store::Journal;
use agon_tournament::EventState;
use anyhow::{Context, Result, ensure};

use crate::{
    engine,
    measure::{Bench, compare, medians},
};

const GAMES: usize = 1_000_000;

/// Whole runs, with their tables and the list across events. The engines resign, to be quick.
pub fn memory() -> Result<()> {
    let peak = |games: usize| {
        let bench = Bench::new()?;
        fs::write(bench.path("event.toml"), engine::event("resigning", games, "")?)?;
        anyhow::Ok(bench.agon("run event.toml --quiet")?.bytes)
    };
    let (few, many) = (peak(10_000)?, peak(GAMES)?);
    compare("memory of a run of 1,000,000 games", "MB", many / 1e6, ("of 10,000", few / 1e6));
    println!("that is {:.1} bytes more a game", (many - few) / (GAMES - 10_000) as f64);
    Ok(())
}

/// The journal holds copies of one real pair of games, under all the pair numbers.
pub fn resume() -> Result<()> {
    let bench = Bench::new()?;
    let event = |pairs: usize| {
        let engines = "[[engine]]\nname = 'a'\nbuiltin = 'greedy'\n[[engine]]\nname = 'b'\nbuiltin = 'greedy'";
        fs::write(
            bench.path("event.toml"),
            format!("game = 'amazons'\ntime = '100'\npairs = {pairs}\n{engines}"),
        )
    };
    let run = || bench.agon("run event.toml --quiet --out out");
    event(1)?;
    run()?;
    let path = bench.path("out/journal.jsonl");
    let played = fs::read_to_string(&path)?;
    let mut journal = BufWriter::new(File::options().append(true).open(&path)?);
    for (pair, line) in
        (2..=GAMES / 2).flat_map(|pair| played.lines().skip(1).map(move |line| (pair, line)))
    {
        let numbered = line.replacen("\"pair\":1,", &format!("\"pair\":{pair},"), 1);
        writeln!(journal, "{}", numbered.replacen("~1\"", &format!("~{pair}\""), 1))?;
    }
    journal.into_inner()?.sync_all()?;
    let turns =
        serde_json::from_str::<GameRecord>(played.lines().nth(1).context("no game")?)?.turns();

    let mut pairs = GAMES / 2;
    let [count, ready, whole] = medians(3, || {
        let count = bench.cost(Command::new("wc").arg("-l").arg(&path))?.seconds;
        pairs += 1;
        event(pairs)?;
        let whole = run()?.seconds;

        let began = Instant::now();
        let journal = Journal::open(&bench.path("out"))?;
        ensure!(EventState::of(journal.index()).missing().next().is_none(), "games are missing");
        Ok([count, began.elapsed().as_secs_f64(), whole])
    })?;
    println!(
        "a journal of 1,000,000 games of about {turns} turns: {:.2} GB",
        fs::metadata(&path)?.len() as f64 / 1e9
    );
    compare("reading it and finding the missing games", "s", ready, ("wc -l", count));
    compare("a whole run of one more pair, with its tables", "s", whole, ("wc -l", count));
    Ok(())
}
