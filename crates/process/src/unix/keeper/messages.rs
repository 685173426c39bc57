//! What agon and a keeper say to each other, as lines of JSON over a socket.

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

use crate::{guards::Guards, launch::Launch, process_end::ProcessEnd, refusal::Refusal};

/// A request from agon. The keeper answers all but `Kill` and `Pause`.
#[derive(Debug, Serialize, Deserialize)]
pub enum KeeperRequest {
    /// Kill any earlier engine, and start this one. Its standard input, output and error are the
    /// three descriptors that are sent with this message.
    Spawn(Box<Launch>, Guards),
    Kill,
    Pause,
    Resume,
    /// Report the processor time that has been used so far.
    Measure,
    /// Report what the sandbox has refused lately.
    ListRefusals,
    /// Check the limits now.
    Check,
    /// Report the machine's guards. The keeper can start no engine after this.
    Probe,
}

/// A message from the keeper. It sends `Ended` without being asked.
#[derive(Debug, Serialize, Deserialize)]
pub enum KeeperReply {
    /// The engine has started, with this process id.
    Started(i32),
    /// The engine did not start, and its program is at fault: for example, the file is missing.
    ProgramError(String),
    /// The engine did not start, and the machine is at fault: for example, it has no process or
    /// descriptor to spare.
    SystemError(String),
    /// The engine has been resumed, or its limits have been checked.
    Done,
    Probed(Guards),
    /// The processor time of every process that has run under this keeper.
    Measured(Duration),
    Ended(ProcessEnd),
    Refusals(Vec<Refusal>),
}

/// One end of the socket between agon and a keeper.
#[derive(Debug)]
pub struct KeeperSocket {
    pub stream: UnixStream,
    /// The file descriptors that have been received, and not yet used.
    pub descriptors: Vec<OwnedFd>,
    received: Vec<u8>,
}

impl KeeperSocket {
    pub fn new(stream: UnixStream) -> Self {
        Self { stream, descriptors: Vec::new(), received: Vec::new() }
    }

    /// Sends `message`, and passes `descriptors` to the other process with it.
    pub fn send(&mut self, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        let mut sent = 0;
        if !descriptors.is_empty() {
            let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
            let mut control = SendAncillaryBuffer::new(&mut space);
            control.push(SendAncillaryMessage::ScmRights(descriptors));
            sent = rustix::io::retry_on_intr(|| {
                let bytes = [IoSlice::new(&line)];
                rustix::net::sendmsg(&self.stream, &bytes, &mut control, SendFlags::empty())
            })?;
        }
        self.stream.write_all(&line[sent..])
    }

    /// Reads from the socket once, and blocks if nothing has arrived. It is an error if the other
    /// end has closed.
    pub fn read_more(&mut self) -> io::Result<()> {
        let mut bytes = [0; 4096];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let received = rustix::io::retry_on_intr(|| {
            let mut bytes = [IoSliceMut::new(&mut bytes)];
            rustix::net::recvmsg(&self.stream, &mut bytes, &mut control, RecvFlags::empty())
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
    pub fn next_message<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        let Some(end) = memchr::memchr(b'\n', &self.received) else { return Ok(None) };
        Ok(Some(serde_json::from_slice(self.received.drain(..=end).as_slice())?))
    }
}
