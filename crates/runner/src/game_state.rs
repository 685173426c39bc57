//! The board of one game: it takes moves, and says when and how the game has ended.

use agon_model::{Event, GameEnd, Opening, Reason};
use agon_rating::Outcome;
use agon_rules::{Game, IllegalMove, Move, Position};
use rustc_hash::FxHashMap;

/// The position and the moves of a game.
#[derive(Clone, Debug)]
pub struct GameState {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// How often each position has come up, in a game where one can come up again.
    seen: FxHashMap<Position, u8>,
    adjudicate: bool,
    max_turns: usize,
}

impl GameState {
    /// A game of `event` with its opening played.
    pub fn new(event: &Event, opening: &Opening) -> Self {
        Self::with_limits(event.adjudicate, event.max_turns as usize, opening)
    }

    fn with_limits(adjudicate: bool, max_turns: usize, opening: &Opening) -> Self {
        let (start, moves, seen) = (opening.position, Vec::new(), FxHashMap::default());
        let mut state = Self { start, position: start, moves, seen, adjudicate, max_turns };
        state.count_position();
        for &played in &opening.moves {
            state.position.play_unchecked(played);
            state.moves.push(played);
            state.count_position();
        }
        state
    }

    /// The same game before its last `turns` turns, if it has had that many.
    pub fn before(&self, turns: usize) -> Option<Self> {
        let moves = self.moves[..self.moves.len().checked_sub(turns)?].to_vec();
        let opening = Opening { position: self.start, moves };
        Some(Self::with_limits(self.adjudicate, self.max_turns, &opening))
    }

    /// The position that the moves start from.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Every turn so far, the opening's too.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move, if it is legal.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.position.try_play(played)?;
        self.moves.push(played);
        self.count_position();
        Ok(())
    }

    fn count_position(&mut self) {
        if self.position.can_repeat() {
            let times = self.seen.entry(self.position).or_default();
            *times = times.saturating_add(1);
        }
    }

    /// How the game has ended, if it has.
    pub fn end(&self) -> Option<GameEnd> {
        let position = &self.position;
        if (self.adjudicate || position.ending().is_some())
            && let Some(end) = GameEnd::on_board(position)
        {
            return Some(end);
        }
        let reason = match self.seen.get(position)? {
            3.. => Reason::Repetition,
            _ if self.moves.len() >= self.max_turns => Reason::MaxTurns,
            _ => return None,
        };
        Some(GameEnd::new(Outcome::Draw, reason))
    }
}
