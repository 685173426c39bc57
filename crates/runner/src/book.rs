//! Where games start: random openings, or those of a file.

use std::{
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use agon_engines::{RandomOpenings, Rng, derive_seed};
use agon_record::{Bracket, Error, Event, Format, Key, interchange::has_two_squares};
use agon_rules::{Game, GameName, Move, Position};
use rustc_hash::FxHashSet;

const LARGEST_MIB: u64 = 128;
const LONGEST_LINE: usize = 10_000;

/// The start of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The position that `moves` start from.
    pub position: Position,
    /// The turns that are given.
    pub moves: Vec<Move>,
}

/// An event's openings.
pub enum Book {
    /// Random turns from the start position of a game.
    Random(GameName, Box<Mutex<RandomOpenings>>),
    /// Those of a file; never none.
    Listed(Vec<Opening>),
}

impl Book {
    /// The opening of a game. Every pairing of a round gets the same ones.
    pub fn opening(&self, event: &Event, game: Key) -> Opening {
        let rounds_before = u64::from(game.round.saturating_sub(1));
        self.get(rounds_before * per_round(event) + u64::from(game.pair) - 1)
    }

    pub(crate) fn get(&self, index: u64) -> Opening {
        match self {
            Self::Random(game, random) => {
                Opening { position: game.start(), moves: locked(random).get(index) }
            }
            Self::Listed(all) => all[(index % all.len() as u64) as usize].clone(),
        }
    }

    /// How many different openings there are, where that is known.
    pub(crate) fn distinct(&self) -> Option<u64> {
        match self {
            Self::Random(_, random) => locked(random).distinct(),
            Self::Listed(all) => Some(all.len() as u64),
        }
    }

    /// Reads a file with a position, or moves from the start, or both, on each line.
    pub(crate) fn read(
        path: &Path,
        game: GameName,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Opening>, Error> {
        Self::parse(&agon_record::text::read(path, LARGEST_MIB)?, path, game, warnings)
    }

    /// Reads the text of a book. Errors and warnings name `path`.
    pub fn parse(
        text: &str,
        path: &Path,
        game: GameName,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Opening>, Error> {
        let (mut openings, mut seen, mut repeats) = (Vec::new(), FxHashSet::default(), 0);
        for (number, line) in (1..).zip(text.lines()) {
            let refusal = |cause| {
                Error::at_line(path, number, format!("{cause}; mend the line, or delete it"))
            };
            if line.len() > LONGEST_LINE {
                return Err(refusal(format!("longer than the limit of {LONGEST_LINE} bytes")));
            }
            let words = words(line);
            let is_title = openings.is_empty() && !words.iter().any(|word| looks_like_play(word));
            if words.is_empty() || is_title {
                continue;
            }
            let (opening, reached) = parse_line(&words, game).map_err(refusal)?;
            if seen.insert(reached) { openings.push(opening) } else { repeats += 1 }
        }
        if repeats > 0 {
            let repeats = agon_record::units::counted(repeats, "line");
            warnings
                .push(format!("{}: {repeats} left out, for repeating a position", path.display()));
        }
        if openings.is_empty() {
            let message =
                "holds no opening; write a position, or moves from the start, on each line";
            return Err(Error::in_file(path, message));
        }
        Ok(openings)
    }

    /// The openings in the order that `seed` gives them.
    pub(crate) fn shuffled(mut openings: Vec<Opening>, seed: u64) -> Self {
        let mut rng = Rng::new(derive_seed(seed, b"book"));
        for last in (1..openings.len()).rev() {
            openings.swap(last, rng.below(last as u64 + 1) as usize);
        }
        Self::Listed(openings)
    }
}

/// The generator remembers what it has drawn, but an index always gives the same opening.
fn locked(random: &Mutex<RandomOpenings>) -> MutexGuard<'_, RandomOpenings> {
    random.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The openings that one round may use.
fn per_round(event: &Event) -> u64 {
    let extra = if event.format == Format::Knockout { Bracket::EXTRA_PAIRS } else { 0 };
    u64::from(event.pairs) + u64::from(extra)
}

/// A digest of what a book holds, however it was spelled or saved.
pub(crate) fn digest(openings: &[Opening]) -> String {
    agon_record::digest(openings.iter().map(|opening| {
        let moves = opening.moves.iter().map(|played| format!(" {played}"));
        opening.position.to_string() + &moves.collect::<String>()
    }))
}

/// A line's words, without comments, move numbers, or what a spreadsheet puts between cells.
fn words(line: &str) -> Vec<&str> {
    let line = line.split('#').next().unwrap_or_default();
    let words = line.split(|c: char| c.is_whitespace() || ";\"|\x1a".contains(c));
    let words = words.map(|word| match word.split_once('.') {
        Some((number, rest)) if number.parse::<u32>().is_ok() => rest.trim_start_matches('.'),
        _ => word,
    });
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect()
}

/// Whether `word` is meant as a board or a move, so that a slip in it is not taken for a title.
fn looks_like_play(word: &str) -> bool {
    word.matches('/').count() > 2 || has_two_squares(word)
}

/// The opening, and the position that it leads to.
fn parse_line(words: &[&str], game: GameName) -> Result<(Opening, Position), String> {
    let (position, moves) = match words {
        [board, rest @ ..] if board.matches('/').count() > 2 && !board.contains('-') => {
            let fields = 1 + rest.iter().take_while(|word| !looks_like_play(word)).count();
            let text = words[..fields].join(" ").replace(',', " ");
            let position = Position::parse(game, text.trim_end_matches(" moves"));
            (position.map_err(|cause| cause.to_string())?, &words[fields..])
        }
        _ => (game.start(), words),
    };
    let (mut opening, mut reached) = (Opening { position, moves: Vec::new() }, position);
    for word in moves {
        // A comma may stand inside a move, or between two.
        let is_one = position.parse_move(word).is_ok();
        for text in word.split(|c| c == ',' && !is_one) {
            let played = reached.parse_move(text).map_err(|cause| format!("`{text}`: {cause}"))?;
            reached.try_play(played).map_err(|cause| format!("{played} is illegal: {cause}"))?;
            opening.moves.push(played);
        }
    }
    if reached.ending().is_some() || reached.is_separated() {
        return Err("the game is already decided here".into());
    }
    Ok((opening, reached))
}
