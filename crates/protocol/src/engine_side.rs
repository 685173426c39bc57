//! An engine's side of a dialect, which lets a [`Player`] speak it.

use std::{
    io::{self, BufRead, Read, Write},
    ops::ControlFlow,
};

use agon_rules::{Game, Move, Position};

use crate::player::{Player, SearchLimits};

/// The longest line that is read, in bytes.
const MAX_LINE: u64 = 16 << 20;

/// An engine that answers one line at a time.
pub trait EngineSide {
    /// What it says before it reads anything.
    fn greeting(&self) -> &'static str {
        ""
    }

    /// Carries out `line`, and writes what it has to say into `answer`, which is empty.
    fn respond(&mut self, line: &str, answer: &mut String) -> ControlFlow<()>;
}

/// Gives `side` each line of `input`, and writes its answers.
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
        match input.by_ref().take(MAX_LINE + 1).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(()),
            1..=MAX_LINE => {}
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
    // The tests have a player that breaks the rules on purpose. Its move is sent all the same.
    let _ = position.try_play(chosen);
    Some(chosen)
}
