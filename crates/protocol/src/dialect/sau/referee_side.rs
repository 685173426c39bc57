//! agon's side of the SAU dialect.
//!
//! An engine replies with a move of its own to every move that it is sent, so it cannot be given
//! the moves of an opening.

use std::time::Duration;

use agon_rules::GameName;

use super::notation::{read, spell};
use crate::{
    abilities::Abilities,
    referee_side::{Action, ActionQueue, EngineOutput, RefereeSide, Request},
    turn::Answer,
};

pub const ABILITIES: Abilities =
    Abilities { takes_opening_moves: false, ..Abilities::moves_of(&[GameName::AMAZONS]) };

/// Many engines call `fflush(stdin)` after each command. On Windows that drops a line that came
/// with the command. `new white` has no answer to wait for, so the first move follows it after this
/// time.
const TIME_TO_READ: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Sau {
    /// Whether the current process has been sent `new` to begin a game.
    is_playing: bool,
}

impl RefereeSide for Sau {
    fn request(&mut self, request: Request, actions: &mut ActionQueue) {
        match request {
            Request::NewGame(_) if !self.is_playing => actions.push(Action::Done),
            // An engine does not reply to `end`, so agon could not tell when it is ready for
            // another game. Each game gets a new process instead.
            Request::Start | Request::NewGame(_) => {
                self.is_playing = false;
                actions.push(Action::Spawn);
                actions.send_line("name?");
            }
            Request::Move(turn) => {
                let is_first = !std::mem::replace(&mut self.is_playing, true);
                if is_first && !turn.moves.is_empty() {
                    actions.send_line("new white");
                    actions.push(Action::Wait(TIME_TO_READ));
                }
                actions.push(Action::StartClock);
                match turn.moves.last() {
                    Some(&last) => actions.send_line(format!("move {}", spell(last))),
                    None => actions.send_line("new black"),
                }
            }
            Request::Quit => {
                actions.send_line("quit");
                actions.push(Action::Done);
            }
        }
    }

    fn read_output(&mut self, output: EngineOutput, actions: &mut ActionQueue) {
        let EngineOutput::Line(line) = output else { return };
        if !self.is_playing {
            if line.split_whitespace().next() == Some("name") {
                actions.push(Action::Done);
            }
        } else if let Some((before, after)) = line.split_once("move ") {
            // Like the SAU platform, accept `move` anywhere in a line. The engine may have written
            // other text before it without a line end.
            match read(after.split_whitespace().next().unwrap_or_default()) {
                Some(played) => actions.answer(Answer::Move(played)),
                None if before.is_empty() && !after.trim().contains(' ') => {
                    actions.answer(Answer::unreadable(after));
                }
                None => {}
            }
        }
    }

    fn awaited(&self) -> &'static str {
        if self.is_playing { "`move`" } else { "`name`" }
    }
}

#[cfg(test)]
mod tests {
    use agon_rules::GameName;

    use crate::{dialect::tests::transcript::assert_transcript, protocol::Protocol, setup::Setup};

    #[test]
    fn a_game_with_each_colour() {
        let transcript = "
            start
            ! spawn
            > name?
            < my name is a secret
            < name Quiver
            ! done
            new game
            ! done
            move
            ! clock
            > new black
            < | Moves | best move so far |
            < move ordering took 3 ms
            < move DJDDGD
            ! d1-d7/g7
            ! done
            move d1-d7/g7 g10-e8/i4
            ! clock
            > move GAECIG
            < thinking...move GJGGDG
            ! g1-g4/d4
            ! done
            new game
            ! spawn
            > name?
            < name
            ! done
            move d1-d7/g7
            > new white
            ! wait
            ! clock
            > move DJDDGD
            < move GAECIK
            ! unreadable GAECIK
            ! done
            quit
            > quit
            ! done";
        assert_transcript(Protocol::Sau, &Setup::new(GameName::AMAZONS), transcript);
    }
}
