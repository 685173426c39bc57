//! Decides which changes an event accepts once it has games, and describes those that it refuses.

use std::{collections::BTreeMap, fmt::Display};

use agon_model::{Build, Entrant, Event, Openings, Problem, Round, SettingsSource, units::counted};
use agon_process::shell;
use rustc_hash::FxHashSet;

use crate::{
    decisions::undone_by,
    format::{interface::Length, properties_of, rules_of, tune::tuning_of},
    game_key::PlayerId,
    journal_index::JournalIndex,
};

/// Refuses the changed event `new` if its games would not be comparable with the games in `index`.
///
/// `replayed` names the engines whose games are to be played again. Those engines may change
/// freely, and so may any engine that has not finished a game. The remedies are worded for
/// `source`.
pub fn check_change(
    index: &JournalIndex,
    new: &Event,
    replayed: &[String],
    source: SettingsSource,
) -> Result<(), Problem> {
    let has_file = source == SettingsSource::EventFile;
    let elsewhere = if has_file { "another `name` or with --out" } else { "another --out" };
    if properties_of(index.event()).is_collection {
        return Err(Problem::new(
            format!("{} holds imported games", index.folder().display()),
            format!("give the event a folder of its own, with {elsewhere}"),
        ));
    }
    let flag = |name: &str| format!(" --replay {}", shell::quote(name));
    let mut replays = String::from_iter(replayed.iter().map(|name| flag(name)));
    let replayed: Vec<PlayerId> = replayed.iter().filter_map(|name| index.player(name)).collect();
    let has_played = who_has_played(index, &replayed);
    if !has_played.contains(&true) {
        return Ok(());
    }

    let old = index.event();
    let mut differences = Differences::default();
    differences.compare_with_games(index, new);
    let is_event_changed = !differences.0.is_empty();
    let mut is_rebuilt = false;
    let drawn = FxHashSet::from_iter(index.rounds().iter().flat_map(Round::names));
    // A league's event lists no engines, so none would be found in it.
    let is_league = properties_of(new).keeps_versions;
    for before in old.engines.iter().filter(|entrant| entrant.league.is_none() && !is_league) {
        let name = &before.name;
        let is_paired = before.person.is_some() && drawn.contains(name);
        if !is_paired && !index.player(name).is_some_and(|player| has_played[player.index()]) {
            continue;
        }
        match new.entrant(name).map(|now| (&before.build, &now.build)) {
            None if before.person.is_some() => differences.0.push(format!(
                "{name} has been paired, and is gone. If they have left, keep the name with \
                 `withdrawn = true`. If it was misspelt, add a [[player]] table with the right \
                 `name` and `formerly = {name:?}`"
            )),
            Some(_)
                if new
                    .entrant(name)
                    .is_some_and(|it| it.person.is_some() != before.person.is_some()) =>
            {
                differences.0.push(format!("{name} cannot change between a person and an engine"));
            }
            None => differences.0.push(format!(
                "{name} is gone; to take it out of the tables, keep it with `withdrawn = true`"
            )),
            Some((Some(before), Some(now))) if differences.compare_builds(name, before, now) => {
                replays += &flag(name);
                is_rebuilt = true;
            }
            Some(_) => {}
        }
    }
    if differences.0.is_empty() {
        return Ok(());
    }
    let fresh = if new.has_people() { "`agon run --fresh`" } else { "--fresh" };
    let replay = match !is_rebuilt || is_event_changed || !has_file {
        true => String::new(),
        false => format!("\n  - play only the changed engines' games again, with{replays}"),
    };
    Err(Problem::new(
        format!(
            "the games in {} were played under other conditions:\n  - {}",
            index.folder().display(),
            differences.0.join("\n  - "),
        ),
        format!(
            "You can:\n  - undo the change, and the run goes on{replay}\n  - start anew with \
             {fresh}, which moves the old folder aside\n  - keep both, with {elsewhere}"
        ),
    ))
}

