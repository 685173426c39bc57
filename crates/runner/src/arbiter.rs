use agon_rating::Outcome;
use agon_record::{Event, Reason};
use agon_rules::{Cause, Color, Count, Game, IllegalMove, Move, Position};
use rustc_hash::FxHashMap;

use crate::Opening;

/// A game on the board: it takes moves, and says when and how the game has ended.
#[derive(Clone, Debug)]
pub struct Arbiter {
    position: Position,
    moves: Vec<Move>,
    /// How often each position has come up, in a game where one can come up again.
    seen: FxHashMap<Position, u8>,
    adjudicate: bool,
    max_turns: usize,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// Who won.
    pub result: Outcome,
    /// Why.
    pub reason: Reason,
    /// The moves that each side had left, in Amazons.
    pub count: Option<Count>,
}

impl Verdict {
    /// A win with no count.
    pub fn win(winner: Color, reason: Reason) -> Self {
        let result = if winner == Color::White { Outcome::WhiteWins } else { Outcome::BlackWins };
        Self { result, reason, count: None }
    }
}

impl Arbiter {
    /// A game of `event` with its opening played.
    pub fn new(event: &Event, opening: &Opening) -> Self {
        let mut arbiter = Self {
            position: opening.position,
            moves: Vec::new(),
            seen: FxHashMap::default(),
            adjudicate: event.adjudicate,
            max_turns: event.max_turns as usize,
        };
        arbiter.note_position();
        for &played in &opening.moves {
            arbiter.position.play_unchecked(played);
            arbiter.moves.push(played);
            arbiter.note_position();
        }
        arbiter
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
        self.note_position();
        Ok(())
    }

    fn note_position(&mut self) {
        if self.position.can_repeat() {
            let times = self.seen.entry(self.position).or_default();
            *times = times.saturating_add(1);
        }
    }

    /// How the game has ended, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        let position = &self.position;
        if let Some(ending) = position.ending() {
            let reason =
                if ending.cause() == Cause::HomeRow { Reason::HomeRow } else { Reason::NoMoves };
            return Some(Verdict {
                count: position.count(),
                ..Verdict::win(ending.winner(), reason)
            });
        }
        if self.adjudicate
            && let Some(count) = position.count()
        {
            let counted = Verdict::win(count.score().winner(), Reason::Counted);
            return Some(Verdict { count: Some(count), ..counted });
        }
        let reason = match self.seen.get(position)? {
            3.. => Reason::Repetition,
            _ if self.moves.len() >= self.max_turns => Reason::MaxTurns,
            _ => return None,
        };
        Some(Verdict { result: Outcome::Draw, reason, count: None })
    }
}
