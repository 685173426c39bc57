//! The text interface of Berkeley's CS61B project: a whole game, one side of which is set to play
//! by itself.

use agon_rules::{Color, Game, GameName, Move};

use super::{Abilities, Action, Answer, Dialect, Heard, Request, Script};

pub(super) const ABILITIES: Abilities = Abilities::moves_of(&[GameName::AMAZONS]);

#[derive(Default)]
pub(super) struct Cs61b {
    /// The side that the program plays, once its game has begun.
    side: Option<Color>,
    /// The moves that it has been told, or has made.
    known: usize,
}

/// A move as in `d1-d7(g7)`.
pub fn spell(played: Move) -> String {
    played.to_string().replace('/', "(") + ")"
}

impl Dialect for Cs61b {
    fn request(&mut self, request: Request, script: &mut Script) {
        match request {
            Request::NewGame if self.side.is_none() => script.push(Action::Done),
            // Programs differ in what `new` resets, so each game has a process of its own.
            Request::Start | Request::NewGame => {
                *self = Self::default();
                script.push(Action::Spawn);
            }
            Request::Move(turn) => {
                let side = turn.position.side_to_move();
                let is_first = self.side.replace(side).is_none();
                script.push(Action::StartClock);
                if is_first {
                    script.say("manual black");
                }
                turn.moves.iter().skip(self.known).for_each(|&played| script.say(spell(played)));
                if is_first {
                    script.say(["auto white", "auto black"][side.index()]);
                }
                self.known = turn.moves.len() + 1;
            }
            Request::Quit => {
                script.say("quit");
                script.push(Action::Done);
            }
        }
    }

    fn hear(&mut self, heard: Heard, script: &mut Script) {
        match (heard, self.side) {
            (Heard::Line(text) | Heard::Unfinished(text), None) if text.trim_start() == ">" => {
                script.push(Action::Done);
            }
            (Heard::Line(line), Some(side)) => {
                if let Some(answer) = answer(line, side) {
                    script.answer(answer);
                }
            }
            _ => {}
        }
    }

    fn awaited(&self) -> &'static str {
        if self.side.is_none() { "the prompt `> `" } else { "a move after `*`" }
    }
}

/// Prompts have no line end, so they pile up in front of the next line.
fn answer(line: &str, side: Color) -> Option<Answer> {
    let text = line.trim_start_matches(['>', ' ']).strip_prefix("* ")?.trim_start();
    let defeat = ["Black wins", "White wins"][side.index()];
    match Answer::read(text, &GameName::AMAZONS.start()) {
        _ if text.starts_with(defeat) => Some(Answer::Resign),
        // Any other sentence is a remark, but a claim to have won is all that will come.
        Answer::Unreadable(_) if text.contains(' ') && !text.contains(" wins") => None,
        answer => Some(answer),
    }
}

#[cfg(test)]
mod tests {
    use agon_rules::GameName;

    use crate::{Protocol, Setup, dialect::rehearsal::rehearse};

    #[test]
    fn two_games_with_a_process_each() {
        let transcript = "
            start
            ! spawn
            < Amazons 61B, version 1.0
            ~ >
            ! done
            new game
            ! done
            move d1-d7/g7 g10-e8/i4 g1-g4/d4
            ! clock
            > manual black
            > d1-d7(g7)
            > g10-e8(i4)
            > g1-g4(d4)
            > auto black
            ~ > > > > >
            < > > > > > * thinking it over
            < a7-a8(a7)
            < * a7-b6(b2)
            ! a7-b6/b2
            ! done
            move d1-d7/g7 g10-e8/i4 g1-g4/d4 a7-b6/b2 j4-h6/h9
            ! clock
            > j4-h6(h9)
            < > * White wins.
            ! resign
            ! done
            new game
            ! spawn
            ~ >
            ! done
            move
            ! clock
            > manual black
            > auto white
            < > > * White wins.
            ! unreadable White wins.
            ! done
            quit
            > quit
            ! done";
        rehearse(Protocol::Cs61b, &Setup::new(GameName::AMAZONS), transcript);
    }
}
