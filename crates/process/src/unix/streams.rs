//! agon's ends of a program's standard streams, as pipes that do not block.

use std::{
    io::{self, PipeReader, PipeWriter},
    os::fd::{AsFd, OwnedFd},
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags},
    io::Errno,
};

use super::poll::poll;
use crate::transfer::{PIPE_BYTES, Stream, Transfer};

/// A program's standard input, output and error.
pub type TheirStreams = [OwnedFd; 3];

#[derive(Debug)]
pub struct Streams {
    input: Option<PipeWriter>,
    output: PipeReader,
    errors: Option<PipeReader>,
    buffer: Box<[u8]>,
}

impl Streams {
    pub fn open() -> io::Result<(Self, TheirStreams)> {
        let (their_input, input) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        let (errors, their_errors) = io::pipe()?;
        for ours in [input.as_fd(), output.as_fd(), errors.as_fd()] {
            rustix::io::ioctl_fionbio(ours, true)?;
        }
        let buffer = vec![0; PIPE_BYTES].into();
        let ours = Self { input: Some(input), output, errors: Some(errors), buffer };
        Ok((ours, [their_input.into(), their_output.into(), their_errors.into()]))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Transfer<usize> {
        match self.input.as_ref().map(|input| rustix::io::write(input, bytes)) {
            Some(Ok(written)) => Transfer::Moved(written),
            Some(Err(Errno::AGAIN | Errno::INTR)) => Transfer::NotYet,
            Some(Err(_)) | None => Transfer::Closed,
        }
    }

    pub fn has_input(&self) -> bool {
        self.input.is_some()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn read(&mut self, stream: Stream) -> Transfer<&[u8]> {
        let pipe = match stream {
            Stream::Output => Some(&self.output),
            Stream::Errors => self.errors.as_ref(),
        };
        match pipe.map(|pipe| rustix::io::read(pipe, &mut *self.buffer)) {
            Some(Ok(length @ 1..)) => Transfer::Moved(&self.buffer[..length]),
            Some(Err(Errno::AGAIN | Errno::INTR)) => Transfer::NotYet,
            _ => {
                self.errors.take_if(|_| matches!(stream, Stream::Errors));
                Transfer::Closed
            }
        }
    }

    /// Waits up to `timeout`, and returns which of the input, the output and the errors are ready.
    /// The input is waited for only if there is something to write.
    pub fn wait(&mut self, timeout: Duration, has_unsent: bool) -> io::Result<[bool; 3]> {
        let output = PollFd::new(&self.output, PollFlags::IN);
        let errors = self.errors.as_ref().map(|errors| PollFd::new(errors, PollFlags::IN));
        let input = self.input.as_ref().filter(|_| has_unsent);
        let input = input.map(|input| PollFd::new(input, PollFlags::OUT));
        let watched = if input.is_some() { 3 } else { 2 };
        // The array has a fixed order: output, errors, input. If a pipe need not be polled, a copy
        // of the output's entry fills its place, so that the order holds.
        let mut all = [None, errors, input].map(|pipe| pipe.unwrap_or_else(|| output.clone()));
        poll(&mut all[..watched], Some(timeout))?;
        let [output, errors, input] = all.map(|pipe| !pipe.revents().is_empty());
        Ok([input, output, errors])
    }
}
