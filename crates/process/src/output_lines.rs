//! Splits a program's output into lines, and strips colours and control characters from them.

use std::borrow::Cow;

/// If more than this many bytes have been buffered without a line end, the whole line is skipped.
const MAX_LINE_BYTES: usize = 1 << 20;

/// A buffer of a program's output, which is taken line by line. Its size is bounded, however long a
/// line is.
#[derive(Debug, Default)]
pub struct Lines {
    bytes: Vec<u8>,
    /// The index in `bytes` of the first line that [`Lines::next_line`] has not returned yet.
    start: usize,
    /// The index where the search for a line end resumes. There is none between `start` and here.
    searched: usize,
    /// Whether the rest of a line that is too long is being discarded.
    is_skipping: bool,
}

impl Lines {
    /// Adds bytes that were read. Call it only after [`Lines::next_line`] has returned `None`.
    pub fn push(&mut self, mut more: &[u8]) {
        self.bytes.drain(..self.start);
        self.searched -= self.start;
        self.start = 0;
        if self.bytes.len() > MAX_LINE_BYTES {
            self.clear();
            self.is_skipping = true;
        }
        if self.is_skipping {
            let Some(end) = memchr::memchr(b'\n', more) else { return };
            (more, self.is_skipping) = (&more[end + 1..], false);
        }
        self.bytes.extend_from_slice(more);
    }

    /// The next whole line.
    pub fn next_line(&mut self) -> Option<Cow<'_, str>> {
        let Some(length) = memchr::memchr(b'\n', &self.bytes[self.searched..]) else {
            self.searched = self.bytes.len();
            return None;
        };
        let line = self.start..self.searched + length;
        (self.start, self.searched) = (line.end + 1, line.end + 1);
        Some(clean(&self.bytes[line]))
    }

    /// The start of a line that has not ended yet.
    pub fn unfinished(&self) -> Option<Cow<'_, str>> {
        Some(&self.bytes[self.start..]).filter(|rest| !rest.is_empty()).map(clean)
    }

    /// Discards all buffered output.
    pub fn clear(&mut self) {
        self.bytes.clear();
        (self.start, self.searched, self.is_skipping) = (0, 0, false);
    }
}

/// Returns `line` as a terminal would show it: without escape sequences, control characters,
/// invalid UTF-8, or the text before a carriage return.
fn clean(line: &[u8]) -> Cow<'_, str> {
    let line = line.trim_ascii_end();
    if let Ok(text) = str::from_utf8(line)
        && line.iter().fold(true, |plain, byte| plain & (b' '..=b'~').contains(byte))
    {
        return text.into();
    }
    let line = memchr::memrchr(b'\r', line).map_or(line, |at| &line[at + 1..]);
    let mut text = String::with_capacity(line.len());
    let mut chars = line.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
    while let Some(c) = chars.next() {
        match c {
            '\x1b' => _ = skip_escape(&mut chars),
            '\t' => text.push(' '),
            '\u{feff}' => {}
            _ if c.is_control() => {}
            _ => text.push(c),
        }
    }
    text.truncate(text.trim_end().len());
    text.into()
}

/// Consumes the rest of a terminal escape sequence, whose ESC was just read.
fn skip_escape(rest: &mut impl Iterator<Item = char>) -> Option<char> {
    match rest.next()? {
        '[' => rest.find(|c| ('@'..='~').contains(c)),
        ']' => rest.find(|c| matches!(c, '\x07' | '\\')),
        '(' | ')' => rest.next(),
        other => Some(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(pieces: &[&[u8]]) -> Vec<String> {
        let (mut lines, mut all) = (Lines::default(), Vec::new());
        for piece in pieces {
            lines.push(piece);
            while let Some(line) = lines.next_line() {
                all.push(line.into_owned());
            }
        }
        all
    }

    #[test]
    fn a_line_may_come_in_pieces() {
        assert_eq!(read(&[b"best", b"move a\r", b"\nnext\nhalf"]), ["bestmove a", "next"]);
    }

    #[test]
    fn noise_is_taken_out() {
        let noisy = b"\xef\xbb\xbf\x1b[1;32mbest\0move\x1b(B\x1b[m\ta\xff\n50%\rdone\r\n";
        assert_eq!(read(&[noisy]), ["bestmove a", "done"]);
    }

    #[test]
    fn no_part_of_an_endless_line_is_taken_for_a_line() {
        let long = vec![b'x'; MAX_LINE_BYTES + 1];
        assert_eq!(read(&[&long, &long, b"bestmove a\nbestmove b\n"]), ["bestmove b"]);
    }
}
