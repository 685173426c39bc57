use std::{collections::VecDeque, time::Instant};

/// An exchange is kept whole up to this many bytes. Past it, its middle is left out.
const KEPT_BYTES: usize = 2 << 20;
const LONGEST_REMARK: usize = 16 << 10;
const KEPT_ERROR_BYTES: usize = 16 << 10;

/// Who made a [`Remark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    /// agon, to the engine.
    Agon,
    /// The engine.
    Engine,
    /// The engine, when it had not been asked.
    Unasked,
    /// Nobody: a note about the exchange.
    Note,
}

/// One or more lines of an exchange.
#[derive(Clone, Debug)]
pub struct Remark {
    /// When they were written or read.
    pub at: Instant,
    /// By whom.
    pub speaker: Speaker,
    /// The lines.
    pub text: String,
}

impl Remark {
    fn size(&self) -> usize {
        size_of::<Self>() + self.text.len()
    }
}

/// What was said to and by an engine, and the end of its standard error, in bounded memory.
#[derive(Debug, Default)]
pub struct Transcript {
    head: Vec<Remark>,
    tail: VecDeque<Remark>,
    bytes: usize,
    left_out: u64,
    errors: VecDeque<u8>,
}

impl Transcript {
    pub(crate) fn add(&mut self, at: Instant, speaker: Speaker, text: &str) {
        let text = text[..text.floor_char_boundary(LONGEST_REMARK)].to_owned();
        let remark = Remark { at, speaker, text };
        self.bytes += remark.size();
        if self.bytes <= KEPT_BYTES / 2 {
            return self.head.push(remark);
        }
        self.tail.push_back(remark);
        while self.bytes > KEPT_BYTES
            && let Some(oldest) = self.tail.pop_front()
        {
            self.bytes -= oldest.size();
            self.left_out += 1;
        }
    }

    pub(crate) fn add_errors(&mut self, bytes: &[u8]) {
        self.errors.extend(&bytes[bytes.len().saturating_sub(KEPT_ERROR_BYTES)..]);
        self.errors.drain(..self.errors.len().saturating_sub(KEPT_ERROR_BYTES));
    }

    pub(crate) fn clear(&mut self) {
        self.head.clear();
        self.tail.clear();
        self.errors.clear();
        (self.bytes, self.left_out) = (0, 0);
    }

    /// The exchange, oldest first.
    pub fn remarks(&self) -> Vec<Remark> {
        let gap = self.tail.front().filter(|_| self.left_out > 0).map(|next| Remark {
            at: next.at,
            speaker: Speaker::Note,
            text: format!("{} lines are left out here", self.left_out),
        });
        self.head.iter().cloned().chain(gap).chain(self.tail.iter().cloned()).collect()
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
        let remarks = transcript.remarks();
        assert_eq!((&*remarks[0].text, &*remarks[remarks.len() - 1].text), ("0", "199999"));
        assert!(remarks.iter().map(Remark::size).sum::<usize>() < KEPT_BYTES + 1000);
        assert_eq!(remarks.iter().filter(|remark| remark.speaker == Speaker::Note).count(), 1);
        assert_eq!(transcript.errors().len(), KEPT_ERROR_BYTES);
        assert!(transcript.errors().ends_with("199999\n"));
    }
}
