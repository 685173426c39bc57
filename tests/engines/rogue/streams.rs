//! The habits that show in what the engine reads and writes.

use std::{
    io::{self, Read, Write},
    thread,
    time::Duration,
};

use agon_protocol::{EngineInput, Protocol, dialect::botzone::KEEP_RUNNING};

use crate::{
    die,
    guest::{has_thought, lives_for_one_turn, protocol},
    sleep, system,
};

pub struct Input {
    habit: String,
    games: usize,
    /// All of the input, if it reads that before it answers.
    whole: Option<io::Cursor<String>>,
}

impl Input {
    pub fn new(habit: &str) -> Self {
        let all = || io::Cursor::new(io::read_to_string(io::stdin()).unwrap_or_default());
        Self { habit: habit.into(), games: 0, whole: lives_for_one_turn().then(all) }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(whole) = &mut self.whole {
            return whole.read(buffer);
        }
        let is_playing = self.games == 1 && protocol() == Protocol::Ugi || has_thought();
        if is_playing && self.habit == "asks-to-stay-and-leaves" {
            return Ok(0);
        }
        if is_playing && matches!(self.habit.as_str(), "stops-reading" | "closes-input") {
            sleep();
        }
        let length = io::stdin().read(buffer)?;
        let text = String::from_utf8_lossy(&buffer[..length]);
        self.games += text.matches("newgame").count() + text.matches("clear_board").count();
        match self.habit.as_str() {
            "is-never-ready" if text.contains("isready") => sleep(),
            "dies-of-an-option" if sets_idle_high(&text) => die("that is too idle"),
            "exits-between-games" if self.games == 2 => die("one game is enough"),
            "closes-input" if self.games == 1 && protocol() == Protocol::Ugi => {
                system::close_input()
            }
            _ => {}
        }
        Ok(length)
    }
}

fn sets_idle_high(lines: &str) -> bool {
    let mut values = lines.lines().filter_map(|it| it.strip_prefix("setoption name Idle value "));
    values.any(|value| value.parse().is_ok_and(|value: i32| value > 140))
}

impl EngineInput for Input {
    /// The rogue reads nothing while it thinks.
    fn is_ready(&self) -> io::Result<bool> {
        Ok(false)
    }
}

pub struct Output {
    habit: String,
    held: Vec<u8>,
}

impl Output {
    pub fn new(habit: &str) -> Self {
        Self { habit: habit.into(), held: Vec::new() }
    }

    fn release(&mut self) -> io::Result<()> {
        let mut text = String::from_utf8_lossy(&std::mem::take(&mut self.held)).into_owned();
        if lives_for_one_turn() {
            text = text.replace(KEEP_RUNNING, "").trim_end().into();
        }
        let is_part_of_move = |c: char| c.is_ascii_digit() || ('A'..='K').contains(&c);
        let bytes = match self.habit.as_str() {
            "talks-nonsense" if has_thought() => text.replace(is_part_of_move, "z").into(),
            "talks-nonsense" if protocol() != Protocol::Ugi => text.into(),
            "answers-twice" if has_thought() && lives_for_one_turn() => {
                format!("{text}\n{text}").into()
            }
            "answers-twice" if has_thought() && !text.contains("ready") => text.repeat(2).into(),
            "dawdles-after-moving" => {
                system::write_at_once(text.replace(KEEP_RUNNING, "").as_bytes())?;
                thread::sleep(Duration::from_millis(10));
                format!("{KEEP_RUNNING}\n").into()
            }
            "answers-twice" if text.contains("bestmove") => text.repeat(2).into(),
            "answers-unasked" if text.contains("bestmove") => format!("{text}bestmove a1").into(),
            "answers-unasked" => format!("{text}bestmove a1-a2/a3\n").into(),
            "ends-lines-with-crlf" => text.replace('\n', "\r\n").into(),
            "is-noisy" => text.lines().flat_map(noisy).collect(),
            "talks-nonsense" => text.replace("bestmove ", "bestmove \x1b[2J=cmd|<b>").into(),
            _ => Vec::from(text),
        };
        let piece = if self.habit == "stammers" { 5 } else { bytes.len().max(1) };
        for piece in bytes.chunks(piece) {
            system::write_at_once(piece)?;
            if self.habit == "stammers" {
                thread::sleep(Duration::from_micros(200));
            }
        }
        Ok(())
    }
}

fn noisy(line: &str) -> Vec<u8> {
    let before =
        b"\xff\xfe\0 *** Rogue ***\ninfo string bestmove a1-a2/a3\nmy bestmove is secret\n";
    [before, format!("\x1b[1;32m{line}\x1b[0m\0\r\n").as_bytes()].concat()
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.habit == "never-flushes" { Ok(()) } else { self.release() }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.release();
    }
}
