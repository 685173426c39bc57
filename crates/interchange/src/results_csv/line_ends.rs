//! Turns every kind of line end into `\n` as a file is read.

use std::io::{self, Read};

/// The longest line of a results file, in bytes.
const LONGEST_LINE: usize = 1 << 20;

/// A reader that gives `\n` for every kind of line end, and refuses an overlong line.
pub struct UnifiedLineEnds<R> {
    input: R,
    after_return: bool,
    line_length: usize,
}

impl<R> UnifiedLineEnds<R> {
    pub fn new(input: R) -> Self {
        Self { input, after_return: false, line_length: 0 }
    }

    /// Rewrites the line ends of `bytes` in place, and returns the new length.
    fn unify(&mut self, bytes: &mut [u8]) -> usize {
        if !self.after_return && memchr::memchr(b'\r', bytes).is_none() {
            return bytes.len();
        }
        let mut kept = 0;
        for at in 0..bytes.len() {
            let byte = bytes[at];
            if !(self.after_return && byte == b'\n') {
                bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
            self.after_return = byte == b'\r';
        }
        kept
    }
}

impl<R: Read> Read for UnifiedLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.input.read(buffer)?;
            let kept = self.unify(&mut buffer[..read]);
            let last_end = memchr::memrchr(b'\n', &buffer[..kept]);
            self.line_length = last_end.map_or(self.line_length + kept, |end| kept - end);
            if self.line_length > LONGEST_LINE {
                let message = "a line is longer than the limit of 1 MiB; is it the right file?";
                return Err(io::Error::other(message));
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}
