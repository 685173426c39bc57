//! An engine's side of a dialect, which lets a [`Player`] speak it.

use std::{
    io::{self, BufRead, Read, Write},
    ops::ControlFlow,
};

use agon_rules::{Game, Move, Position};

use crate::player::{Player, SearchLimits};

/// The longest line that is read, in bytes.
const MAX_LINE_BYTES: u64 = 16 << 20;

/// An engine that answers one line at a time.
pub trait EngineSide {
    /// The text that the engine writes before it reads any input.
    fn greeting(&self) -> &'static str {
        ""
    }

    /// Carries out the command in `line`, and writes any reply into `answer`, which starts empty.
    /// Returns `Break` if the engine should exit.
    fn respond(&mut self, line: &str, answer: &mut String) -> ControlFlow<()>;
}

/// Passes each line of `input` to `side`, and writes the answers to `output`.
pub fn answer_lines(
    side: &mut dyn EngineSide,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let (mut line, mut answer) = (Vec::new(), side.greeting().to_owned());
    let mut flow = ControlFlow::Continue(());
    loop {
        if !answer.is_empty() {
            output.write_all(answer.as_bytes())?;
            output.flush()?;
            answer.clear();
        }
        line.clear();
        if flow.is_break() {
            return Ok(());
        }
        match input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(()),
            1..=MAX_LINE_BYTES => {}
            _ => return Err(io::Error::other("a line of input is longer than 16 MiB")),
        }
        let text = String::from_utf8_lossy(&line);
        flow = side.respond(text.trim_start_matches('\u{feff}').trim(), &mut answer);
    }
}

/// Chooses a move and plays it, for a dialect that does not report on the search.
pub fn make_move(
    player: &mut dyn Player,
    position: &mut Position,
    limits: &SearchLimits,
) -> Option<Move> {
    let chosen = player.choose(position, limits, &mut |_| {})?;
    // An illegal move is returned too, so that tests can check how the referee handles one.
    let _ = position.try_play(chosen);
    Some(chosen)
}
