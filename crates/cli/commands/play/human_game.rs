//! Reads the person's moves and commands, and shows the game.

use std::{
    io,
    time::{Duration, Instant},
};

use agon_engines::Builtin;
use agon_model::{GameEnd, Reason, escape::printable, units::counted, win_for};
use agon_protocol::{Answer, Failure, SearchInfo, SearchLimits, TimedReply};
use agon_rating::Outcome;
use agon_report::terminal;
use agon_rules::{Color, Game, Move, Position};
use agon_runner::{GameClock, GameState, Responder, Response, RunningGame, forfeit};
use anyhow::Result;

use super::{
    keyboard::{Keyboard, Typed},
    opponent::Opponent,
};
use crate::console;

const HINT_NODES: u64 = 2_000_000;

const CASUAL_HELP: &str = "  hint     suggests a move
  undo     takes back your last move, and the answer to it
";
const HELP: &str = "  board    draws the board again
  resign   gives the game up
  quit     leaves the game unfinished
";

/// Whether a game counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Casual,
    /// A game of an event, which has no hints and no taking back.
    OfEvent,
}

/// A game between a person at the terminal and an engine. As a [`Responder`], it supplies the moves
/// of both.
pub struct HumanGame<'a> {
    /// The person's colour.
    color: Color,
    opponent: &'a mut Opponent,
    kind: Kind,
    keyboard: Keyboard,
}

impl<'a> HumanGame<'a> {
    pub fn new(color: Color, opponent: &'a mut Opponent, kind: Kind) -> io::Result<Self> {
        Ok(Self { color, opponent, kind, keyboard: Keyboard::open()? })
    }

    /// Plays the game, prints the final board and the result, and returns how the game ended.
    /// Returns `None` if the person quits first.
    pub fn play(&mut self, game: &mut RunningGame) -> Result<Option<GameEnd>> {
        let (color, name) = (self.color, printable(&self.opponent.name).into_owned());
        console::print(&format!("You are {color} against {name}. Type a move, or `help`.\n"))?;
        let Some(end) = game.play(self)? else { return Ok(None) };
        if let Some(fault) = &end.detail {
            let loser = if end.result == win_for(color) { &name } else { "\nYou" };
            console::print(&format!("{loser} {}\n", printable(fault)))?;
        }
        draw(&game.state)?;
        let result = match end.result {
            Outcome::Draw => "A draw",
            result if result == win_for(color) => "You win",
            _ => "You lose",
        };
        console::print(&format!("{result}: {} ({}).\n", end.result, end.reason))?;
        Ok(Some(end))
    }

    /// Prompts the person, and carries out commands such as `hint`, until the person moves, undoes
    /// a move, resigns, quits or runs out of time.
    fn ask_person(
        &mut self,
        state: &GameState,
        clock: Option<&GameClock>,
    ) -> Result<Response, Failure> {
        draw(state)?;
        let asked = Instant::now();
        let left = |allowed: Duration| allowed.saturating_sub(asked.elapsed());
        let reply = |answer: Answer| {
            Ok(Response::Reply(TimedReply { reply: answer.into(), time: asked.elapsed() }))
        };
        loop {
            let shown =
                clock.and_then(GameClock::left).map_or(String::new(), |it| on_clock(left(it)));
            console::print(&format!("{} {}{shown}> ", state.moves().len() + 1, self.color))?;
            let line = match self.keyboard.next(clock.map(|it| left(it.deadline().wall)))? {
                Typed::Line(line) => line,
                Typed::EndOfInput => return Ok(Response::Leave),
                Typed::Nothing => {
                    let detail = Some("ran out of time".into());
                    return Ok(Response::End(GameEnd::loss(self.color, Reason::Time, detail)));
                }
            };
            match line.to_lowercase().as_str() {
                "" => {}
                "help" | "?" => help(state.position(), self.kind)?,
                "board" => draw(state)?,
                "hint" | "undo" if self.kind == Kind::OfEvent => {
                    console::print(
                        "A game of an event has no hints, and no move is taken back.\n",
                    )?;
                }
                "hint" => hint(state.position())?,
                "undo" if state.moves().len() < 2 => {
                    console::print("You have made no move to take back.\n")?;
                }
                // Most dialects cannot take a move back, so the engine begins a new game.
                "undo" => match self.opponent.engine.new_game() {
                    Ok(()) => return Ok(Response::TakeBack(2)),
                    Err(failure) => return forfeit(!self.color, failure).map(Response::End),
                },
                "resign" => return reply(Answer::Resign),
                "quit" | "exit" => return Ok(Response::Leave),
                typed => match legal_move(typed, *state.position()) {
                    Ok(played) => return reply(Answer::Move(played)),
                    Err(why) => console::print(&format!("{why}\n"))?,
                },
            }
        }
    }
}

impl Responder for HumanGame<'_> {
    fn respond(&mut self, game: &RunningGame) -> Result<Response, Failure> {
        let Some(clock) = game.mover_clock().filter(|_| game.mover() != self.color) else {
            return self.ask_person(&game.state, game.mover_clock());
        };
        self.opponent.engine.think(&game.turn(clock), clock.deadline(), None).map(Response::Reply)
    }

    fn moved(&mut self, mover: Color, played: Move) -> Result<(), Failure> {
        if mover != self.color {
            console::print(&format!("{} plays {played}\n", printable(&self.opponent.name)))?;
        }
        Ok(())
    }
}

/// The time that is left, as in ` 14:07`.
fn on_clock(left: Duration) -> String {
    let seconds = left.as_secs_f64().round() as u64;
    format!(" {}:{:02}", seconds / 60, seconds % 60)
}

fn draw(state: &GameState) -> io::Result<()> {
    let board = terminal::board(state.position(), state.moves().last().copied());
    console::print(&format!("\n{board}{}", terminal::territories(state.position())))
}

/// Parses and checks a typed move. An illegal move would lose the game if it reached the game loop,
/// so it is caught here and the person can try again.
fn legal_move(typed: &str, mut position: Position) -> Result<Move, String> {
    let played = position.parse_move(&typed.split_whitespace().collect::<String>());
    let played = played
        .map_err(|why| format!("That is no move or command: {why}. `help` lists the commands."))?;
    position.try_play(played).map(|()| played).map_err(|why| format!("{played} is illegal: {why}."))
}

fn help(position: &Position, kind: Kind) -> io::Result<()> {
    let example = position.nth_move(0).map(|played| played.to_string()).unwrap_or_default();
    let casual = if kind == Kind::Casual { CASUAL_HELP } else { "" };
    console::print(&format!("Type a move, such as {example}, or one of these:\n{casual}{HELP}"))
}

fn hint(position: &Position) -> io::Result<()> {
    let (limits, mut score) = (SearchLimits { nodes: Some(HINT_NODES), ..Default::default() }, 0);
    let best = Builtin::Search.player(1).choose(position, &limits, &mut |info| score = info.score);
    let prospect = match SearchInfo::turns_to_end(score) {
        Some(turns) if score > 0 => format!(" You win in {}.", counted(turns, "turn")),
        Some(turns) => format!(" Against best play you lose in {}.", counted(turns, "turn")),
        None if position.can_repeat() => String::new(),
        None => format!(" Your lead is about {:+.1} moves.", f64::from(score) / 100.0),
    };
    best.map_or(Ok(()), |best| console::print(&format!("Try {best}.{prospect}\n")))
}
