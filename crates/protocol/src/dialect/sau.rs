//! The SAU Game Platform, the referee of China's university championship.
//!
//! Its Black moves first. An engine answers every move that it is told, so it cannot be given an
//! opening.

use agon_rules::{GameName, Move, Square};

use super::{Abilities, Action, Answer, Dialect, Heard, Request, Script, amazons_move};

pub(super) const ABILITIES: Abilities =
    Abilities { takes_opening_moves: false, ..Abilities::moves_of(&[GameName::AMAZONS]) };

#[derive(Default)]
pub(super) struct Sau {
    is_playing: bool,
}

/// A move as in `DJDDGD`: for each square its column, then its row from the top.
pub fn spell(played: Move) -> String {
    let letters = |square: &Square| [b'A' + square.file(), b'J' - square.rank()];
    played.squares().iter().flat_map(letters).map(char::from).collect()
}

/// Reads what [`spell`] writes.
pub fn read(text: &str) -> Option<Move> {
    amazons_move(text.as_bytes().chunks(2).map(|letters| match *letters {
        [column @ b'A'..=b'J', row @ b'A'..=b'J'] => Square::new(column - b'A', b'J' - row),
        _ => None,
    }))
}

impl Dialect for Sau {
    fn request(&mut self, request: Request, script: &mut Script) {
        match request {
            Request::NewGame if !self.is_playing => script.push(Action::Done),
            // Nothing answers `end`, so only a new process is known to be ready for a new game.
            Request::Start | Request::NewGame => {
                self.is_playing = false;
                script.push(Action::Spawn);
                script.say("name?");
            }
            Request::Move(turn) => {
                script.push(Action::StartClock);
                if !std::mem::replace(&mut self.is_playing, true) {
                    script.say(if turn.moves.is_empty() { "new black" } else { "new white" });
                }
                if let Some(&last) = turn.moves.last() {
                    script.say(format!("move {}", spell(last)));
                }
            }
            Request::Quit => {
                script.say("quit");
                script.push(Action::Done);
            }
        }
    }

    fn hear(&mut self, heard: Heard, script: &mut Script) {
        let Heard::Line(line) = heard else { return };
        if !self.is_playing {
            if line.split_whitespace().next() == Some("name") {
                script.push(Action::Done);
            }
        } else if let Some((before, after)) = line.split_once("move ") {
            // The platform finds a move anywhere in a line, as after output with no line end.
            match read(after.split_whitespace().next().unwrap_or_default()) {
                Some(played) => script.answer(Answer::Move(played)),
                None if before.is_empty() && !after.trim().contains(' ') => {
                    script.answer(Answer::unreadable(after));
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

    use crate::{Protocol, Setup, dialect::rehearsal::rehearse};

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
            ! clock
            > new white
            > move DJDDGD
            < move GAECIK
            ! unreadable GAECIK
            ! done
            quit
            > quit
            ! done";
        rehearse(Protocol::Sau, &Setup::new(GameName::AMAZONS), transcript);
    }
}
