//! The Universal Game Interface, as an engine speaks it.

use std::fmt::{Display, Write as _};
use std::io::{self, BufRead, Read, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use agon_rules::{Color, Game, GameName, Move, Position};

use crate::{Clock, Limits, Player, Report};

/// The longest line that is read, in bytes.
const MAX_LINE: u64 = 16 << 20;

/// Answers UGI commands until `quit` or the end of the input. A bad command gets an `info string` line.
///
/// # Errors
/// If reading or writing fails, or a line is longer than 16 MiB.
pub fn serve_ugi(
    player: &mut dyn Player,
    name: &str,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut session = Session {
        player,
        name,
        game: GameName::AMAZONS,
        setup: Some(Setup::new("startpos", GameName::AMAZONS.start())),
        held: None,
        answer: String::new(),
    };
    let mut line = Vec::new();
    loop {
        line.clear();
        match input.by_ref().take(MAX_LINE + 1).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(()),
            1..=MAX_LINE => {}
            _ => return Err(io::Error::other("a line of input is longer than 16 MiB")),
        }
        if session.obey(&String::from_utf8_lossy(&line)).is_break() {
            return Ok(());
        }
        if !session.answer.is_empty() {
            output.write_all(session.answer.as_bytes())?;
            output.flush()?;
            session.answer.clear();
        }
    }
}

struct Session<'a> {
    player: &'a mut dyn Player,
    name: &'a str,
    game: GameName,
    /// `None` after a bad `position`, so that no move is given for the wrong board.
    setup: Option<Setup>,
    /// The answer to `go infinite`, which waits for `stop`.
    held: Option<String>,
    answer: String,
}

impl Session<'_> {
    fn obey(&mut self, line: &str) -> ControlFlow<()> {
        let (command, rest) = split_word(line.trim_start_matches('\u{feff}').trim());
        let outcome = match command {
            "position" => self.set_position(rest),
            "go" => self.go(rest),
            "isready" => self.say("readyok"),
            "ugi" => self.greet(),
            "uginewgame" => self.set_position("startpos"),
            "setoption" => self.set_option(rest),
            "query" => self.query(rest),
            "stop" => self.held.take().map_or(Ok(()), |best| self.say(best)),
            "quit" => return ControlFlow::Break(()),
            "" => Ok(()),
            _ => Err(format!("unknown command {command:?}; this engine speaks UGI")),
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
        let (name, default) = (self.name, GameName::AMAZONS);
        let games: String =
            GameName::ALL.iter().flat_map(|game| [" var ", game.as_str()]).collect();
        self.say(format_args!("id name {name}\nid author the agon project"))?;
        self.say(format_args!("option name Game type combo default {default}{games}\nugiok"))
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
    let own = [("p1time", "p1inc"), ("p2time", "p2inc")][mover.index()];
    let mut limits = Limits::default();
    let (mut remaining, mut increment) = (None, Duration::ZERO);
    for (key, value) in text.split_whitespace().zip(text.split_whitespace().skip(1)) {
        let Ok(value) = value.parse::<i64>().map(|value| value.max(0) as u64) else { continue };
        match key {
            "movetime" => limits.movetime = Some(Duration::from_millis(value)),
            "nodes" => limits.nodes = Some(value),
            "depth" => limits.depth = Some(value.try_into().unwrap_or(u32::MAX)),
            _ if key == own.0 => remaining = Some(Duration::from_millis(value)),
            _ if key == own.1 => increment = Duration::from_millis(value),
            _ => {}
        }
    }
    Limits { clock: remaining.map(|remaining| Clock { remaining, increment }), ..limits }
}