/// A warning if the accepted change to the event `new` makes the games in `index` misleading.
pub fn warning_of_change(index: &JournalIndex, new: &Event) -> Option<String> {
    let is_planned = matches!(properties_of(new).length, Length::Exact | Length::AtLeast);
    let is_shortened = new.pairs < index.event().pairs && is_planned;
    let surplus = index.games().iter().filter(|game| is_shortened && game.key.pair > new.pairs);
    match surplus.count() {
        0 => rules_of(index.event()).warning_of_change(index, new),
        games => Some(format!(
            "the tables still count {} past the new `pairs`, so some engines may have more games \
             than others; to leave those out, start anew with --fresh",
            counted(games, "stored game")
        )),
    }
}

/// Lists how the event `new` differs from the settings and builds under which the games in `index`
/// were played. An engine that has not played is not compared. Each string is one line of a
/// message.
pub fn differences_from_games(index: &JournalIndex, new: &Event) -> Vec<String> {
    let has_played = who_has_played(index, &[]);
    let has_played =
        |old: &&Entrant| index.player(&old.name).is_some_and(|s| has_played[s.index()]);

    let mut differences = Differences::default();
    differences.compare_with_games(index, new);
    differences
        .compare_engines(index.event().engines.iter().filter(has_played), new.engines.iter());
    differences.0
}

/// Lists how the event `new` differs from the event `old` in its settings and builds. Engines that
/// have not played are compared too, but withdrawn engines are not. Each string is one line of a
/// message.
pub fn differences_from_event(old: &Event, new: &Event) -> Vec<String> {
    let mut differences = Differences::default();
    differences.compare_events(old, new, 0);
    differences.compare_engines(old.field(), new.field());
    differences.0
}

/// For each player, whether it has a game in `index`. Games of the `replayed` players are ignored.
fn who_has_played(index: &JournalIndex, replayed: &[PlayerId]) -> Vec<bool> {
    let mut has_played = vec![false; index.player_count()];
    for players in index.games().iter().map(|summary| summary.key.players) {
        if !players.iter().any(|player| replayed.contains(player)) {
            players.iter().for_each(|player| has_played[player.index()] = true);
        }
    }
    has_played
}

/// The differences found so far, each as one line of a message.
#[derive(Default)]
struct Differences(Vec<String>);

impl Differences {
    fn compare<T: PartialEq + Display>(&mut self, what: &str, old: T, new: T) {
        if old != new {
            self.0.push(format!("{what} was {old}, and is now {new}"));
        }
    }

    /// Compares the settings, and then checks that they leave standing what the games have decided.
    fn compare_with_games(&mut self, index: &JournalIndex, new: &Event) {
        let old = index.event();
        self.compare_events(old, new, index.rounds().len());
        if !self.0.is_empty() || old == new {
            return;
        }
        let Some(undone) = undone_by(index, |changed| _ = changed.set_event(new.clone(), None))
        else {
            return;
        };
        let cap = |event: &Event| event.score_cap.map_or("not set".into(), |cap| cap.to_string());
        self.compare("`score_cap`", cap(old), cap(new));
        self.compare("`forfeit_score`", old.forfeit_score, new.forfeit_score);
        for now in &new.engines {
            let what = format!("{}: `withdrawn`", now.name);
            match old.entrant(&now.name) {
                Some(before) => self.compare(&what, before.has_left(), now.has_left()),
                None => self.0.push(format!("{} is new", now.name)),
            }
        }
        self.0.push(format!("so finished matches would be decided anew, undoing {undone}"));
    }

