//! The conversation with the person, from the first move to the verdict.

use std::io::{self, BufRead, Read};

use agon_engines::{Builtin, Limits, Report};
use agon_protocol::{Failure, Fault};
use agon_rating::Outcome;
use agon_record::{Event, GameId, GameRecord, Reason, escape::printable, units::counted};
use agon_report::terminal;
use agon_rules::{Color, Count, Game};
use agon_runner::{Arbiter, Opening, Verdict, referee};
use anyhow::Result;

use super::opponent::Opponent;
use crate::console;

const LONGEST_LINE: u64 = 4096;
const HINT_NODES: u64 = 2_000_000;

const HELP: &str = "  hint     suggests a move
  undo     takes back your last move, and the answer to it
  board    draws the board again
  resign   gives the game up
  quit     leaves the game unfinished
";

pub struct Sitting {
    event: Event,
    opening: Opening,
    /// The person's.
    color: Color,
    opponent: Opponent,
    arbiter: Arbiter,
    /// What the engine did to forfeit the game.
    fault: Option<String>,
}

/// What comes of a turn.
enum Step {
    Moved,
    Ended(Verdict),
    Left,
}

impl Sitting {
    pub fn new(event: Event, opening: Opening, color: Color, opponent: Opponent) -> Self {
        Self {
            arbiter: Arbiter::new(&event, &opening),
            event,
            opening,
            color,
            opponent,
            fault: None,
        }
    }

    /// Plays to the verdict; there is none if the person leaves.
    pub fn play(&mut self) -> Result<Option<Verdict>> {
        let (color, name) = (self.color, printable(&self.opponent.name));
        console::print(&format!("You are {color} against {name}. Type a move, or `help`.\n"))?;
        let verdict = loop {
            let step = match self.arbiter.verdict() {
                Some(verdict) => Step::Ended(verdict),
                None if self.arbiter.position().side_to_move() == self.color => {
                    self.ask_person()?
                }
                None => self.ask_engine()?,
            };
            match step {
                Step::Moved => {}
                Step::Ended(verdict) => break verdict,
                Step::Left => return Ok(None),
            }
        };
        self.draw()?;
        let result = match (verdict.result, self.color) {
            (Outcome::Draw, _) => "A draw",
            (Outcome::WhiteWins, Color::White) | (Outcome::BlackWins, Color::Black) => "You win",
            _ => "You lose",
        };
        console::print(&format!("{result}: {} ({}).\n", verdict.result, verdict.reason))?;
        Ok(Some(verdict))
    }

    /// Every move so far, with spaces between them.
    pub fn moves(&self) -> String {
        self.arbiter.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }

    pub fn record(&self, id: GameId, verdict: &Verdict) -> GameRecord {
        let (from, moves) = (&self.opening.position, self.arbiter.moves());
        GameRecord {
            detail: self.fault.clone(),
            score: verdict.count.map(Count::score),
            score_is_lower_bound: verdict.count.is_some_and(|count| !count.is_exact()),
            started: Some(std::time::SystemTime::now().try_into().unwrap_or_default()),
            ..GameRecord::new(id, from, moves, verdict.result, verdict.reason)
        }
    }

    fn draw(&self) -> io::Result<()> {
        let position = self.arbiter.position();
        let board = terminal::board(position, self.arbiter.moves().last().copied());
        console::print(&format!("\n{board}{}", terminal::territories(position)))
    }

    fn ask_engine(&mut self) -> Result<Step> {
        let thought = match self.opponent.think(self.opening.position, &self.arbiter) {
            Ok(thought) => thought,
            Err(failure) => return self.fail(failure),
        };
        let name = printable(&self.opponent.name);
        match referee::submit(&mut self.arbiter, thought.reply.answer) {
            Ok(Some(played)) => console::print(&format!("{name} plays {played}\n"))?,
            Ok(None) => return Ok(Step::Ended(Verdict::win(self.color, Reason::Resign))),
            Err(fault) => return self.forfeit(Reason::Illegal, fault),
        }
        Ok(Step::Moved)
    }

