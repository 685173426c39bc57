//! Fetches whole games, with their moves, from a journal.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use agon_model::{FileError, GameRecord, Problem, Reason};
use agon_tournament::{GameSummary, JournalIndex, UnratedPlace};
use serde::de::DeserializeOwned;

use crate::{
    journal_line_parser::{content, outline},
    journal_reader::read_line,
    unrated_game::UnratedGame,
};

/// A function that selects the part of a journal line to parse.
type Part = fn(&mut [u8]) -> &[u8];

fn whole(line: &mut [u8]) -> &[u8] {
    content(line)
}

/// Reads the games of one journal, in any order.
pub struct GameReader<'a> {
    index: &'a JournalIndex,
    path: &'a Path,
    input: BufReader<File>,
    position: u64,
    line: Vec<u8>,
}

impl<'a> GameReader<'a> {
    /// Opens the journal of `index`.
    pub fn of(index: &'a JournalIndex) -> Result<Self, FileError> {
        let path = index.path();
        let input =
            BufReader::with_capacity(1 << 15, File::open(path).map_err(FileError::reading(path))?);
        Ok(Self { index, path, input, position: 0, line: Vec::new() })
    }

    /// Reads the full record of the game `summary`. If a ruling overruled the game, the record has
    /// the ruling's result.
    pub fn get(&mut self, summary: &GameSummary) -> Result<GameRecord, FileError> {
        self.game(summary, whole)
    }

    /// Like [`GameReader::get`], but faster, because it may skip the time and the report of
    /// each turn.
    pub fn outline(&mut self, summary: &GameSummary) -> Result<GameRecord, FileError> {
        self.game(summary, outline)
    }

    fn game(&mut self, summary: &GameSummary, part: Part) -> Result<GameRecord, FileError> {
        let mut game = self.stored(summary, part)?;
        if summary.reason == Reason::Ruling {
            (game.result, game.reason) = (summary.result, summary.reason);
            (game.score, game.score_is_lower_bound) = (summary.score(), false);
        }
        Ok(game)
    }

    /// The game as it was stored, without any ruling.
    pub fn as_played(&mut self, summary: &GameSummary) -> Result<GameRecord, FileError> {
        self.stored(summary, whole)
    }

    /// The game's line, with the names that its players have now.
    fn stored(&mut self, summary: &GameSummary, part: Part) -> Result<GameRecord, FileError> {
        let mut game: GameRecord = self.line_at(summary.offset(), part)?;
        if game.id.names() != summary.key.players.map(|player| self.index.name(player)) {
            game.id = self.index.id(summary.key);
        }
        Ok(game)
    }

    pub(crate) fn unrated(&mut self, place: &UnratedPlace) -> Result<UnratedGame, FileError> {
        self.line_at(place.offset, whole)
    }

    fn line_at<T: DeserializeOwned>(&mut self, offset: u64, part: Part) -> Result<T, FileError> {
        let step = offset as i64 - self.position as i64;
        self.input.seek_relative(step).map_err(FileError::reading(self.path))?;
        let length =
            read_line(&mut self.input, &mut self.line).map_err(FileError::reading(self.path))?;
        self.position = offset + length as u64;
        serde_json::from_slice(part(&mut self.line)).map_err(|cause| {
            let problem =
                Problem::new(format!("this line is damaged ({cause})"), "mend it, or delete it");
            FileError::at_line(self.path, self.line_number(offset), problem)
        })
    }

    fn line_number(&self, offset: u64) -> u64 {
        let before = File::open(self.path).map(|file| BufReader::new(file.take(offset)));
        1 + before.map_or(0, |lines| lines.split(b'\n').map_while(Result::ok).count() as u64)
    }
}
