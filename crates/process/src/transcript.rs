//! Keeps the lines that agon and a program exchange, for the log.

use std::{collections::VecDeque, ops::Range, time::Instant};

/// A transcript is kept whole up to this size. The middle of a longer one is left out.
const MAX_TRANSCRIPT_BYTES: usize = 2 << 20;
/// The text of one [`TranscriptLine`] is cut to this length.
const MAX_ENTRY_BYTES: usize = 16 << 10;
/// How much of the end of an engine's standard error is kept.
const MAX_STDERR_BYTES: usize = 16 << 10;

/// Who wrote a [`TranscriptLine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    /// agon, to the engine.
    Agon,
    /// The engine.
    Engine,
    /// The engine, when it had not been asked.
    Unasked,
    /// A note about the transcript itself.
    Note,
}

/// An entry of a transcript: one line, or several that were sent together.
#[derive(Clone, Debug)]
pub struct TranscriptLine {
    /// When the text was written or read.
    pub at: Instant,
    /// Who wrote the text.
    pub speaker: Speaker,
    /// The line or lines.
    pub text: String,
}

/// The memory that an entry with this text takes.
fn entry_bytes(text: &str) -> usize {
    size_of::<TranscriptLine>() + text.len()
}

/// What was said to and by an engine, and the end of its standard error, in bounded memory.
#[derive(Debug, Default)]
pub struct Transcript {
    /// The first entries, each with the range of its text in `head_text`. Most games fit here
    /// whole, so recording a move usually needs no allocation.
    head: Vec<(Instant, Speaker, Range<usize>)>,
    head_text: String,
    /// The latest entries, once `head` is full.
    tail: VecDeque<TranscriptLine>,
    /// The memory that `head` and `tail` take together.
    bytes: usize,
    /// How many entries were dropped between `head` and `tail`.
    left_out: u64,
    errors: VecDeque<u8>,
}

impl Transcript {
    /// Adds one or more lines.
    pub fn add(&mut self, at: Instant, speaker: Speaker, text: &str) {
        let text = &text[..text.floor_char_boundary(MAX_ENTRY_BYTES)];
        self.bytes += entry_bytes(text);
        if self.bytes <= MAX_TRANSCRIPT_BYTES / 2 {
            let start = self.head_text.len();
            self.head_text.push_str(text);
            return self.head.push((at, speaker, start..self.head_text.len()));
        }
        self.tail.push_back(TranscriptLine { at, speaker, text: text.into() });
        while self.bytes > MAX_TRANSCRIPT_BYTES
            && let Some(oldest) = self.tail.pop_front()
        {
            self.bytes -= entry_bytes(&oldest.text);
            self.left_out += 1;
        }
    }

    pub(crate) fn add_errors(&mut self, bytes: &[u8]) {
        self.errors.extend(&bytes[bytes.len().saturating_sub(MAX_STDERR_BYTES)..]);
        self.errors.drain(..self.errors.len().saturating_sub(MAX_STDERR_BYTES));
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.head.clear();
        self.head_text.clear();
        self.tail.clear();
        self.errors.clear();
        (self.bytes, self.left_out) = (0, 0);
    }

    /// The entries, oldest first, with a note in place of any that were left out.
    pub fn lines(&self) -> Vec<TranscriptLine> {
        let gap = self.tail.front().filter(|_| self.left_out > 0).map(|next| TranscriptLine {
            at: next.at,
            speaker: Speaker::Note,
            text: format!("{} lines are left out here", self.left_out),
        });
        let head = self.head.iter().cloned();
        let head = head.map(|(at, speaker, range)| TranscriptLine {
            at,
            speaker,
            text: self.head_text[range].into(),
        });
        head.chain(gap).chain(self.tail.iter().cloned()).collect()
    }

    /// The end of what the engine wrote to standard error.
    pub fn errors(&self) -> String {
        String::from_utf8_lossy(&Vec::from(self.errors.clone())).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_two_ends() {
        let mut transcript = Transcript::default();
        for line in 0..200_000 {
            transcript.add(Instant::now(), Speaker::Engine, &line.to_string());
            transcript.add_errors(format!("{line}\n").as_bytes());
        }
        let lines = transcript.lines();
        assert_eq!((&*lines[0].text, &*lines[lines.len() - 1].text), ("0", "199999"));
        assert!(
            lines.iter().map(|line| entry_bytes(&line.text)).sum::<usize>()
                < MAX_TRANSCRIPT_BYTES + 1000
        );
        assert_eq!(lines.iter().filter(|line| line.speaker == Speaker::Note).count(), 1);
        assert_eq!(transcript.errors().len(), MAX_STDERR_BYTES);
        assert!(transcript.errors().ends_with("199999\n"));
    }
}
