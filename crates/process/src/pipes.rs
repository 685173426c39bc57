//! Writes to a program and reads from it without blocking.

use std::{
    io,
    time::{Duration, Instant},
};

use crate::{
    launch::{Launch, SpawnError},
    output_lines::Lines,
    system::{
        Keeper,
        streams::{Streams, TheirStreams},
    },
    transcript::{Speaker, Transcript},
    transfer::{Stream, Transfer},
};

/// The most reads that are spent on discarding old output before a request.
const MAX_STALE_READS: usize = 8;

/// agon's ends of one process's standard streams. Only [`Pipes::wait`] blocks.
#[derive(Debug)]
pub struct Pipes {
    streams: Streams,
    /// The input that did not fit in the pipe yet.
    unsent: Vec<u8>,
    close_once_sent: bool,
    has_sent_since_wait: bool,
    /// Which pipe the engine has closed, by exiting or otherwise.
    broken: Option<&'static str>,
    /// The output that has been read, and not yet taken.
    pub lines: Lines,
}

impl Keeper {
    /// Kills any earlier program, starts this one, and returns its pipes.
    pub fn spawn(&mut self, launch: &Launch) -> Result<Pipes, SpawnError> {
        let (pipes, theirs) = Pipes::open()?;
        self.spawn_with(launch, theirs).map(|()| pipes)
    }
}

impl Pipes {
    /// Makes the three pipes. Also returns their other ends, which become the engine's standard
    /// input, output and error.
    fn open() -> io::Result<(Self, TheirStreams)> {
        let (streams, theirs) = Streams::open()?;
        let pipes = Self {
            streams,
            unsent: Vec::new(),
            close_once_sent: false,
            has_sent_since_wait: false,
            broken: None,
            lines: Lines::default(),
        };
        Ok((pipes, theirs))
    }

    /// Writes as much of `text` as fits in the pipe. The rest goes out during later waits.
    pub fn send(&mut self, text: &str) {
        self.unsent.extend_from_slice(text.as_bytes());
        self.has_sent_since_wait = true;
        self.write();
    }

    /// Closes the program's input, once everything has been written.
    pub fn close_input(&mut self) {
        self.close_once_sent = true;
        self.write();
    }

    /// The pipe that the engine closed: "input" or "output".
    pub fn broken(&self) -> Option<&'static str> {
        self.broken
    }

    fn write(&mut self) {
        if self.streams.has_input() && !self.unsent.is_empty() {
            match self.streams.write(&self.unsent) {
                Transfer::Moved(written) => drop(self.unsent.drain(..written)),
                Transfer::NotYet => {}
                Transfer::Closed => {
                    self.streams.close_input();
                    self.broken = self.broken.or(Some("input"));
                }
            }
        }
        if !self.streams.has_input() || self.close_once_sent && self.unsent.is_empty() {
            self.streams.close_input();
            self.unsent.clear();
        }
    }

    /// Waits up to `timeout` for one of the pipes to be ready, and returns whether new output was
    /// read into `lines`. It also writes unsent input, and adds standard error to `transcript`.
    pub fn wait(&mut self, timeout: Duration, transcript: &mut Transcript) -> io::Result<bool> {
        // A fast engine may have answered already, and a read costs less than a poll.
        if std::mem::take(&mut self.has_sent_since_wait) && self.read_output() {
            return Ok(true);
        }
        let [input, output, errors] = self.streams.wait(timeout, !self.unsent.is_empty())?;
        if input {
            self.write();
        }
        if errors {
            self.read_errors(transcript);
        }
        Ok(output && self.read_output())
    }

    /// Reads the output once, and returns whether there was any.
    fn read_output(&mut self) -> bool {
        match self.streams.read(Stream::Output) {
            Transfer::Moved(bytes) => {
                self.lines.push(bytes);
                return true;
            }
            Transfer::NotYet => {}
            Transfer::Closed => self.broken = self.broken.or(Some("output")),
        }
        false
    }

    /// Reads from the program's standard error, and adds the text to `transcript`.
    pub fn read_errors(&mut self, transcript: &mut Transcript) {
        if let Transfer::Moved(bytes) = self.streams.read(Stream::Errors) {
            transcript.add_errors(bytes);
        }
    }

    /// Discards the output that the engine wrote without being asked, so that it is not taken for
    /// the next answer. Its whole lines are still added to `transcript`.
    pub fn discard_stale(&mut self, transcript: &mut Transcript) {
        for reads in 0.. {
            while let Some(line) = self.lines.next_line() {
                transcript.add(Instant::now(), Speaker::Unasked, &line);
            }
            if reads == MAX_STALE_READS || !self.read_output() {
                break;
            }
        }
        self.lines.clear();
    }
}
