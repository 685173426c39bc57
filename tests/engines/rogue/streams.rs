//! The habits that show in what the engine reads and writes.

use std::{
    fs::File,
    io::{self, Read, Write},
    thread,
    time::Duration,
};

use crate::{die, sleep};

pub struct Input {
    habit: String,
    games: usize,
}

impl Input {
    pub fn new(habit: &str) -> Self {
        Self { habit: habit.into(), games: 0 }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.games == 1 && matches!(self.habit.as_str(), "stops-reading" | "closes-input") {
            sleep();
        }
        let length = io::stdin().read(buffer)?;
        let text = String::from_utf8_lossy(&buffer[..length]);
        self.games += text.matches("newgame").count();
        match self.habit.as_str() {
            "is-never-ready" if text.contains("isready") => sleep(),
            "exits-between-games" if self.games == 2 => die("one game is enough"),
            "closes-input" if self.games == 1 => {
                rustix::stdio::dup2_stdin(File::open("/dev/null")?)?
            }
            _ => {}
        }
        Ok(length)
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
        let text = String::from_utf8_lossy(&std::mem::take(&mut self.held)).into_owned();
        let bytes = match self.habit.as_str() {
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
            // Past the standard library's buffer, which would cut it at line ends.
            rustix::io::write(io::stdout(), piece)?;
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
