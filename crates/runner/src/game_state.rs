//! Keeps the position of one game, and decides when the game is over: by the game's rules, by
//! adjudication, or by the referee's draw rules.

use agon_model::{Event, GameEnd, Opening};
use agon_rating::Outcome;
use agon_rules::{Game, IllegalMove, Move, Position};

use crate::draw_rules::DrawRules;

/// The position and the moves of a game.
#[derive(Clone, Debug)]
pub struct GameState {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    draw_rules: DrawRules,
    /// Whether an Amazons game ends as soon as its winner can be found by counting.
    adjudicate: bool,
}

impl GameState {
    /// Starts a game of `event`, with the moves of `opening` already played.
    pub fn new(event: &Event, opening: &Opening) -> Self {
        Self::with_limits(event.adjudicate, event.max_turns as usize, opening)
    }

    fn with_limits(adjudicate: bool, max_turns: usize, opening: &Opening) -> Self {
        let (start, draw_rules) = (opening.position, DrawRules::new(max_turns));
        let mut state = Self { start, position: start, moves: Vec::new(), draw_rules, adjudicate };
        state.draw_rules.count(&state.position);
        for &played in &opening.moves {
            state.position.play_unchecked(played);
            state.moves.push(played);
            state.draw_rules.count(&state.position);
        }
        state
    }

    /// Returns this game as it was `turns` turns ago, or `None` if it has had fewer turns.
    pub fn before(&self, turns: usize) -> Option<Self> {
        let moves = self.moves[..self.moves.len().checked_sub(turns)?].to_vec();
        let opening = Opening { position: self.start, moves };
        Some(Self::with_limits(self.adjudicate, self.draw_rules.max_turns(), &opening))
    }

    /// The position that the moves start from.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Every move so far, including those of the opening.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move, if it is legal.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.position.try_play(played)?;
        self.moves.push(played);
        self.draw_rules.count(&self.position);
        Ok(())
    }

    /// How the game has ended, if it has.
    pub fn end(&self) -> Option<GameEnd> {
        let position = &self.position;
        if (self.adjudicate || position.ending().is_some())
            && let Some(end) = GameEnd::on_board(position)
        {
            return Some(end);
        }
        let reason = self.draw_rules.draw(position, self.moves.len())?;
        Some(GameEnd::new(Outcome::Draw, reason))
    }
}
