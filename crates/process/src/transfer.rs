//! What comes of one read or write that does not wait.

/// The size of a pipe's buffer, so that one read takes all that an engine has written.
pub const PIPE_BYTES: usize = 1 << 16;

/// A stream that a program writes.
#[derive(Clone, Copy)]
pub enum Stream {
    Output,
    Errors,
}

pub enum Transfer<T> {
    /// The bytes that were read, or how many were written.
    Moved(T),
    /// The pipe is empty, or full.
    NotYet,
    /// An end of the pipe is closed.
    Closed,
}
