//! `agon feed`: sends a stored input to an engine, and waits for each answer as the referee did.

use std::{
    io::{self, BufRead, BufReader, Write},
    path::{Path, is_separator},
    process::{Command, Stdio},
};

use agon_config::split_command;
use agon_process::{find_on_path, program_at};
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal},
};

/// Each command of UGI and UCI that has an answer, and the first word of that answer's last line.
const ANSWERS: [(&str, &str); 4] =
    [("ugi", "ugiok"), ("uci", "uciok"), ("isready", "readyok"), ("go", "bestmove")];

/// Sends standard input to a UGI or UCI engine, each line only after the answer to the last
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon feed ./mine < results/cup/logs/mine~search~7.input\n  \
    agon feed gdb -batch -ex run -ex backtrace --args ./mine < crash.input")]
pub struct FeedCommand {
    /// The engine's program, or a debugger's
    program: String,
    /// Its arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

impl FeedCommand {
    pub fn execute(self) -> Result<Exit> {
        // `agon match` takes a command in quotes, so users will write it that way here too.
        let words = match self.arguments.is_empty() && !Path::new(&self.program).is_file() {
            true => split_command(&self.program)?,
            false => [vec![self.program.clone()], self.arguments].concat(),
        };
        let program = words.first().unwrap_or(&self.program);
        let mut command = Command::new(
            find_on_path(program)
                .filter(|_| !program.contains(is_separator))
                .unwrap_or_else(|| program_at(program.into())),
        );
        let started =
            command.args(words.iter().skip(1)).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut engine = started.map_err(|cause| {
            refusal(format!("cannot start {}: {cause}", self.program), "check its path")
        })?;
        if let (Some(mut to), Some(from)) = (engine.stdin.take(), engine.stdout.take()) {
            let mut from = BufReader::new(from);
            for line in io::stdin().lock().split(b'\n') {
                let line = line?;
                if to.write_all(&[&line[..], b"\n"].concat()).is_err() {
                    break;
                }
                echo("> ", &line)?;
                let answer = ANSWERS.iter().find(|(command, _)| begins_with(&line, command));
                if let Some((_, answer)) = answer
                    && !echo_until(&mut from, answer)?
                {
                    break;
                }
            }
            drop(to);
            from.split(b'\n').try_for_each(|line| echo("", &line?))?;
        }
        let status = engine.wait()?;
        console::note(&format!("The engine ended with {status}."));
        Ok(if status.success() { Exit::Done } else { Exit::Failed })
    }
}

/// A console takes only UTF-8, and an engine may write anything.
fn echo(mark: &str, line: &[u8]) -> io::Result<()> {
    console::write(|to| writeln!(to, "{mark}{}", String::from_utf8_lossy(line)))
}

fn begins_with(line: &[u8], word: &str) -> bool {
    line.trim_ascii_start().split(u8::is_ascii_whitespace).next() == Some(word.as_bytes())
}

/// Prints the engine's lines up to its `answer`. Returns false if its output ends first.
fn echo_until(from: &mut impl BufRead, answer: &str) -> io::Result<bool> {
    for line in from.split(b'\n') {
        let line = line?;
        echo("", &line)?;
        if begins_with(&line, answer) {
            return Ok(true);
        }
    }
    Ok(false)
}
