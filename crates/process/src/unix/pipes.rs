//! Writes to a program and reads from it without blocking.

use std::{
    io::{self, PipeReader, PipeWriter},
    os::fd::{AsFd, OwnedFd},
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags},
    io::{Errno, read, write},
};

use super::poll::poll;
use crate::{
    output_lines::Lines,
    transcript::{Speaker, Transcript},
};

/// The size of a pipe's buffer, so that one read takes all that an engine has written.
const READ_BYTES: usize = 1 << 16;

/// The most reads that are spent on discarding old output before a request.
const MAX_STALE_READS: usize = 8;

/// agon's ends of one process's standard streams. Only [`Pipes::wait`] blocks.
#[derive(Debug)]
pub struct Pipes {
    input: Option<PipeWriter>,
    output: PipeReader,
    errors: Option<PipeReader>,
    /// The input that did not fit in the pipe yet.
    unsent: Vec<u8>,
    close_once_sent: bool,
    has_sent_since_wait: bool,
    /// Which pipe the engine has closed, by exiting or otherwise.
    broken: Option<&'static str>,
    buffer: Box<[u8]>,
    /// The output that has been read, and not yet taken.
    pub lines: Lines,
}

impl Pipes {
    /// Makes the three pipes. Also returns their other ends, which become the engine's standard
    /// input, output and error.
    pub(crate) fn open() -> io::Result<(Self, [OwnedFd; 3])> {
        let (their_input, input) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        let (errors, their_errors) = io::pipe()?;
        for ours in [input.as_fd(), output.as_fd(), errors.as_fd()] {
            rustix::io::ioctl_fionbio(ours, true)?;
        }
        let pipes = Self {
            input: Some(input),
            output,
            errors: Some(errors),
            unsent: Vec::new(),
            close_once_sent: false,
            has_sent_since_wait: false,
            broken: None,
            buffer: vec![0; READ_BYTES].into(),
            lines: Lines::default(),
        };
        Ok((pipes, [their_input.into(), their_output.into(), their_errors.into()]))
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
        if let Some(input) = self.input.as_ref().filter(|_| !self.unsent.is_empty()) {
            match write(input, &self.unsent) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(Errno::AGAIN | Errno::INTR) => {}
                Err(_) => (self.input, self.broken) = (None, self.broken.or(Some("input"))),
            }
        }
        if self.input.is_none() || self.close_once_sent && self.unsent.is_empty() {
            self.input = None;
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
        let output = PollFd::new(&self.output, PollFlags::IN);
        let errors = self.errors.as_ref().map(|errors| PollFd::new(errors, PollFlags::IN));
        let input = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        let input = input.map(|input| PollFd::new(input, PollFlags::OUT));
        let watched = if input.is_some() { 3 } else { 2 };
        // The array has a fixed order: output, errors, input. If a pipe need not be polled, a copy
        // of the output's entry fills its place, so that the order holds.
        let mut all = [None, errors, input].map(|pipe| pipe.unwrap_or_else(|| output.clone()));
        poll(&mut all[..watched], Some(timeout))?;

        let [output, errors, input] = all.map(|pipe| !pipe.revents().is_empty());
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
        match read(&self.output, &mut *self.buffer) {
            Ok(length @ 1..) => {
                self.lines.push(&self.buffer[..length]);
                return true;
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            Ok(0) | Err(_) => self.broken = self.broken.or(Some("output")),
        }
        false
    }

    /// Reads from the program's standard error, and adds the text to `transcript`.
    pub fn read_errors(&mut self, transcript: &mut Transcript) {
        let Some(errors) = &self.errors else { return };
        match read(errors, &mut *self.buffer) {
            Ok(length @ 1..) => transcript.add_errors(&self.buffer[..length]),
            Err(Errno::AGAIN | Errno::INTR) => {}
            Ok(0) | Err(_) => self.errors = None,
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