    fn compare_events(&mut self, old: &Event, new: &Event, rounds_drawn: usize) {
        let openings = |event: &Event| match &event.openings {
            Openings::RandomTurns(turns) => format!("random_turns = {turns}"),
            Openings::Book(digest) => format!("a book with the digest {digest}"),
            Openings::Fair => "the built-in fair ones".into(),
        };
        self.compare("the game", old.game, new.game);
        self.compare("the seed", old.seed, new.seed);
        self.compare("the choice of openings", openings(old), openings(new));
        match old.has_scores() {
            true => self.compare("`adjudicate`", old.adjudicate, new.adjudicate),
            false => self.compare("`max_turns`", old.max_turns, new.max_turns),
        }
        if old.has_people() != new.has_people() {
            return self.0.push("people cannot join an event of engines, or all leave one".into());
        }
        // The last game of an odd number has no return game, so it must stay the last.
        let is_odd = old.has_odd_games || new.has_odd_games;
        if is_odd {
            self.compare(
                "the number of a meeting's games",
                old.meeting_games(),
                new.meeting_games(),
            );
        }
        let [before, now] = [old, new].map(properties_of);
        if before.has_independent_games && now.has_independent_games {
            return;
        }
        self.compare("the format", before.name, now.name);
        if before.keeps_versions || now.keeps_versions {
            return;
        }
        let names = |event: &Event| Vec::from_iter(event.engines.iter().map(|e| e.name.clone()));
        if names(old) != names(new) && !new.has_people() {
            let format = before.name;
            self.0.push(format!(
                "the engines or their order changed, which a {format} event cannot take"
            ));
        }
        if matches!(now.length, Length::Exact | Length::AtLeast) && !is_odd {
            self.compare("`pairs`", old.pairs, new.pairs);
        }
        self.0.extend(rules_of(new).conflict_with_drawn_rounds(rounds_drawn));
        if let Some((old, new)) = tuning_of(old).zip(tuning_of(new)) {
            self.compare("the signal", old.signal, new.signal);
            self.compare("the number of tuned options", old.options.len(), new.options.len());
            let differing = old.options.iter().zip(&new.options).find(|(old, new)| old != new);
            differing.into_iter().for_each(|(old, new)| self.compare("a tuned option", old, new));
        }
    }

    fn compare_engines<'a>(
        &mut self,
        old: impl Iterator<Item = &'a Entrant>,
        new: impl Iterator<Item = &'a Entrant>,
    ) {
        let new = BTreeMap::from_iter(new.map(|engine| (&engine.name, &engine.build)));
        // A league's version never changes its build, and no event file lists it.
        for Entrant { name, build, .. } in old.filter(|entrant| entrant.league.is_none()) {
            match (build, new.get(name)) {
                (_, None) => self.0.push(format!("{name} is gone")),
                (Some(before), Some(Some(now))) => _ = self.compare_builds(name, before, now),
                _ => {}
            }
        }
    }

    /// Records each difference between two builds of the engine `name`. Returns whether there were
    /// any.
    fn compare_builds(&mut self, name: &str, old: &Build, new: &Build) -> bool {
        let before = self.0.len();
        let mut compare = |what: &str, of: &dyn Fn(&Build) -> String| {
            self.compare(&format!("{name}: {what}"), of(old), of(new));
        };
        compare("the time", &|build| build.timing.time.to_string());
        compare("the margin", &|build| format!("{} ms", build.timing.margin_ms));
        compare("the clock", &|build| build.timing.clock.to_string());
        compare("the protocol", &|build| build.protocol.clone());
        compare("the command's end", &|build| format!("`{}`", shell::join(&build.arguments)));
        compare("`memory`", &|build| {
            build.memory.map_or("not set".into(), |bytes| format!("{bytes} bytes"))
        });
        for option in differing_keys(&old.options, &new.options) {
            let value =
                |build: &Build| build.options.get(option).map_or("not set".into(), String::clone);
            compare(&format!("the option {option}"), &value);
        }
        for variable in differing_keys(&old.env, &new.env) {
            self.0.push(format!("{name}: the variable {variable} changed"));
        }
        if old.fingerprint != new.fingerprint {
            let [old_files, new_files] = [old, new].map(|build| {
                BTreeMap::from_iter(build.files.iter().map(|f| (f.file.clone(), f.sha256.clone())))
            });
            match differing_keys(&old_files, &new_files)[..] {
                [] => {
                    self.compare(&format!("{name}: the build"), &old.fingerprint, &new.fingerprint)
                }
                ref files => self
                    .0
                    .extend(files.iter().map(|file| format!("{name}: the file {file} changed"))),
            }
        }
        self.0.len() > before
    }
}

/// The keys that were changed, removed or added between `old` and `new`.
fn differing_keys<'a>(
    old: &'a BTreeMap<String, String>,
    new: &'a BTreeMap<String, String>,
) -> Vec<&'a String> {
    let added = new.keys().filter(|key| !old.contains_key(*key));
    old.keys().filter(|key| old.get(*key) != new.get(*key)).chain(added).collect()
}
