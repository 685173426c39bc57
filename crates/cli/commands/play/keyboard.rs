//! Reads the lines that the person types, with a deadline if their clock is running.

use std::{
    io::{self, BufRead, Read},
    sync::mpsc::{Receiver, RecvTimeoutError, sync_channel},
    thread,
    time::Duration,
};

const MAX_LINE_BYTES: u64 = 4096;

/// What came from standard input.
pub enum Typed {
    Line(String),
    EndOfInput,
    /// Nothing, in the time that was allowed.
    Nothing,
}

/// Standard input, which a thread reads, so that a wait for it can end.
pub struct Keyboard(Receiver<io::Result<String>>);

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        let (sender, receiver) = sync_channel(0);
        thread::Builder::new().spawn(move || {
            while let Some(line) = read_line().transpose()
                && sender.send(line).is_ok()
            {}
        })?;
        Ok(Self(receiver))
    }

    pub fn next(&self, within: Option<Duration>) -> io::Result<Typed> {
        match self.0.recv_timeout(within.unwrap_or(Duration::MAX)) {
            Ok(line) => line.map(Typed::Line),
            Err(RecvTimeoutError::Timeout) => Ok(Typed::Nothing),
            Err(RecvTimeoutError::Disconnected) => Ok(Typed::EndOfInput),
        }
    }
}

/// Reads the next line of standard input, or returns `None` at the end of the input. An overlong
/// line is cut short.
fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}
