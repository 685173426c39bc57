//! agon's ends of a program's standard streams, and a wait for them with a precise deadline.

use std::{
    io,
    os::windows::io::{AsRawHandle, OwnedHandle},
    ptr,
    time::Duration,
};

use windows_sys::Win32::System::Threading::{
    CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, CreateWaitableTimerExW, SetWaitableTimer,
    TIMER_ALL_ACCESS,
};

use super::{
    calls::{check, owned, wait_for_any},
    pipe::Pipe,
};
use crate::transfer::{Stream, Transfer};

/// A program's standard input, output and error.
pub type TheirStreams = [OwnedHandle; 3];

#[derive(Debug)]
pub struct Streams {
    input: Option<Pipe>,
    output: Pipe,
    errors: Pipe,
    /// It ends a wait within about a millisecond of its deadline. A plain timeout can take 15.
    timer: OwnedHandle,
}

impl Streams {
    pub fn open() -> io::Result<(Self, TheirStreams)> {
        let (input, their_input) = Pipe::for_writing()?;
        let (output, their_output) = Pipe::for_reading()?;
        let (errors, their_errors) = Pipe::for_reading()?;
        let kind = CREATE_WAITABLE_TIMER_HIGH_RESOLUTION;
        // SAFETY: the timer needs no attributes and no name, and its handle is new.
        let timer = unsafe {
            owned(CreateWaitableTimerExW(ptr::null(), ptr::null(), kind, TIMER_ALL_ACCESS))
        }?;
        let ours = Self { input: Some(input), output, errors, timer };
        Ok((ours, [their_input, their_output, their_errors]))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Transfer<usize> {
        self.input.as_mut().map_or(Transfer::Closed, |input| input.write(bytes))
    }

    pub fn has_input(&self) -> bool {
        self.input.is_some()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn read(&mut self, stream: Stream) -> Transfer<&[u8]> {
        match stream {
            Stream::Output => self.output.read(),
            Stream::Errors => self.errors.read(),
        }
    }

    /// Waits up to `timeout`, and returns which of the input, the output and the errors may be
    /// ready. The input is waited for only if there is something to write.
    pub fn wait(&mut self, timeout: Duration, has_unsent: bool) -> io::Result<[bool; 3]> {
        self.output.begin_read();
        self.errors.begin_read();
        if !timeout.is_zero() && !self.output.is_closed() {
            let timer = self.timer.as_raw_handle();
            // The unit is 100 ns, and a negative time counts from now.
            let due = -i64::try_from(timeout.as_nanos().div_ceil(100)).unwrap_or(i64::MAX);
            // SAFETY: the time is only read, and there is no routine to call.
            check(unsafe { SetWaitableTimer(timer, &due, 0, None, ptr::null(), 0) })?;
            let input = self.input.as_ref().filter(|_| has_unsent);
            let pipes = [&self.output, &self.errors].into_iter().chain(input);
            let events = pipes.filter(|pipe| !pipe.is_closed()).map(Pipe::event);
            wait_for_any(&Vec::from_iter(events.chain([timer])), None)?;
        }
        // A wait names only the first event that is set, and asking each pipe is cheap.
        Ok([has_unsent, true, true])
    }
}