    fn fail(&mut self, failure: Failure) -> Result<Step> {
        let reason = match failure {
            Failure::System(_) | Failure::Interrupted => return Err(failure.into()),
            Failure::Fault(Fault::Late, _) => Reason::Time,
            Failure::Fault(Fault::Memory, _) => Reason::Memory,
            Failure::Fault(Fault::Crash, _) | Failure::Unfit(_) => Reason::Crash,
        };
        self.forfeit(reason, failure.to_string())
    }

    fn forfeit(&mut self, reason: Reason, fault: String) -> Result<Step> {
        console::print(&format!("{}\n", printable(&format!("{} {fault}", self.opponent.name))))?;
        self.fault = Some(fault);
        Ok(Step::Ended(Verdict::win(self.color, reason)))
    }

    fn ask_person(&mut self) -> Result<Step> {
        self.draw()?;
        loop {
            console::print(&format!("{} {}> ", self.arbiter.moves().len() + 1, self.color))?;
            let Some(line) = read_line()? else { return Ok(Step::Left) };
            match line.to_lowercase().as_str() {
                "" => {}
                "help" | "?" => self.help()?,
                "board" => self.draw()?,
                "hint" => self.hint()?,
                "undo" => match self.undo() {
                    Ok(true) => return Ok(Step::Moved),
                    Ok(false) => console::print("You have made no move to take back.\n")?,
                    Err(failure) => return self.fail(failure),
                },
                "resign" => return Ok(Step::Ended(Verdict::win(!self.color, Reason::Resign))),
                "quit" | "exit" => return Ok(Step::Left),
                typed => match self.try_move(typed) {
                    Ok(()) => return Ok(Step::Moved),
                    Err(why) => console::print(&format!("{why}\n"))?,
                },
            }
        }
    }

    fn try_move(&mut self, typed: &str) -> Result<(), String> {
        let joined: String = typed.split_whitespace().collect();
        let played = self.arbiter.position().parse_move(&joined);
        let played = played.map_err(|why| {
            format!("That is no move or command: {why}. `help` lists the commands.")
        })?;
        self.arbiter.play(played).map_err(|why| format!("{played} is illegal: {why}."))
    }

    fn help(&self) -> io::Result<()> {
        let example =
            self.arbiter.position().nth_move(0).map(|mv| mv.to_string()).unwrap_or_default();
        console::print(&format!("Type a move, such as {example}, or one of these:\n{HELP}"))
    }

    fn hint(&self) -> io::Result<()> {
        let (limits, mut score) = (Limits { nodes: Some(HINT_NODES), ..Limits::default() }, 0);
        let position = self.arbiter.position();
        let best =
            Builtin::Search.player(1).choose(position, &limits, &mut |report| score = report.score);
        let outlook = match Report::turns_to_end(score) {
            Some(turns) if score > 0 => format!(" You win in {}.", counted(turns, "turn")),
            Some(turns) => format!(" Against best play you lose in {}.", counted(turns, "turn")),
            None if position.can_repeat() => String::new(),
            None => format!(" Your lead is about {:+.1} moves.", f64::from(score) / 100.0),
        };
        best.map_or(Ok(()), |best| console::print(&format!("Try {best}.{outlook}\n")))
    }

    /// Goes back to the person's last turn, if there was one.
    fn undo(&mut self) -> Result<bool, Failure> {
        let Some(kept) = self.arbiter.moves().len().checked_sub(2) else { return Ok(false) };
        let moves = self.arbiter.moves()[..kept].to_vec();
        self.arbiter =
            Arbiter::new(&self.event, &Opening { position: self.opening.position, moves });
        self.opponent.take_back().map(|()| true)
    }
}

/// The next line that is typed; none at the end of the input.
fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}
