//! UGI, the Universal Game Interface, in the short form that a referee who knows the rules needs.

use super::{
    Action, Dialect, Heard, Request, Script,
    options::Offers,
    search::{Search, plain_move, plain_origin},
};
use crate::Setup;

pub struct Ugi {
    setup: Setup,
    phase: Phase,
    search: Search,
}

enum Phase {
    Greeting(Offers),
    Readying,
    Searching,
}

impl Ugi {
    pub fn new(setup: &Setup) -> Self {
        Self { setup: setup.clone(), phase: Phase::Readying, search: Search::default() }
    }
}

fn configure(offers: &Offers, setup: &Setup, script: &mut Script) -> Result<(), String> {
    offers.set_game("Game", setup.game.as_str(), setup, script)?;
    offers.set_all(setup, script)?;
    script.say("isready");
    Ok(())
}

impl Dialect for Ugi {
    fn request(&mut self, request: Request, script: &mut Script) {
        match request {
            Request::Start => {
                script.push(Action::Spawn);
                script.say("ugi");
                self.phase = Phase::Greeting(Offers::default());
            }
            Request::NewGame => {
                script.say("uginewgame\nisready");
                (self.phase, self.search) = (Phase::Readying, Search::default());
            }
            Request::Move(turn) => {
                self.search.begin(turn, ["p1", "p2"], plain_origin, plain_move, script);
                self.phase = Phase::Searching;
            }
            Request::Quit => {
                script.say("quit");
                script.push(Action::Done);
            }
        }
    }

    fn hear(&mut self, heard: Heard, script: &mut Script) {
        let Heard::Line(line) = heard else { return };
        match (&mut self.phase, line.trim_start()) {
            (Phase::Greeting(offers), "ugiok") => {
                if let Err(why) = configure(offers, &self.setup, script) {
                    script.push(Action::Refuse(why));
                }
                self.phase = Phase::Readying;
            }
            (Phase::Greeting(offers), line) => offers.hear(line),
            (Phase::Readying, "readyok") => script.push(Action::Done),
            (Phase::Readying, _) => {}
            (Phase::Searching, line) => self.search.hear(line, script),
        }
    }

    fn awaited(&self) -> &'static str {
        match self.phase {
            Phase::Greeting(_) => "`ugiok`",
            Phase::Readying => "`readyok`",
            Phase::Searching => "`bestmove`",
        }
    }
}

#[cfg(test)]
mod tests {
    use agon_rules::GameName;

    use crate::{Protocol, Setup, dialect::rehearsal::rehearse};

    fn with_option(name: &str, value: &str) -> Setup {
        Setup { options: [(name.into(), value.into())].into(), ..Setup::new(GameName::AMAZONS) }
    }

    #[test]
    fn a_game_from_greeting_to_quit() {
        let transcript = "
            start
            ! spawn
            > ugi
            < Welcome!
            < option name Hash Size type spin default 16 min 1 max 1024
            < option name Game type combo default neutron var neutron var amazons
            < ugiok
            > setoption name Game value amazons
            > setoption name Hash Size value 64
            > isready
            < readyok
            ! done
            new game
            > uginewgame
            > isready
            < bestmove a4-a5/a4
            < readyok
            ! done
            move d1-d7/g7
            ! clock
            > position startpos moves d1-d7/g7
            > go p1time 9870 p2time 10000 p1inc 100 p2inc 100
            < info depth 2 score cp -35 pv g10-g8/c4
            < info multipv 2 score cp -90
            < info string bestmove a7-a8/a7 score cp 1
            < bestmoves are hard
            < bestmove G10G8(C4) ponder a4-a5/a4
            ! g10-g8/c4 Centi(-35)
            ! done
            move d1-d7/g7 g10-g8/c4 a4-a5/a4
            ! clock
            > position startpos moves d1-d7/g7 g10-g8/c4 a4-a5/a4
            > go p1time 9870 p2time 10000 p1inc 100 p2inc 100
            < bestmove resign
            ! resign
            ! done
            quit
            > quit
            ! done";
        rehearse(Protocol::Ugi, &with_option("hash size", "64"), transcript);
    }

    #[test]
    fn a_wrong_option_is_refused_with_the_right_ones() {
        for (name, value, refusal) in [
            ("Threads", "2", "has no option `Threads`; it offers Hash"),
            (
                "Hash",
                "9",
                "does not take `9` for its option `Hash`; it takes a number (min 1 max 8)",
            ),
        ] {
            let transcript = format!(
                "start
                ! spawn
                > ugi
                < option name Hash type spin min 1 max 8
                < ugiok
                ! refuse {refusal}"
            );
            rehearse(Protocol::Ugi, &with_option(name, value), &transcript);
        }
    }
}
