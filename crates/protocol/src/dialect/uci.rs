//! UCI, as Fairy-Stockfish and other Amazons engines speak it.
//!
//! They spell moves in several ways, and drop one that they cannot read without a word. So the
//! handshake finds out which: from Fairy-Stockfish's report of the variant, or from a trial move.

use std::fmt::Write;

use agon_rules::{Family, Game, GameName, Move, Position, Square};

use super::{
    Action, Dialect, Heard, Request, Script,
    options::Offers,
    search::{Search, best_move, plain_move, plain_origin},
};
use crate::Setup;

pub struct Uci {
    setup: Setup,
    phase: Phase,
    search: Search,
    /// Whether it has the option `UCI_Variant`, and so Fairy-Stockfish's one size of board.
    has_variants: bool,
    /// What stands before a move's second square, before its third, and after that.
    joints: Joints,
}

enum Phase {
    Greeting(Offers),
    Configuring,
    Trying,
    Readying,
    Searching,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Joints {
    /// `d1-d7/g7` and its like.
    Plain([&'static str; 3]),
    /// `d1d7,d7g7`.
    TwoMoves,
    /// `d1d7pg7`, or `d1d7p` for an arrow back to d1: Fairy-Stockfish 14.
    Pocket,
}

const AGONS: Joints = Joints::Plain(["-", "/", ""]);

impl Joints {
    const ALL: [Self; 8] = [
        AGONS,
        Self::TwoMoves,
        Self::Pocket,
        Self::Plain(["-", "(", ")"]),
        Self::Plain(["-", "-", ""]),
        Self::Plain(["-", "x", ""]),
        Self::Plain(["", "", ""]),
        Self::Plain(["", "(", ")"]),
    ];

    fn spell(self, played: Move, line: &mut String) {
        let &[from, to, arrow] = played.squares() else { return plain_move(played, line) };
        let _ = match self {
            Self::Plain([first, second, end]) => {
                write!(line, "{from}{first}{to}{second}{arrow}{end}")
            }
            Self::TwoMoves => write!(line, "{from}{to},{to}{arrow}"),
            Self::Pocket if arrow == from => write!(line, "{from}{to}p"),
            Self::Pocket => write!(line, "{from}{to}p{arrow}"),
        };
    }
}

impl Uci {
    pub fn new(setup: &Setup) -> Self {
        let (phase, search) = (Phase::Readying, Search::default());
        Self { setup: setup.clone(), phase, search, has_variants: false, joints: AGONS }
    }

    fn configure(&mut self, offers: &Offers, script: &mut Script) -> Result<(), String> {
        let (setup, game) = (&self.setup, self.setup.game);
        let is_amazons = game.family() == Family::Amazons;
        let variant = if is_amazons { "amazons" } else { game.as_str() };
        if offers.set_game("UCI_Variant", variant, setup, script)? && is_amazons {
            (self.has_variants, self.joints) = (true, Joints::TwoMoves);
        }
        offers.set_game("Game", game.as_str(), setup, script)?;
        offers.set_all(setup, script)?;
        script.say("isready");
        Ok(())
    }

    fn finish_greeting(&mut self, script: &mut Script) -> Result<(), String> {
        let from_the_start = self.setup.game == GameName::AMAZONS && !self.setup.has_set_positions;
        if self.joints == Joints::Pocket && !from_the_start {
            return Err(
                "is a Fairy-Stockfish that cannot be given a position or a smaller board; \
                        use a build from 2023 or later"
                    .into(),
            );
        }
        if self.has_variants {
            script.push(Action::Done);
        } else {
            script.say("position startpos\ngo movetime 20");
            self.phase = Phase::Trying;
        }
        Ok(())
    }

    fn learn_spelling(&mut self, text: &str, script: &mut Script) -> Result<(), String> {
        let start = self.setup.game.start();
        let legal =
            start.parse_move(text).ok().filter(|&played| { start }.try_play(played).is_ok());
        let played = legal.ok_or_else(|| {
            let text: String = text.chars().take(40).collect();
            format!("does not play {}: it opened with `{text}`", self.setup.game)
        })?;
        let fits = |joints: &Joints| {
            let mut spelled = String::new();
            joints.spell(played, &mut spelled);
            spelled.eq_ignore_ascii_case(text)
        };
        self.joints = Joints::ALL.into_iter().find(fits).unwrap_or(AGONS);
        script.push(Action::Done);
        Ok(())
    }

    fn hear_line(&mut self, line: &str, script: &mut Script) -> Result<(), String> {
        match (&mut self.phase, line) {
            (Phase::Greeting(offers), "uciok") => {
                let offers = std::mem::take(offers);
                self.phase = Phase::Configuring;
                self.configure(&offers, script)?;
            }
            (Phase::Greeting(offers), _) => offers.hear(line),
            (Phase::Configuring, "readyok") => self.finish_greeting(script)?,
            (Phase::Configuring, _) => {
                if line.starts_with("info string variant amazons") && line.contains('[') {
                    self.joints = Joints::Pocket;
                }
            }
            (Phase::Trying, _) => {
                best_move(line).map_or(Ok(()), |text| self.learn_spelling(text, script))?;
            }
            (Phase::Readying, "readyok") => script.push(Action::Done),
            (Phase::Readying, _) => {}
            (Phase::Searching, _) => self.search.hear(line, script),
        }
        Ok(())
    }
}

/// A position on Fairy-Stockfish's 10x10 board. Arrows fill what a smaller board lacks, so every
/// square keeps its name.
fn fairy_origin(opening: &Position) -> String {
    if *opening == GameName::AMAZONS.start() {
        return "startpos".into();
    }
    let text = opening.to_string();
    let (board, side) = text.split_once(' ').unwrap_or((&text, "w"));
    let missing = (opening.name().size()..).take_while(|&file| Square::new(file, 0).is_some());
    let padding = "*".repeat(missing.count());
    let top = "**********/".repeat(padding.len());
    format!("fen {top}{}{padding} {side} - - 0 1", board.replace('/', &format!("{padding}/")))
}

impl Dialect for Uci {
    fn request(&mut self, request: Request, script: &mut Script) {
        match request {
            Request::Start => {
                script.push(Action::Spawn);
                script.say("uci");
                self.phase = Phase::Greeting(Offers::default());
            }
            Request::NewGame => {
                script.say("ucinewgame\nisready");
                (self.phase, self.search) = (Phase::Readying, Search::default());
            }
            Request::Move(turn) => {
                let origin = if self.has_variants { fairy_origin } else { plain_origin };
                let spell = |played, line: &mut String| self.joints.spell(played, line);
                self.search.begin(turn, ["w", "b"], origin, spell, script);
                self.phase = Phase::Searching;
            }
            Request::Quit => {
                script.say("quit");
                script.push(Action::Done);
            }
        }
    }

    fn hear(&mut self, heard: Heard, script: &mut Script) {
        if let Heard::Line(line) = heard
            && let Err(why) = self.hear_line(line.trim_start(), script)
        {
            script.push(Action::Refuse(why));
        }
    }

    fn awaited(&self) -> &'static str {
        match self.phase {
            Phase::Greeting(_) => "`uciok`",
            Phase::Configuring | Phase::Readying => "`readyok`",
            Phase::Trying | Phase::Searching => "`bestmove`",
        }
    }
}

#[cfg(test)]
mod tests;
