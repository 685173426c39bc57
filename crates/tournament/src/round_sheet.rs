//! Each round's games, played or not, as they are pinned on a wall.

use agon_model::{Problem, Round};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    event_state::EventState,
    format::{drawn_round::DrawnRound, properties_of},
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
};

/// One round of an event.
#[derive(Clone, Debug)]
pub struct RoundSheet<'a> {
    /// The round's number, from 1.
    pub number: u16,
    /// Its games, by board.
    pub games: Vec<SheetGame<'a>>,
    /// The players who are there, and have no opponent.
    pub byes: Vec<PlayerId>,
    /// The points that its byes and absences give.
    pub bye_points: Vec<(PlayerId, f64)>,
    /// The people who said that they miss it.
    pub absent: Vec<PlayerId>,
}

/// One game of a round.
#[derive(Clone, Copy, Debug)]
pub struct SheetGame<'a> {
    /// The board, from 1. The games of one meeting share it.
    pub board: usize,
    /// Which game it is.
    pub key: GameKey,
    /// Its result, if it has one.
    pub played: Option<&'a GameSummary>,
}

impl<'a> RoundSheet<'a> {
    /// The games that have no result yet.
    pub fn awaited(&self) -> impl Iterator<Item = &SheetGame<'a>> {
        self.games.iter().filter(|game| game.played.is_none())
    }

    /// Whether every game has its result.
    pub fn is_complete(&self) -> bool {
        self.awaited().next().is_none()
    }

    /// The round that is being played: the first of `all` that lacks a result, or else the last.
    pub fn current(all: &[Self]) -> Option<&Self> {
        all.iter().find(|sheet| !sheet.is_complete()).or(all.last())
    }
}

impl<'a> EventState<'a> {
    /// The rounds so far. There are none if the format does not go round by round.
    pub fn round_sheets(&self) -> Vec<RoundSheet<'a>> {
        let (index, rounds) = (self.index, self.format.rounds());
        if rounds.is_empty() {
            return Vec::new();
        }
        let stored = index.games_by_key();
        let mut meetings = FxHashMap::<_, Vec<GameKey>>::default();
        for first in self.format.due() {
            let games = meetings.entry(first.meeting()).or_default();
            match index.event().first_single_game().is_some_and(|single| first.pair >= single) {
                true if stored.contains_key(&first.reversed()) => games.push(first.reversed()),
                true => games.push(first),
                false => games.extend([first, first.reversed()]),
            }
        }
        let sheet = |round: DrawnRound| {
            let mut games = Vec::new();
            for &(board, players) in &round.boards {
                let meeting = GameKey { round: round.number, pair: 1, players }.meeting();
                let keys = meetings.remove(&meeting).into_iter().flatten();
                games.extend(keys.map(|key| SheetGame {
                    board,
                    key,
                    played: stored.get(&key).copied(),
                }));
            }
            RoundSheet {
                number: round.number,
                absent: round.absent(index),
                games,
                byes: round.byes,
                bye_points: round.bye_points,
            }
        };
        rounds.into_iter().map(sheet).collect()
    }

    /// The players who have no opponent in `sheet`, and neither a bye nor an absence. They came
    /// after it was drawn. In a knockout, such players are out, and none are listed.
    pub fn left_out_of(&self, sheet: &RoundSheet) -> Vec<PlayerId> {
        let playing = sheet.games.iter().flat_map(|game| game.key.players);
        let placed = FxHashSet::from_iter(playing.chain(sheet.byes.iter().copied()));
        let index = self.index;
        let present = index.event().field().filter(|entrant| entrant.attends(sheet.number));
        let present = present.filter_map(|entrant| index.player(&entrant.name));
        present.filter(|it| !index.rounds().is_empty() && !placed.contains(it)).collect()
    }

    /// Whether a round after the round `number` has a result, so that it cannot be drawn again.
    pub fn has_results_after(&self, number: u16) -> bool {
        self.index.games().iter().any(|game| game.key.round > number)
    }

    /// Draws the round `number` again for the players who are there now. Its meetings that have a
    /// result stay, and the rounds after it go.
    pub fn redraw(&self, number: u16) -> Result<Round, Problem> {
        if self.has_results_after(number) {
            let cause = format!("a round after round {number} has results");
            return Err(Problem::new(cause, "it cannot be drawn again"));
        }
        let mut before = self.index.clone();
        before.drop_rounds_from(number);
        EventState::of(&before).next_round().ok_or_else(|| {
            let cause = format!("this {} has nothing to draw", properties_of(before.event()).name);
            Problem::new(cause, "its pairings follow from its players and results")
        })
    }
}
