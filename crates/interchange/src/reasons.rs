//! Keeps the words in which a file says how each game ended, in one byte a game.

/// The reason of each game of a file.
#[derive(Debug, Default)]
pub struct Reasons {
    words: Vec<String>,
    /// For each game, 1 more than its place in `words`, or 0 if it has no reason.
    codes: Vec<u8>,
}

impl Reasons {
    /// A file with more different reasons than this has remarks, and the further ones are left out.
    const MOST: usize = 64;

    /// Gives the reason of the game at the place `game`, which comes after all earlier ones.
    pub(crate) fn set(&mut self, game: usize, reason: &str) {
        let known = self.words.iter().position(|word| word == reason);
        let at = known.unwrap_or(self.words.len());
        if reason.is_empty() || at >= Self::MOST {
            return;
        }
        self.words.extend(known.is_none().then(|| reason.into()));
        self.codes.resize(game, 0);
        self.codes.push(at as u8 + 1);
    }

    /// The reason of the game at the place `game`, or an empty text.
    pub fn of(&self, game: usize) -> &str {
        let at = self.codes.get(game).and_then(|code| code.checked_sub(1));
        at.map_or("", |at| &self.words[usize::from(at)])
    }
}
