//! The part of a game that the tables need, in 36 bytes.

use std::{array, borrow::Cow, hash::BuildHasher, num::NonZeroU8};

use agon_model::{Reason, SearchTotals, as_text};
use agon_rating::{EngineId, Game, Outcome};
use agon_rules::Score;
use half::bf16;
use jiff::Timestamp;
use rustc_hash::FxBuildHasher;
use serde::Deserialize;

use crate::game_key::{GameKey, PlayerId};

/// The part of a game that the tables need. Millions of summaries may be in memory at once, so the
/// fields are packed tightly.
#[derive(Clone, Copy, Debug)]
pub struct GameSummary {
    /// Which game it is.
    pub key: GameKey,
    /// Who won.
    pub result: Outcome,
    /// Why the game ended.
    pub reason: Reason,
    /// Whether a ruling has voided the game, or both players defaulted. A void game counts in no
    /// table, and is not played again.
    pub void: bool,
    /// The winner's margin, in half moves.
    margin: Option<NonZeroU8>,
    seconds: [bf16; 2],
    /// A hash of the opening and the moves.
    pub moves_hash: [u8; 8],
    /// A hash of the start time. Two games with the same moves are copies of one game only if they
    /// also have the same start time.
    pub start_hash: [u8; 3],
    /// The byte offset of the game's line in the journal, in little-endian order.
    offset: [u8; 5],
}

impl GameSummary {
    /// The largest journal that `offset` can point into, in bytes.
    pub(crate) const LARGEST_JOURNAL: u64 = 1 << 40;

    /// The length of a summary as [`GameSummary::write`] writes it.
    pub(crate) const BYTES: usize = 34;

    pub(crate) fn new(game: &GameOutline, players: [PlayerId; 2], offset: u64) -> Self {
        let [start_hash @ .., _, _, _, _, _] = FxBuildHasher.hash_one(game.started).to_le_bytes();
        let [offset @ .., _, _, _] = offset.to_le_bytes();
        Self {
            key: GameKey { round: game.round, pair: game.pair, players },
            result: game.result,
            reason: game.reason,
            void: game.reason == Reason::Default && game.result == Outcome::Draw,
            margin: margin_of(game.score),
            seconds: game.seconds.map(bf16::from_f32),
            moves_hash: FxBuildHasher.hash_one((&game.opening, &game.moves)).to_le_bytes(),
            start_hash,
            offset,
        }
    }

    /// Appends the summary to `bytes`, for [`GameSummary::from_bytes`].
    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        let GameKey { round, pair, players: [white, black] } = self.key;
        let seconds = self.seconds.map(bf16::to_bits);
        bytes.extend(
            [round, white.0, black.0, seconds[0], seconds[1]].map(u16::to_le_bytes).as_flattened(),
        );
        bytes.extend(pair.to_le_bytes());
        let (halves, margin) =
            ((2.0 * self.result.white_points()) as u8, self.margin.map_or(0, NonZeroU8::get));
        bytes.extend([halves, self.reason as u8, self.void.into(), margin]);
        bytes.extend([&self.moves_hash[..], &self.start_hash, &self.offset].into_iter().flatten());
    }

    /// Reads what [`GameSummary::write`] wrote.
    pub(crate) fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let [round, white, black, seconds @ ..] =
            array::from_fn::<_, 5, _>(|at| u16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]]));
        let (pair, rest) = bytes[10..].split_first_chunk()?;
        let (&[halves, reason, void, margin], rest) = rest.split_first_chunk()?;
        let (&moves_hash, rest) = rest.split_first_chunk()?;
        let (&start_hash, offset) = rest.split_first_chunk()?;
        Some(Self {
            key: GameKey {
                round,
                pair: u32::from_le_bytes(*pair),
                players: [white, black].map(PlayerId),
            },
            result: *[Outcome::BlackWins, Outcome::Draw, Outcome::WhiteWins]
                .get(usize::from(halves))?,
            reason: *Reason::ALL.get(usize::from(reason))?,
            void: void != 0,
            margin: NonZeroU8::new(margin),
            seconds: seconds.map(bf16::from_bits),
            moves_hash,
            start_hash,
            offset: offset.try_into().ok()?,
        })
    }

    /// Where the game's line begins in the journal, in bytes.
    pub fn offset(&self) -> u64 {
        self.offset.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
    }

    pub(crate) fn overrule(&mut self, result: Outcome, score: Option<Score>) {
        (self.result, self.reason, self.void) = (result, Reason::Ruling, false);
        self.margin = margin_of(score);
    }

    /// White's margin in moves.
    pub fn score(&self) -> Option<Score> {
        let halves = i32::from(self.margin?.get());
        Some(Score::from_halves(if self.result == Outcome::BlackWins { -halves } else { halves }))
    }

    /// The result as a round's sheet has it, such as `1-0` or `0-1 default`.
    pub fn result_as_typed(&self) -> String {
        match (self.reason, self.result) {
            (Reason::Default, Outcome::Draw) => "0-0 default".into(),
            _ if self.void => "void".into(),
            (Reason::Default, result) => format!("{result} default"),
            (_, result) => result.to_string(),
        }
    }

    /// The winner's margin, if the game has one and counts.
    pub fn margin(&self) -> Option<f64> {
        self.score().filter(|_| !self.void).map(|score| score.as_f64().abs())
    }

    /// The result with its margin, such as `0-1 by 3.5`.
    pub fn result_in_words(&self) -> String {
        self.result_as_typed() + &self.margin().map_or(String::new(), |it| format!(" by {it}"))
    }

    /// The total thinking time of White and of Black in seconds, accurate to half a percent.
    pub fn seconds(&self) -> [f32; 2] {
        self.seconds.map(bf16::to_f32)
    }

    /// The game as a result between `white` and `black`.
    pub(crate) fn between(&self, [white, black]: [EngineId; 2]) -> Game {
        let game = Game::new(white, black, self.result);
        let game = self.score().map_or(game, |score| game.with_score(score.as_f64()));
        match self.reason {
            Reason::Default => game.by_default(),
            reason if reason.is_forfeit() => game.by_forfeit(),
            _ => game,
        }
    }

    /// The engine that lost, unless it was a draw.
    pub fn loser(&self) -> Option<PlayerId> {
        let [white, black] = self.key.players;
        match self.result {
            Outcome::WhiteWins => Some(black),
            Outcome::Draw => None,
            Outcome::BlackWins => Some(white),
        }
    }
}

fn margin_of(score: Option<Score>) -> Option<NonZeroU8> {
    NonZeroU8::new(score?.halves().unsigned_abs().try_into().ok()?)
}

/// The fields of a stored game that its summary is made from. [`GameRecord`] documents each field.
///
/// [`GameRecord`]: agon_model::GameRecord
#[allow(missing_docs)]
#[derive(Deserialize)]
pub struct GameOutline<'a> {
    #[serde(borrow)]
    pub white: Cow<'a, str>,
    #[serde(borrow)]
    pub black: Cow<'a, str>,
    #[serde(default)]
    pub round: u16,
    pub pair: u32,
    #[serde(with = "as_text::outcome")]
    pub result: Outcome,
    pub reason: Reason,
    #[serde(default, with = "as_text::score")]
    pub score: Option<Score>,
    pub started: Option<Timestamp>,
    #[serde(default)]
    pub seconds: [f32; 2],
    #[serde(borrow)]
    pub opening: Cow<'a, str>,
    #[serde(borrow)]
    pub moves: Cow<'a, str>,
    pub searched: Option<[SearchTotals; 2]>,
}
