//! What a manager adds to a move, and how it uses a second core.

use std::{
    env, fs,
    io::{BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::Instant,
};

use agon_model::GameRecord;
use anyhow::{Context, Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::{
    Peers, engine,
    measure::{AGON, Bench, Cost, compare, medians, on_cores, own_seconds},
};

const GAMES: usize = 3000;
const ROUNDS: usize = 5;
const PAIRED_ROUNDS: usize = 21;

/// How many round trips took each whole number of microseconds, which is all that a journal keeps.
struct Histogram(Vec<u32>);

impl Histogram {
    fn new() -> Self {
        Self(vec![0; 10_000])
    }

    fn add(&mut self, micros: u64) {
        self.0[(micros as usize).min(9999)] += 1;
    }

    /// Taking the times within one microsecond to be evenly spread.
    fn quantile(&self, share: f64) -> f64 {
        let mut left = share * f64::from(self.0.iter().sum::<u32>());
        let covered = self.0.iter().map_while(|&count| {
            let part = (left > 0.0).then(|| (left / f64::from(count)).min(1.0));
            left -= f64::from(count);
            part
        });
        covered.sum()
    }
}

pub fn cost(peers: &Peers) -> Result<()> {
    let moves = engine::amazons_game();
    let a_move = |seconds: f64, length: usize| seconds * 1e6 / (GAMES * length) as f64;
    let chess = |peer: &Option<PathBuf>, flags: fn(&str) -> String| match peer {
        Some(path) => {
            Ok(a_move(chess_manager(path, flags)?.own_seconds, engine::chess_game().len()))
        }
        None => anyhow::Ok(f64::NAN),
    };
    let round = || {
        let (bare, trips) = ping_pong(&moves)?;
        let (agon, charged) = referee(Path::new(AGON), moves.len())?;
        let [bare_time, time, bare_own, own] =
            [bare.seconds, agon.seconds, bare.own_seconds, agon.own_seconds]
                .map(|s| a_move(s, moves.len()));
        let fastchess = chess(&peers.fastchess, fastchess_flags)?;
        let c_chess_cli = chess(&peers.c_chess_cli, c_chess_cli_flags)?;
        let [trip, charge] = [&trips, &charged].map(|times| times.quantile(0.5));
        let [slow_trip, slow_charge] = [&trips, &charged].map(|times| times.quantile(0.99));
        Ok([
            bare_time,
            time,
            bare_own,
            own,
            fastchess,
            c_chess_cli,
            trip,
            charge,
            slow_trip,
            slow_charge,
        ])
    };
    let [
        bare_time,
        time,
        bare_own,
        own,
        fastchess,
        c_chess_cli,
        trip,
        charge,
        slow_trip,
        slow_charge,
    ] = on_cores(1, || medians(ROUNDS, round))?;

    println!("{GAMES} games of {} moves on one core; medians of {ROUNDS} rounds", moves.len());
    compare("a move", "µs", time, ("ping-pong", bare_time));
    for baseline in
        [("ping-pong", bare_own), ("fastchess", fastchess), ("c-chess-cli", c_chess_cli)]
    {
        compare("own processor time a move", "µs", own, baseline);
    }
    compare("time charged, median", "µs", charge, ("round trip", trip));
    compare("time charged, 99th percentile", "µs", slow_charge, ("round trip", slow_trip));
    Ok(())
}

/// The cost of a move beside that under the `other` build of agon. The difference may be smaller
/// than the machine's drift, so the two take turns to go first, and each round gives a ratio.
pub fn beside_other_agon(other: Option<&Path>) -> Result<()> {
    let Some(other) = other else {
        println!("a move: --other-agon was not given");
        return Ok(());
    };
    let (turns, mut order) = (engine::amazons_game().len(), [(0, Path::new(AGON)), (1, other)]);
    let round = || {
        let mut micros = [0.0; 2];
        order.reverse();
        for (at, agon) in order {
            micros[at] = referee(agon, turns)?.0.seconds * 1e6 / (GAMES * turns) as f64;
        }
        Ok([micros[0], micros[1], micros[0] / micros[1]])
    };
    let [own, other, ratio] = on_cores(1, || medians(PAIRED_ROUNDS, round))?;
    println!("a move: {own:.2} µs; the other agon {other:.2} µs; median ratio {ratio:.2}");
    Ok(())
}

/// A write, a `poll` and a read for each move, of the lines that agon sends.
fn ping_pong(moves: &[String]) -> Result<(Cost, Histogram)> {
    let question = |turn: usize| {
        let played =
            if turn == 0 { String::new() } else { format!(" moves {}", moves[..turn].join(" ")) };
        format!("position startpos{played}\ngo p1time 99999 p2time 99999 p1inc 0 p2inc 0\n")
    };
    let questions = Vec::from_iter((0..moves.len()).map(question));
    let mut command = Command::new(env::current_exe()?);
    command.args(["--engine", "instant"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut engines = [command.spawn()?, command.spawn()?];
    engines.iter_mut().try_for_each(|engine| ask(engine, "isready\n"))?;

    let (me, mut trips) = (rustix::process::getpid(), Histogram::new());
    let (own_before, began) = (own_seconds(me)?, Instant::now());
    let mut last = began;
    for (turn, question) in (0..GAMES).flat_map(|_| questions.iter().enumerate()) {
        ask(&mut engines[turn % 2], question)?;
        let asked = std::mem::replace(&mut last, Instant::now());
        trips.add((last - asked).as_micros() as u64);
    }
    let cost = Cost {
        seconds: (last - began).as_secs_f64(),
        own_seconds: own_seconds(me)? - own_before,
        all_seconds: f64::NAN,
        bytes: 0.0,
    };
    engines.iter_mut().try_for_each(|engine| engine.wait().map(drop))?;
    Ok((cost, trips))
}

fn ask(engine: &mut Child, question: &str) -> Result<()> {
    let (input, output) = engine.stdin.as_mut().zip(engine.stdout.as_mut()).context("no pipes")?;
    input.write_all(question.as_bytes())?;
    poll(&mut [PollFd::new(output, PollFlags::IN)], Some(&Timespec { tv_sec: 100, tv_nsec: 0 }))?;
    ensure!(output.read(&mut [0; 64])? > 0, "the engine ended");
    Ok(())
}

/// A whole `agon run`, with its start, its journal and its tables.
fn referee(agon: &Path, turns: usize) -> Result<(Cost, Histogram)> {
    let bench = Bench::new()?;
    fs::write(
        bench.path("event.toml"),
        engine::event("instant", GAMES, "openings.random_turns = 0")?,
    )?;
    let arguments = "run event.toml --quiet --concurrency 1 --out out".split(' ');
    let cost = bench.cost(Command::new(agon_process::real_path(agon)?).args(arguments))?;
    let mut charged = Histogram::new();
    for line in BufReader::new(fs::File::open(bench.path("out/journal.jsonl"))?).lines().skip(1) {
        serde_json::from_str::<GameRecord>(&line?)?
            .micros
            .into_iter()
            .for_each(|time| charged.add(time));
    }
    ensure!(
        charged.0.iter().sum::<u32>() as usize == GAMES * turns,
        "the games were not played out"
    );
    Ok((cost, charged))
}

fn fastchess_flags(engine: &str) -> String {
    format!(
        "-engine name=a -engine name=b -each 'cmd={engine}' 'args=--engine chess' tc=100 \
         -rounds {} -ratinginterval 0 -autosaveinterval 0 -pgnout file=games.pgn",
        GAMES / 2
    )
}

fn c_chess_cli_flags(engine: &str) -> String {
    format!(
        "-each 'cmd={engine} --engine chess' tc=100 -engine name=a -engine name=b -games {GAMES} \
         -pgn games.pgn"
    )
}

/// The same number of games under a chess manager, which also stores them.
fn chess_manager(path: &Path, flags: fn(&str) -> String) -> Result<Cost> {
    let bench = Bench::new()?;
    let flags = shell_words::split(&flags(&env::current_exe()?.to_string_lossy()))?;
    let cost = bench.cost(Command::new(agon_process::real_path(path)?).args(flags))?;
    ensure!(
        bench.printed()?.matches("repetition").count() >= GAMES,
        "the games were not played out"
    );
    Ok(cost)
}

pub fn cores() -> Result<()> {
    let games = 60;
    let rate = |cores: usize| {
        let bench = Bench::new()?;
        fs::write(
            bench.path("event.toml"),
            engine::event("thinking", games, "openings.random_turns = 0")?,
        )?;
        let cost = on_cores(cores, || {
            bench.agon(&format!("run event.toml --quiet --concurrency {cores}"))
        })?;
        anyhow::Ok(games as f64 / cost.seconds)
    };
    let [one, two] = medians(3, || Ok([rate(1)?, rate(2)?]))?;
    compare("thinking engines on 2 cores", "games/s", two, ("on 1 core", one));
    Ok(())
}
