//! Reads the person's moves and commands, and shows the game.

use std::io::{self, BufRead, Read};

use agon_engines::Builtin;
use agon_model::{GameEnd, escape::printable, units::counted, win_for};
use agon_protocol::{Answer, Failure, SearchInfo, SearchLimits};
use agon_rating::Outcome;
use agon_report::terminal;
use agon_rules::{Color, Game, Move, Position};
use agon_runner::{GameState, Responder, Response, RunningGame, forfeit};
use anyhow::Result;

use super::opponent::Opponent;
use crate::console;

const MAX_LINE_BYTES: u64 = 4096;
const HINT_NODES: u64 = 2_000_000;

const HELP: &str = "  hint     suggests a move
  undo     takes back your last move, and the answer to it
  board    draws the board again
  resign   gives the game up
  quit     leaves the game unfinished
";

/// A game between a person at the terminal and an engine. As a [`Responder`], it supplies the moves
/// of both.
pub struct HumanGame<'a> {
    /// The person's colour.
    color: Color,
    opponent: &'a mut Opponent,
}

impl<'a> HumanGame<'a> {
    pub fn new(color: Color, opponent: &'a mut Opponent) -> Self {
        Self { color, opponent }
    }

    /// Plays the game, prints the final board and the result, and returns how the game ended.
    /// Returns `None` if the person quits first.
    pub fn play(&mut self, game: &mut RunningGame) -> Result<Option<GameEnd>> {
        let (color, name) = (self.color, printable(&self.opponent.name).into_owned());
        console::print(&format!("You are {color} against {name}. Type a move, or `help`.\n"))?;
        let Some(end) = game.play(self)? else { return Ok(None) };
        if let Some(fault) = &end.detail {
            console::print(&format!("{name} {}\n", printable(fault)))?;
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
    /// a move, resigns or quits.
    fn ask_person(&mut self, state: &GameState) -> Result<Response, Failure> {
        draw(state)?;
        loop {
            console::print(&format!("{} {}> ", state.moves().len() + 1, self.color))?;
            let Some(line) = read_line()? else { return Ok(Response::Leave) };
            match line.to_lowercase().as_str() {
                "" => {}
                "help" | "?" => help(state.position())?,
                "board" => draw(state)?,
                "hint" => hint(state.position())?,
                "undo" if state.moves().len() < 2 => {
                    console::print("You have made no move to take back.\n")?;
                }
                // Most dialects cannot take a move back, so the engine begins a new game.
                "undo" => match self.opponent.engine.new_game() {
                    Ok(()) => return Ok(Response::TakeBack(2)),
                    Err(failure) => return forfeit(!self.color, failure).map(Response::End),
                },
                "resign" => return Ok(Response::untimed(Answer::Resign)),
                "quit" | "exit" => return Ok(Response::Leave),
                typed => match legal_move(typed, *state.position()) {
                    Ok(played) => return Ok(Response::untimed(Answer::Move(played))),
                    Err(why) => console::print(&format!("{why}\n"))?,
                },
            }
        }
    }
}

impl Responder for HumanGame<'_> {
    fn respond(&mut self, game: &RunningGame) -> Result<Response, Failure> {
        let Some(clock) = game.mover_clock() else {
            return self.ask_person(&game.state);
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

fn help(position: &Position) -> io::Result<()> {
    let example = position.nth_move(0).map(|played| played.to_string()).unwrap_or_default();
    console::print(&format!("Type a move, such as {example}, or one of these:\n{HELP}"))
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

/// Reads the next line of standard input, or returns `None` at the end of the input. An overlong
/// line is cut short.
fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}
