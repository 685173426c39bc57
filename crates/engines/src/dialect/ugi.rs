//! The Universal Game Interface, as an engine speaks it; and UCI, which differs in a few words.

use std::fmt::{Display, Write as _};
use std::ops::ControlFlow;
use std::time::Duration;

use agon_protocol::Protocol;
use agon_rules::{Color, Game, GameName, Move, Position};

use super::Server;
use crate::{Clock, Limits, Player, Report};

/// A bad command gets an `info string` line.
pub struct Session<'a> {
    protocol: Protocol,
    player: &'a mut dyn Player,
    name: &'a str,
    game: GameName,
    /// `None` after a bad `position`, so that no move is given for the wrong board.
    setup: Option<Setup>,
    /// The answer to `go infinite`, which waits for `stop`.
    held: Option<String>,
    answer: String,
}

impl Server for Session<'_> {
    fn respond(&mut self, line: &str, answer: &mut String) -> ControlFlow<()> {
        let flow = self.obey(line);
        std::mem::swap(answer, &mut self.answer);
        flow
    }
}

impl<'a> Session<'a> {
    pub fn new(protocol: Protocol, player: &'a mut dyn Player, name: &'a str) -> Self {
        let game = GameName::AMAZONS;
        let setup = Some(Setup::new("startpos", game.start()));
        Session { protocol, player, name, game, setup, held: None, answer: String::new() }
    }

    fn obey(&mut self, line: &str) -> ControlFlow<()> {
        let (command, rest) = split_word(line);
        let outcome = match command {
            "position" => self.set_position(rest),
            "go" => self.go(rest),
            "isready" => self.say("readyok"),
            _ if command == self.protocol.name() => self.greet(),
            "uginewgame" | "ucinewgame" => self.set_position("startpos"),
            "setoption" => self.set_option(rest),
            "query" => self.query(rest),
            "stop" => self.held.take().map_or(Ok(()), |best| self.say(best)),
            "quit" => return ControlFlow::Break(()),
            "" => Ok(()),
            _ => {
                let protocol = self.protocol.name().to_uppercase();
                Err(format!("unknown command {command:?}; this engine speaks {protocol}"))
            }
        };
        if let Err(message) = outcome {
            let _ = self.say(format_args!("info string error: {message}"));
        }
        ControlFlow::Continue(())
    }

    fn say(&mut self, line: impl Display) -> Result<(), String> {
        writeln!(self.answer, "{line}").map_err(|error| error.to_string())
    }

    fn greet(&mut self) -> Result<(), String> {
        let (name, protocol, default) = (self.name, self.protocol, GameName::AMAZONS);
        let games: String =
            GameName::ALL.iter().flat_map(|game| [" var ", game.as_str()]).collect();
        self.say(format_args!("id name {name}\nid author the agon project"))?;
        self.say(format_args!("option name Game type combo default {default}{games}\n{protocol}ok"))
    }

    fn set_option(&mut self, text: &str) -> Result<(), String> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["name", name, "value", value] if name.eq_ignore_ascii_case("Game") => {
                self.game = value.parse::<GameName>().map_err(|error| error.to_string())?;
                self.setup = None;
                self.set_position("startpos")
            }
            _ => Err("the only option is set by `setoption name Game value NAME`".to_owned()),
        }
    }

    fn set_position(&mut self, text: &str) -> Result<(), String> {
        let extended = self.setup.take().filter(|setup| setup.is_extended_by(text));
        let mut setup = match extended {
            Some(setup) => setup,
            None => Setup::read_start(self.game, text)?,
        };
        setup.play(&text[setup.text.len()..])?;
        self.setup = Some(setup);
        Ok(())
    }

    fn go(&mut self, text: &str) -> Result<(), String> {
        let mut best = None;
        if let Some(Setup { position, .. }) = &self.setup {
            let limits = read_limits(text, position.side_to_move());
            best = self.player.choose(position, &limits, &mut |Report { depth, score, nodes }| {
                let _ = writeln!(self.answer, "info depth {depth} score cp {score} nodes {nodes}");
            });
        }
        let best: &dyn Display = best.as_ref().map_or(&"resign", |mv| mv);
        if text.split_whitespace().any(|word| word == "infinite") {
            self.held = Some(format!("bestmove {best}"));
            return Ok(());
        }
        self.say(format_args!("bestmove {best}"))
    }

    fn query(&mut self, question: &str) -> Result<(), String> {
        let setup = self.setup.as_ref().ok_or("the last position was not valid")?;
        let response = match question {
            "p1turn" => (setup.position.side_to_move() == Color::White).to_string(),
            "gameover" => setup.result().is_some().to_string(),
            "result" => setup.result().unwrap_or("none").to_owned(),
            _ => return Err("the queries are p1turn, gameover and result".to_owned()),
        };
        self.say(format_args!("response {response}"))
    }
}

