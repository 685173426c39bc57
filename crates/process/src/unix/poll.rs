//! Waits for any of several file descriptors.

use std::{io, time::Duration};

use rustix::{
    event::{PollFd, Timespec},
    io::Errno,
};

/// Waits up to `timeout` for one of `descriptors` to be ready, and returns whether one is. A signal
/// ends the wait early.
pub(crate) fn poll(descriptors: &mut [PollFd], timeout: Option<Duration>) -> io::Result<bool> {
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    match rustix::event::poll(descriptors, timeout.as_ref()) {
        Ok(ready) => Ok(ready > 0),
        Err(Errno::INTR) => Ok(false),
        Err(error) => Err(error.into()),
    }
}
