//! The engine's side of each dialect, one to a file.

mod botzone;
mod cs61b;
mod gtp;
mod sau;
mod ugi;

use std::{
    io::{self, BufRead, Read, Write},
    ops::ControlFlow,
};

use agon_protocol::{Protocol, dialect::botzone::Form};
use agon_rules::{Game, Move, Position};

use crate::{Limits, Player};

/// The longest line that is read, in bytes.
const MAX_LINE: u64 = 16 << 20;

/// Plays in the dialect `protocol`, until it is told to quit or the input ends.
///
/// # Errors
/// If reading or writing fails, or a line is longer than 16 MiB.
pub fn serve(
    protocol: Protocol,
    player: &mut dyn Player,
    name: &str,
    input: impl BufRead,
    output: impl Write,
) -> io::Result<()> {
    let mut server: Box<dyn Server> = match protocol {
        Protocol::Ugi | Protocol::Uci => Box::new(ugi::Session::new(protocol, player, name)),
        Protocol::Botzone => Box::new(botzone::Bot::new(Form::Simple, player)),
        Protocol::BotzoneJson => Box::new(botzone::Bot::new(Form::Json, player)),
        Protocol::Cs61b => Box::new(cs61b::Program::new(player)),
        Protocol::Sau => Box::new(sau::Engine::new(player, name)),
        Protocol::Gtp => Box::new(gtp::Engine::new(player, name)),
    };
    converse(&mut *server, input, output)
}

/// An engine that answers one line at a time.
trait Server {
    /// What it says before it reads anything.
    fn greeting(&self) -> &'static str {
        ""
    }

    /// Carries out `line`, and writes what it has to say into `answer`, which is empty.
    fn respond(&mut self, line: &str, answer: &mut String) -> ControlFlow<()>;
}

fn converse(
    server: &mut dyn Server,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let (mut line, mut answer) = (Vec::new(), server.greeting().to_owned());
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
        flow = server.respond(text.trim_start_matches('\u{feff}').trim(), &mut answer);
    }
}

/// Chooses a move where the dialect has no use for reports, and plays it.
fn make_move(player: &mut dyn Player, position: &mut Position, limits: &Limits) -> Option<Move> {
    let chosen = player.choose(position, limits, &mut |_| {})?;
    // A player of the tests breaks the rules on purpose, which is for the referee to find.
    let _ = position.try_play(chosen);
    Some(chosen)
}
