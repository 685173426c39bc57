//! Decides whether an event file still describes the event in a journal.

use std::{collections::BTreeMap, fmt::Display};

use agon_record::{Build, Entrant, Event, Format, Ledger, Openings, Seat};

use crate::Error;

/// Refuses `new` if its games could not be compared with those that are stored.
/// The engines in `replayed` may change freely, like any that has finished no game.
pub fn check(ledger: &Ledger, new: &Event, replayed: &[String]) -> Result<(), Error> {
    if ledger.event().format == Format::Imported {
        return Err(Error::Refused(format!(
            "{} holds imported games; give the event another `name`, or another folder with --out",
            ledger.folder().display()
        )));
    }
    let replayed: Vec<Seat> = replayed.iter().filter_map(|name| ledger.seat(name)).collect();
    let mut has_played = vec![false; ledger.seats()];
    for seats in ledger.entries().iter().map(|entry| entry.key.seats) {
        if !seats.iter().any(|seat| replayed.contains(seat)) {
            seats.iter().for_each(|seat| has_played[seat.index()] = true);
        }
    }
    if !has_played.contains(&true) {
        return Ok(());
    }

    let old = ledger.event();
    let mut changes = Changes::default();
    changes.of_event(old, new, ledger.rounds().len());
    let is_event_changed = !changes.0.is_empty();
    let mut replays = String::new();
    for before in &old.engines {
        let name = &before.name;
        if !ledger.seat(name).is_some_and(|seat| has_played[seat.index()]) {
            continue;
        }
        match new.entrant(name).map(|now| (&before.build, &now.build)) {
            None => changes.0.push(format!(
                "{name} is gone; to take it out of the tables, keep it with `withdrawn = true`"
            )),
            Some((Some(before), Some(now))) if changes.of_engine(name, before, now) => {
                replays += &format!(" --replay {}", shell_words::quote(name));
            }
            Some(_) => {}
        }
    }
    if changes.0.is_empty() {
        return Ok(());
    }
    let replay = match replays.is_empty() || is_event_changed {
        true => String::new(),
        false => format!("\n  - play only the changed engines' games again, with{replays}"),
    };
    Err(Error::Refused(format!(
        "the games in {} were played under other conditions:\n  - {}\nYou can:\n  - undo the \
         change, and the run goes on{replay}\n  - start anew with --fresh, which moves the old \
         folder aside\n  - keep both, with another `name` or with --out",
        ledger.folder().display(),
        changes.0.join("\n  - "),
    )))
}

/// What keeps the games in `ledger` from being games of `new`, a line for each.
pub fn from_games(ledger: &Ledger, new: &Event) -> Vec<String> {
    let mut has_played = vec![false; ledger.seats()];
    let seats = ledger.entries().iter().flat_map(|entry| entry.key.seats);
    seats.for_each(|seat| has_played[seat.index()] = true);
    let has_played = |old: &&Entrant| ledger.seat(&old.name).is_some_and(|s| has_played[s.index()]);

    let mut changes = Changes::default();
    changes.of_event(ledger.event(), new, ledger.rounds().len());
    changes.of_engines(ledger.event().engines.iter().filter(has_played), new.engines.iter());
    changes.0
}

/// What keeps `new` from playing every game of `old`, a line for each.
pub fn from_event(old: &Event, new: &Event) -> Vec<String> {
    let mut changes = Changes::default();
    changes.of_event(old, new, 0);
    changes.of_engines(old.field(), new.field());
    changes.0
}

#[derive(Default)]
struct Changes(Vec<String>);

impl Changes {
    fn note<T: PartialEq + Display>(&mut self, what: &str, old: T, new: T) {
        if old != new {
            self.0.push(format!("{what} was {old}, and is now {new}"));
        }
    }

    fn of_event(&mut self, old: &Event, new: &Event, rounds_drawn: usize) {
        let openings = |event: &Event| match &event.openings {
            Openings::RandomTurns(turns) => format!("random_turns = {turns}"),
            Openings::Book(digest) => format!("a book with the digest {digest}"),
        };
        self.note("the game", old.game, new.game);
        self.note("the seed", old.seed, new.seed);
        self.note("the choice of openings", openings(old), openings(new));
        match old.has_scores() {
            true => self.note("`adjudicate`", old.adjudicate, new.adjudicate),
            false => self.note("`max_turns`", old.max_turns, new.max_turns),
        }
        if old.format.is_open() && new.format.is_open() {
            return;
        }
        self.note("the format", old.format.name(), new.format.name());
        let names = |event: &Event| Vec::from_iter(event.engines.iter().map(|e| e.name.clone()));
        if names(old) != names(new) {
            let format = old.format.name();
            self.0.push(format!(
                "the engines or their order changed, which a {format} event cannot take"
            ));
        }
        if !matches!(new.format, Format::Sprt(_)) {
            self.note("`pairs`", old.pairs, new.pairs);
        }
        if let Format::Swiss { rounds } = new.format
            && usize::from(rounds) < rounds_drawn
        {
            self.0.push(format!("`rounds` is {rounds}, but {rounds_drawn} have been drawn"));
        }
    }

    fn of_engines<'a>(
        &mut self,
        old: impl Iterator<Item = &'a Entrant>,
        new: impl Iterator<Item = &'a Entrant>,
    ) {
        let new = BTreeMap::from_iter(new.map(|engine| (&engine.name, &engine.build)));
        for Entrant { name, build, .. } in old {
            match (build, new.get(name)) {
                (_, None) => self.0.push(format!("{name} is gone")),
                (Some(before), Some(Some(now))) => _ = self.of_engine(name, before, now),
                _ => {}
            }
        }
    }

    /// Says whether the engine changed.
    fn of_engine(&mut self, name: &str, old: &Build, new: &Build) -> bool {
        let before = self.0.len();
        let mut note = |what: &str, of: &dyn Fn(&Build) -> String| {
            self.note(&format!("{name}: {what}"), of(old), of(new));
        };
        note("the time", &|build| build.timing.time.to_string());
        note("the margin", &|build| format!("{} ms", build.timing.margin_ms));
        note("the clock", &|build| format!("{:?}", build.timing.clock).to_lowercase());
        note("the protocol", &|build| build.protocol.clone());
        note("the command's end", &|build| format!("`{}`", shell_words::join(&build.arguments)));
        note("`memory`", &|build| {
            build.memory.map_or("not set".into(), |bytes| format!("{bytes} bytes"))
        });
        for option in differing(&old.options, &new.options) {
            let value =
                |build: &Build| build.options.get(option).map_or("not set".into(), String::clone);
            note(&format!("the option {option}"), &value);
        }
        for variable in differing(&old.env, &new.env) {
            self.0.push(format!("{name}: the variable {variable} changed"));
        }
        if old.fingerprint != new.fingerprint {
            let [old_files, new_files] = [old, new].map(|build| {
                BTreeMap::from_iter(build.files.iter().map(|f| (f.file.clone(), f.sha256.clone())))
            });
            match differing(&old_files, &new_files)[..] {
                [] => self.note(&format!("{name}: the build"), &old.fingerprint, &new.fingerprint),
                ref files => self
                    .0
                    .extend(files.iter().map(|file| format!("{name}: the file {file} changed"))),
            }
        }
        self.0.len() > before
    }
}

fn differing<'a>(
    old: &'a BTreeMap<String, String>,
    new: &'a BTreeMap<String, String>,
) -> Vec<&'a String> {
    let added = new.keys().filter(|key| !old.contains_key(*key));
    old.keys().filter(|key| old.get(*key) != new.get(*key)).chain(added).collect()
}
