//! How soon the server shows a large folder, in how much memory, and what a stalled viewer costs.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, BufWriter, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::Instant,
};

use agon_model::rng::Rng;
use agon_store::{cache_index, event_folders, read_index};
use anyhow::{Context, Result, ensure};
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use crate::{
    engine,
    measure::{AGON, Bench, compare, medians},
};

const EVENTS: usize = 2000;
/// Five engines play 50 pairs with each other, which makes 1,000 games.
const ENGINES: usize = 5;
const PAIRS: usize = 50;

pub fn run() -> Result<()> {
    for versions in [200, 2000] {
        let bench = Bench::new()?;
        write_folder(&bench, versions)?;
        println!("{EVENTS} events, 2,000,000 games, {versions} versions");
        measure("without caches", &bench)?;
        for folder in event_folders(&bench.path("results"))? {
            cache_index(&read_index(&folder)?);
        }
        measure("as runs leave them", &bench)?;
    }
    stalled_viewers()
}

/// Each game is a copy of one real game, with its own players, time and seeded result.
fn write_folder(bench: &Bench, versions: usize) -> Result<()> {
    let engines =
        "[[engine]]\nname = 'a'\nbuiltin = 'greedy'\n[[engine]]\nname = 'b'\nbuiltin = 'greedy'";
    fs::write(bench.path("event.toml"), format!("game = 'amazons'\ntime = '100'\n{engines}"))?;
    bench.agon("run event.toml --quiet --out real")?;
    let real = fs::read_to_string(bench.path("real/journal.jsonl"))?;
    let (event, game) = real.split_once('\n').context("no game")?;
    let rest =
        &game[game.find(",\"host\"").context("no host")?..game.find('\n').context("no end")?];
    let (mut event, mut dice) = (event.parse::<Value>()?, Rng::new(1));
    let (entrant, mut time) =
        (event["engines"][0].clone(), "2025-01-01T00:00Z".parse::<Timestamp>()?);
    for number in 0..EVENTS {
        let names = Vec::from_iter(
            (0..ENGINES).map(|it| format!("e{}", (number + 7 * it * it) % versions)),
        );
        let named = |name: &String| {
            let mut entrant = entrant.clone();
            entrant["name"] = name.as_str().into();
            entrant
        };
        (event["name"], event["pairs"]) = (format!("event-{number}").into(), PAIRS.into());
        event["engines"] = names.iter().map(named).collect();
        let folder = bench.path(&format!("results/event-{number}"));
        fs::create_dir_all(&folder)?;
        let mut journal = BufWriter::new(File::create(folder.join("journal.jsonl"))?);
        writeln!(
            journal,
            "{{\"type\":\"event\",{}",
            event.to_string()[1..].replace(",\"type\":\"event\"", "")
        )?;
        let meetings =
            names.iter().flat_map(|a| names.iter().map(move |b| (a, b))).filter(|(a, b)| a != b);
        for (pair, (white, black)) in
            (1..=PAIRS).flat_map(|pair| meetings.clone().map(move |it| (pair, it)))
        {
            let (result, score) = [("1-0", 2.5), ("0-1", -2.5)][dice.below(2) as usize];
            time += SignedDuration::from_secs(15);
            writeln!(
                journal,
                "{{\"type\":\"game\",\"id\":\"{white}~{black}~{pair}\",\"white\":\"{white}\",\
                 \"black\":\"{black}\",\"pair\":{pair},\"result\":\"{result}\",\"reason\":\"counted\",\
                 \"score\":{score},\"started\":\"{time}\"{rest}"
            )?;
        }
        journal.into_inner()?.sync_all()?;
    }
    Ok(())
}

/// A command of agon's that serves, until this is dropped.
struct Served {
    child: Child,
    address: String,
}

impl Served {
    fn start(bench: &Bench, arguments: &str) -> Result<Self> {
        let (said, pipe) = std::io::pipe()?;
        let mut command = Command::new(AGON);
        command.args(arguments.split(' ')).args(["--port", "0"]).current_dir(&bench.0);
        let child = command.stdin(Stdio::null()).stdout(pipe.try_clone()?).stderr(pipe).spawn()?;
        drop(command);
        let mut lines = BufReader::new(said).lines().map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.split_once("http://")?.1.replace('/', "")));
        std::thread::spawn(|| lines.count());
        Ok(Self { child, address: address.context("no address")? })
    }

    fn ask(&self, target: &str) -> Result<TcpStream> {
        let mut stream = TcpStream::connect(&self.address)?;
        write!(stream, "GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n")?;
        Ok(stream)
    }

    fn get(&self, target: &str) -> Result<String> {
        let mut answer = String::new();
        self.ask(target)?.read_to_string(&mut answer)?;
        Ok(answer)
    }

    /// The seconds that it takes to get `target`, which must have the text `wanted`.
    fn seconds_for(&self, target: &str, wanted: &str) -> Result<f64> {
        let began = Instant::now();
        ensure!(self.get(target)?.contains(wanted), "{target} lacks {wanted}");
        Ok(began.elapsed().as_secs_f64())
    }

    fn peak_megabytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        Ok(peak.context("no peak")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn measure(what: &str, bench: &Bench) -> Result<()> {
    let [count, first, whole, event, player, memory] = medians(3, || {
        let count = bench.cost(Command::new("sh").args(["-c", "wc -l results/*/journal.jsonl"]))?;
        let began = Instant::now();
        let served = Served::start(bench, "serve results")?;
        let mut index = served.get("/")?;
        let first = began.elapsed().as_secs_f64();
        while !index.contains("<li>2000000 games</li>") || !index.contains("id=\"ratings\"") {
            ensure!(began.elapsed().as_secs() < 100, "the index is never whole");
            index = served.get("/")?;
        }
        let whole = began.elapsed().as_secs_f64();
        let event = served.seconds_for("/page.json?event=event-1000", "<li>1000 games")?;
        let player = served.seconds_for("/page.json?player=e100", "Opponents")?;
        Ok([count.seconds, first, whole, event, player, served.peak_megabytes()?])
    })?;
    println!("  {what}: {memory:.0} MB at the peak");
    for (part, seconds) in [
        ("from the command to an index", first),
        ("from the command to the whole index", whole),
        ("an event", event),
        ("a player across all events", player),
    ] {
        compare(&format!("    {part}"), "s", seconds, ("wc -l", count));
    }
    Ok(())
}

/// A run that serves, with no viewer, and with as many as it takes. They ask, and never read.
fn stalled_viewers() -> Result<()> {
    let seconds = |viewers: usize| {
        let bench = Bench::new()?;
        fs::write(
            bench.path("event.toml"),
            engine::event("instant", 3000, "openings.random_turns = 0")?,
        )?;
        let mut served = Served::start(&bench, "run event.toml --serve")?;
        let _stalled = (0..viewers).map(|_| served.ask("/")).collect::<Result<Vec<_>>>()?;
        ensure!(served.child.wait()?.success(), "the run failed");
        let index = read_index(&event_folders(&bench.path("results"))?[0])?;
        let ends = index.started().zip(index.last_started()).context("no games")?;
        anyhow::Ok(ends.1.duration_since(ends.0).as_secs_f64())
    };
    let [alone, watched] = medians(5, || Ok([seconds(0)?, seconds(128)?]))?;
    compare("3,000 games with 128 stalled viewers", "s", watched, ("with none", alone));
    Ok(())
}
