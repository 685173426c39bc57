//! Whole games in every dialect, and what is refused or found out before any game.

use std::{collections::BTreeMap, sync::Mutex};

use crate::support::*;

/// A way in which an engine can speak, and a game that it can play so.
#[derive(Clone, Copy, Debug)]
pub struct Speech {
    pub protocol: &'static str,
    game: &'static str,
    /// Whether it is a Botzone bot that reads to the end of its input, answers and exits.
    pub lives_for_one_turn: bool,
}

const fn speech(protocol: &'static str, game: &'static str) -> Speech {
    Speech { protocol, game, lives_for_one_turn: false }
}

pub const KEPT_BOT: Speech = speech("botzone", "amazons-8");
pub const BRIEF_BOT: Speech = Speech { lives_for_one_turn: true, ..KEPT_BOT };
const JSON_BOT: Speech = speech("botzone-json", "amazons-8");

/// All but UGI, which the other tests speak.
pub const SPEECHES: [Speech; 9] = [
    speech("uci", "amazons-6"),
    KEPT_BOT,
    BRIEF_BOT,
    JSON_BOT,
    Speech { lives_for_one_turn: true, ..JSON_BOT },
    speech("cs61b", "amazons"),
    speech("sau", "amazons"),
    speech("gtp", "amazons-8"),
    speech("json", "amazons-6"),
];

impl Speech {
    /// An event that suits it, as far as the second engine.
    fn event(self) -> String {
        // Long openings make short games.
        let turns = match (self.protocol, self.game) {
            ("sau", _) => 0,
            (_, "amazons") => 41,
            (_, "amazons-8") => 21,
            _ => 7,
        };
        let top = PATIENT.replace("amazons-6", self.game);
        format!("{top}openings = {{ random_turns = {turns} }}\n{}", greedies(1))
    }

    /// The rogue speaking this way, without its `protocol`.
    fn unstated(self, habit: &str) -> String {
        let brief = if self.lives_for_one_turn { ", ROGUE_ONE_TURN = 1" } else { "" };
        format!("{}env = {{ ROGUE_PROTOCOL = '{}'{brief} }}\n", rogue(habit), self.protocol)
    }

    /// An event between a sound engine and the rogue, which has `settings` of its own.
    pub fn scratch(self, habit: &str, settings: &str) -> Scratch {
        let (event, rogue, protocol) = (self.event(), self.unstated(habit), self.protocol);
        Scratch::with_event(&format!("{event}{rogue}protocol = '{protocol}'\n{settings}"))
    }

    /// The tables of that event, were the rogue sound and speaking UGI.
    pub fn sound_tables(self) -> [String; 4] {
        static KNOWN: Mutex<BTreeMap<String, [String; 4]>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap();
        let tables = known.entry(self.event()).or_insert_with_key(|event| {
            let scratch = Scratch::with_event(&format!("{event}{}", rogue("is-sound")));
            scratch.run();
            scratch.tables()
        });
        tables.clone()
    }
}

#[test]
fn every_protocol_is_tested() {
    for protocol in agon_protocol::Protocol::ALL.iter().map(|protocol| protocol.name()) {
        assert!(protocol == "ugi" || SPEECHES.iter().any(|speech| speech.protocol == protocol));
    }
}

#[test]
fn a_builtin_plays_the_same_whole_games_in_every_dialect() {
    for speech in SPEECHES.into_iter().filter(|speech| !speech.lives_for_one_turn) {
        let [plain, spoken] = ["ugi", speech.protocol].map(|protocol| {
            let event = speech.event() + &builtin("other", "greedy");
            let top = "adjudicate = false\nlogs = 'all'\n";
            let scratch = Scratch::with_event(&format!("{top}{event}protocol = '{protocol}'"));
            scratch.run();
            assert_eq!(column(&scratch.table("games"), "reason"), ["no-moves"; 2], "{protocol}");
            let log = scratch.read("results/cup/logs/other~g1~1.log");
            (scratch.tables(), log.matches("uginewgame").count())
        });
        assert_eq!(plain.0, spoken.0, "{speech:?}");
        assert_eq!((plain.1, spoken.1), (2, 1), "{speech:?}");
    }
}

