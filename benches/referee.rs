//! The referee's cost a move, beside a bare ping-pong of the same lines over pipes.
//!
//! Both drive the same engine, which is this program: it answers at once, from a recorded
//! game. Everything runs on one core, so the two differ only in what the manager does.

use std::{
    env, fs,
    io::{self, BufRead, Read, Write},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use agon_engines::{Builtin, Limits};
use agon_rules::{Game, GameName};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tempfile::TempDir;

const GAMES: usize = 1000;
const ROUNDS: usize = 7;

fn main() -> io::Result<()> {
    if env::args().nth(1).as_deref() == Some("engine") {
        return engine();
    }
    pin_to_one_core()?;
    let moves = recorded_game();
    let turns = (GAMES * moves.len()) as f64;
    let mut ratios = Vec::new();
    println!("{GAMES} games of {} moves, in microseconds a move", moves.len());
    println!("ping-pong  referee  ratio");
    for _ in 0..ROUNDS {
        let [bare, refereed] = [ping_pong(&moves)?, referee(moves.len())?];
        let [bare, refereed] = [bare, refereed].map(|time| time.as_secs_f64() * 1e6 / turns);
        println!("{bare:9.2} {refereed:8.2} {:6.2}", refereed / bare);
        ratios.push(refereed / bare);
    }
    ratios.sort_by(f64::total_cmp);
    println!("median ratio: {:.2}", ratios[ROUNDS / 2]);
    Ok(())
}

#[cfg(target_os = "linux")]
fn pin_to_one_core() -> io::Result<()> {
    let mut one = rustix::thread::CpuSet::new();
    one.set(rustix::thread::sched_getcpu());
    Ok(rustix::thread::sched_setaffinity(None, &one)?)
}

#[cfg(not(target_os = "linux"))]
fn pin_to_one_core() -> io::Result<()> {
    Ok(())
}

/// One whole game of greedy against itself, which is as long as real games are.
fn recorded_game() -> Vec<String> {
    let (mut position, mut player) = (GameName::AMAZONS.start(), Builtin::Greedy.player(1));
    let next = || {
        let played = player.choose(&position, &Limits::default(), &mut |_| {})?;
        position.play_unchecked(played);
        Some(played.to_string())
    };
    std::iter::from_fn(next).collect()
}

fn engine() -> io::Result<()> {
    let answers =
        Vec::from_iter(recorded_game().iter().map(|played| format!("bestmove {played}\n")));
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let (mut line, mut turn) = (Vec::new(), 0);
    while input.read_until(b'\n', &mut line)? > 0 {
        match line[0] {
            b'p' => turn = memchr::memchr_iter(b'/', &line).count(),
            b'g' => output.write_all(answers[turn].as_bytes())?,
            b'i' => output.write_all(b"readyok\n")?,
            b'u' if line == b"ugi\n" => output.write_all(b"ugiok\n")?,
            _ => {}
        }
        line.clear();
    }
    Ok(())
}

/// A write, a `poll` and a read for each move, and nothing else.
fn ping_pong(moves: &[String]) -> io::Result<Duration> {
    let question = |turn: usize| {
        let played =
            if turn == 0 { String::new() } else { format!(" moves {}", moves[..turn].join(" ")) };
        format!("position startpos{played}\ngo p1time 99999 p2time 99999 p1inc 0 p2inc 0\n")
    };
    let questions = Vec::from_iter((0..moves.len()).map(question));
    let start = || {
        Command::new(env::current_exe()?)
            .arg("engine")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
    };
    let mut engines = [start()?, start()?];
    engines.iter_mut().try_for_each(|engine| ask(engine, "isready\n"))?;

    let began = Instant::now();
    for (turn, question) in (0..GAMES).flat_map(|_| questions.iter().enumerate()) {
        ask(&mut engines[turn % 2], question)?;
    }
    let time = began.elapsed();
    engines.iter_mut().try_for_each(|engine| engine.wait().map(drop))?;
    Ok(time)
}

fn ask(engine: &mut Child, question: &str) -> io::Result<()> {
    let (Some(input), Some(output)) = (&mut engine.stdin, &mut engine.stdout) else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    input.write_all(question.as_bytes())?;
    poll(&mut [PollFd::new(output, PollFlags::IN)], Some(&Timespec { tv_sec: 100, tv_nsec: 0 }))?;
    output.read(&mut [0; 64]).map(drop)
}

/// A whole `agon run`, with its start, its journal and its tables.
fn referee(turns: usize) -> io::Result<Duration> {
    let folder = TempDir::new()?;
    let command = format!("command = ['{}', 'engine']", env::current_exe()?.display());
    let event = format!(
        "game = 'amazons'\ntime = '100'\nadjudicate = false\npairs = {}\nconcurrency = 1\n\
         openings.random_turns = 0\n[[engine]]\nname = 'a'\n{command}\n[[engine]]\nname = 'b'\n{command}\n",
        GAMES / 2
    );
    fs::write(folder.path().join("event.toml"), event)?;
    let mut agon = Command::new(env!("CARGO_BIN_EXE_agon"));
    agon.args(["run", "event.toml", "--quiet", "--out", "out"]).current_dir(&folder);

    let began = Instant::now();
    let status = agon.output()?.status;
    let time = began.elapsed();
    let games = fs::read_to_string(folder.path().join("out/games.csv"))?;
    assert!(status.success() && games.matches(&format!(",no-moves,{turns},")).count() == GAMES);
    Ok(time)
}