/// The last `position` command, kept so that a longer one costs only its new moves.
struct Setup {
    text: String,
    position: Position,
    /// The earlier positions, in a game in which they can come again.
    history: Vec<Position>,
}

impl Setup {
    fn new(text: &str, position: Position) -> Setup {
        Setup { text: text.to_owned(), position, history: Vec::new() }
    }

    /// Reads a `position` command as far as its moves.
    fn read_start(game: GameName, text: &str) -> Result<Setup, String> {
        let start = text.split_once("moves").map_or(text, |(start, _)| start).trim_end();
        let position = match split_word(start) {
            ("startpos", "") => game.start(),
            // A manager that does not know the option `Game` may still send another game's board.
            ("fen", fen) => Position::parse(game, fen)
                .or_else(|error| fen.parse().map_err(|_| error.to_string()))?,
            _ => {
                return Err(
                    "`position` takes `startpos` or `fen POSITION`, then `moves`".to_owned()
                );
            }
        };
        Ok(Setup::new(start, position))
    }

    fn is_extended_by(&self, text: &str) -> bool {
        text.strip_prefix(&self.text).is_some_and(|rest| {
            rest.is_empty()
                || rest.starts_with(" moves")
                || rest.starts_with(' ') && self.has_moves()
        })
    }

    fn has_moves(&self) -> bool {
        self.text.contains("moves")
    }

    fn play(&mut self, moves: &str) -> Result<(), String> {
        for word in moves.split_whitespace().filter(|&word| word != "moves") {
            let refuse = |reason: &dyn Display| format!("cannot play {word:?}: {reason}");
            let mv: Move = self.position.parse_move(word).map_err(|error| refuse(&error))?;
            if self.position.can_repeat() {
                self.history.push(self.position);
            }
            self.position.try_play(mv).map_err(|error| refuse(&error))?;
        }
        self.text.push_str(moves);
        Ok(())
    }

    fn result(&self) -> Option<&'static str> {
        let earlier = self.history.iter().filter(|&&earlier| earlier == self.position).count();
        let win = self.position.ending().map(|ending| ["p1win", "p2win"][ending.winner().index()]);
        win.or((earlier >= 2).then_some("draw"))
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Reads the arguments of `go`, and skips those that it does not know. A negative number counts as 0.
fn read_limits(text: &str, mover: Color) -> Limits {
    let times = [["p1time", "wtime"], ["p2time", "btime"]][mover.index()];
    let increments = [["p1inc", "winc"], ["p2inc", "binc"]][mover.index()];
    let mut limits = Limits::default();
    let (mut remaining, mut increment) = (None, Duration::ZERO);
    for (key, value) in text.split_whitespace().zip(text.split_whitespace().skip(1)) {
        let Ok(value) = value.parse::<i64>().map(|value| value.max(0) as u64) else { continue };
        match key {
            "movetime" => limits.movetime = Some(Duration::from_millis(value)),
            "nodes" => limits.nodes = Some(value),
            "depth" => limits.depth = Some(value.try_into().unwrap_or(u32::MAX)),
            _ if times.contains(&key) => remaining = Some(Duration::from_millis(value)),
            _ if increments.contains(&key) => increment = Duration::from_millis(value),
            _ => {}
        }
    }
    Limits { clock: remaining.map(|remaining| Clock { remaining, increment }), ..limits }
}
