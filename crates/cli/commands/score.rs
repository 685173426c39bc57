use std::io::{self, BufRead, Read, Write};

use agon_rules::{Color, Position};
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal},
};

const LONGEST_LINE: u64 = 4096;

/// Counts an Amazons position exactly: White's moves, Black's moves and the score; or `open`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon score 'q*****/******/******/**1***/*Q****/1***** w'")]
pub struct Score {
    /// The position [default: one on each line of standard input]
    position: Vec<String>,
}

impl Score {
    pub fn execute(self) -> Result<Exit> {
        if !self.position.is_empty() {
            console::print(&(count(&self.position.join(" ")).map_err(refusal)? + "\n"))?;
            return Ok(Exit::Done);
        }
        let mut input = io::BufReader::new(agon_record::text::narrowed(io::stdin().lock())?);
        let (mut line, mut exit) = (Vec::new(), Exit::Done);
        for number in 1u64.. {
            line.clear();
            match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
                0 => break,
                LONGEST_LINE => {
                    return Err(refusal(format!("line {number} is too long for a position")));
                }
                _ => {}
            }
            // A line out for each line in, so that the answers stay beside their questions.
            let answer = match String::from_utf8_lossy(&line).trim().trim_matches('"') {
                "" => String::new(),
                text => count(text).unwrap_or_else(|cause| {
                    console::error(&format!("line {number}: {cause}"));
                    exit = Exit::Refused;
                    "error".into()
                }),
            };
            writeln!(io::stdout(), "{answer}")?;
        }
        Ok(exit)
    }
}

fn count(text: &str) -> Result<String, String> {
    let position = text.parse::<Position>().map_err(|cause| cause.to_string())?;
    if !matches!(position, Position::Amazons(_)) {
        return Err("only Amazons has a score; give an Amazons position".into());
    }
    Ok(match position.count().filter(|count| count.is_exact()) {
        Some(count) => {
            format!("{} {} {}", count.moves(Color::White), count.moves(Color::Black), count.score())
        }
        None => "open".into(),
    })
}
