//! Cuts a program's output into lines of clean text.

use std::borrow::Cow;

/// The longest line that is kept, in bytes. A longer one is skipped whole.
const LONGEST: usize = 1 << 20;

/// The output that has been read. Its memory is bounded, however long a line is.
#[derive(Debug, Default)]
pub struct Lines {
    bytes: Vec<u8>,
    /// Where the first line that was not handed out begins.
    start: usize,
    /// No line ends between `start` and here.
    searched: usize,
    skipping: bool,
}

impl Lines {
    /// Adds bytes that were read. Call it only after [`Lines::next_line`] has returned `None`.
    pub fn push(&mut self, mut more: &[u8]) {
        self.bytes.drain(..self.start);
        self.searched -= self.start;
        self.start = 0;
        if self.bytes.len() > LONGEST {
            self.clear();
            self.skipping = true;
        }
        if self.skipping {
            let Some(end) = memchr::memchr(b'\n', more) else { return };
            (more, self.skipping) = (&more[end + 1..], false);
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

    /// Forgets all that was not handed out.
    pub fn clear(&mut self) {
        self.bytes.clear();
        (self.start, self.searched, self.skipping) = (0, 0, false);
    }
}

/// A line as a terminal would show it: without colours, NULs or what a `\r` wrote over.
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
        let long = vec![b'x'; LONGEST + 1];
        assert_eq!(read(&[&long, &long, b"bestmove a\nbestmove b\n"]), ["bestmove b"]);
    }
}