#[test]
fn what_a_dialect_cannot_say_is_refused_with_the_line_and_the_remedy() {
    let book = "openings = { file = 'book.txt' }";
    for (protocol, top, own, marked, cause, remedy) in [
        ("botzone", "", "", "game =", "cannot play amazons", "write game = \"amazons-8\""),
        ("sau", "", "", "protocol =", "cannot be given an opening", "random_turns = 0"),
        ("sau", book, "", "file =", "cannot be given an opening", "random_turns = 0"),
        ("cs61b", book, "", "file =", "cannot be given a position", "as moves from the start"),
        ("gtp", "", "time = '9 nodes'", "9 nodes", "cannot be told a limit", "a time of its own"),
        ("cs61b", "", "options = { A = 1 }", "options =", "has no options", "`command` or `env`"),
    ] {
        let engines = format!("{}protocol = '{protocol}'\n{own}", greedies(2));
        let scratch = Scratch::with_event(&format!("game = 'amazons'\ntime = 9\n{top}\n{engines}"));
        scratch.write("book.txt", "3q2q3/10/10/q8q/4*5/10/Q8Q/10/10/3Q2Q3 w");
        for command in ["run cup.toml", "check cup.toml"] {
            let cause = format!("g2 speaks {protocol}, which {cause}");
            scratch.agon(command).exits(2).says(&cause).says(marked).says(remedy);
        }
        assert!(!scratch.path("results").exists());
    }
}

#[test]
fn check_passes_a_sound_engine_and_shows_a_time_that_it_could_not_be_told() {
    for speech in SPEECHES {
        let report = speech.scratch("is-sound", "").agon("check cup.toml").exits(0).out;
        let is_told = ["uci", "gtp", "json"].contains(&speech.protocol);
        assert_eq!(report.contains("at 120/move, which it cannot be told"), !is_told, "{report}");
        assert!(!report.contains("note"), "{report}");
    }
}

#[test]
fn check_finds_an_engine_that_ignores_the_opening() {
    for speech in SPEECHES.into_iter().filter(|speech| speech.protocol != "sau") {
        let checked = speech.scratch("ignores-openings", "").agon("check cup.toml");
        checked.exits(1).prints("ignores the opening").prints("random_turns = 0");
    }
    let checked = KEPT_BOT.scratch("is-illegal", "").agon("check cup.toml").exits(1);
    assert!(!checked.out.contains("ignores the opening"));
}

#[test]
fn check_names_the_dialect_that_fits() {
    for speech in SPEECHES {
        // The trial move of Botzone closes the input, so no wrong dialect has to be waited out.
        let stated = if speech.protocol == "botzone" { "botzone-json" } else { "botzone" };
        let rogue = speech.unstated("is-sound");
        let scratch =
            Scratch::with_event(&format!("{}{rogue}protocol = '{stated}'", KEPT_BOT.event()));
        let game = if speech.game == "amazons" { ", and game = \"amazons\"" } else { "" };
        let advice = format!("write protocol = \"{}\"{game}\n", speech.protocol);
        scratch.agon("check cup.toml").exits(1).prints(&advice);
        assert!(scratch.processes().is_empty());
    }
}

#[test]
fn check_finds_a_bot_that_stays_and_never_flushes() {
    let checked = KEPT_BOT.scratch("never-flushes", "time = '1ms/move'").agon("check cup.toml");
    checked.exits(1).prints("must flush its output");
}

#[test]
fn a_bot_that_asks_to_stay_and_leaves_is_started_again() {
    let scratch = KEPT_BOT.scratch("asks-to-stay-and-leaves", "");
    scratch.run();
    assert_eq!(scratch.tables(), KEPT_BOT.sound_tables());
}
