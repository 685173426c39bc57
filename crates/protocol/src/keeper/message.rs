//! What agon and a keeper say to each other: lines of JSON over a socket, the lifeline.

use std::{
    io::{self, IoSlice, IoSliceMut, Write},
    mem::MaybeUninit,
    os::{
        fd::{BorrowedFd, OwnedFd},
        unix::net::UnixStream,
    },
    time::Duration,
};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Launch;

/// From agon. All but `Kill` and `Pause` are answered.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Kill any earlier process, and start this one on the three descriptors that come along.
    Spawn(Launch),
    Kill,
    Pause,
    Resume,
    Measure,
}

/// From the keeper. `Ended` comes unasked.
#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    Started(i32),
    /// The program is at fault.
    NotStarted(String),
    /// The machine is at fault.
    Unable(String),
    Resumed,
    Measured(Duration),
    Ended(End),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum End {
    Exit(i32),
    Signal(i32),
    Memory { used: u64, limit: u64 },
}

/// One end of a lifeline.
#[derive(Debug)]
pub struct Lifeline {
    pub socket: UnixStream,
    /// The descriptors that have come and were not taken.
    pub descriptors: Vec<OwnedFd>,
    received: Vec<u8>,
}

impl Lifeline {
    pub fn new(socket: UnixStream) -> Self {
        Self { socket, descriptors: Vec::new(), received: Vec::new() }
    }

    pub fn send(&mut self, message: &impl Serialize, along: &[BorrowedFd]) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        let mut sent = 0;
        if !along.is_empty() {
            let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
            let mut control = SendAncillaryBuffer::new(&mut space);
            control.push(SendAncillaryMessage::ScmRights(along));
            sent = rustix::io::retry_on_intr(|| {
                let bytes = [IoSlice::new(&line)];
                rustix::net::sendmsg(&self.socket, &bytes, &mut control, SendFlags::empty())
            })?;
        }
        self.socket.write_all(&line[sent..])
    }

    /// Reads once, which blocks unless the socket is ready. A closed lifeline is an error.
    pub fn fill(&mut self) -> io::Result<()> {
        let mut bytes = [0; 4096];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let received = rustix::io::retry_on_intr(|| {
            let mut bytes = [IoSliceMut::new(&mut bytes)];
            rustix::net::recvmsg(&self.socket, &mut bytes, &mut control, RecvFlags::empty())
        })?;
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(descriptors) = message {
                self.descriptors.extend(descriptors);
            }
        }
        self.received.extend_from_slice(&bytes[..received.bytes]);
        if received.bytes == 0 { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
    }

    /// The next message, if all of it has been read.
    pub fn take<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        let Some(end) = memchr::memchr(b'\n', &self.received) else { return Ok(None) };
        Ok(Some(serde_json::from_slice(self.received.drain(..=end).as_slice())?))
    }
}
