//! Who took part in one event. It is all that is needed to tell versions apart, and is much smaller
//! than the event's journal.

use std::sync::Arc;

use agon_model::{Build, Entrant, TimeControl, TunedOption};
use jiff::Timestamp;
use rustc_hash::FxHashSet;

use crate::{
    event_state::EventState,
    format::{properties_of, tuned_options},
    game_key::PlayerId,
};

/// The entrants of one event that have not withdrawn.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(super) event_name: String,
    /// The names that are only roles in the event.
    pub(super) roles: &'static [&'static str],
    /// In the order of their ids.
    pub(super) entries: Vec<RosterEntry>,
    /// The ratings that the event fixes.
    pub(super) fixed: Vec<(PlayerId, f64)>,
}

#[derive(Clone, Debug)]
pub(super) struct RosterEntry {
    pub id: PlayerId,
    /// Its place in the event file.
    pub place: u16,
    pub who: Arc<Participant>,
    pub first_game: Option<Timestamp>,
    pub has_played: bool,
}

/// An entrant's names and build.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Participant {
    pub name: String,
    pub player: String,
    pub version: Option<String>,
    pub rated_name: String,
    /// The identity of its build. A person has none, so this is then its name and `version`.
    pub build: String,
    /// Its command and its time control, if it has a build.
    pub program: Option<(String, TimeControl)>,
    pub is_builtin: bool,
}

/// The participants of some rosters. An engine that plays in many events is then in memory once.
#[derive(Default)]
pub struct Participants(FxHashSet<Arc<Participant>>);

impl Roster {
    /// The roster of the event in `state`.
    pub fn of(EventState { index, games, .. }: &EventState) -> Self {
        let event = index.event();
        // In a tuning run, the games that count are those of one test, and share its values.
        let step = games.first().and_then(|game| index.step_of(game.key));
        let entry = |(place, (entrant, id)): (u16, (&Entrant, PlayerId))| {
            let build = entrant.build.as_ref();
            let identity = |build: &Build| match step.and_then(|it| it.values.get(place as usize)) {
                Some(values) => with_values(build, tuned_options(event), values).identity(),
                None => build.identity(),
            };
            let who = Arc::new(Participant {
                name: entrant.name.clone(),
                player: entrant.player().into(),
                version: entrant.version.clone(),
                rated_name: entrant.rated_name(),
                build: build.map_or_else(|| entrant.rated_name(), identity),
                program: build.map(|build| (build.command(), build.timing.time)),
                is_builtin: build.is_some_and(|build| build.files.is_empty()),
            });
            RosterEntry { id, place, who, first_game: index.first_game(id), has_played: false }
        };
        let field = (0..=u16::MAX).zip(event.field().zip(index.field()));
        let mut entries = Vec::from_iter(field.map(entry));
        entries.sort_by_key(|entry| entry.id);
        let fixed = event.fixed_ratings();
        let roster = Self {
            event_name: event.name.clone(),
            roles: properties_of(event).roles,
            entries,
            fixed: fixed.filter_map(|(it, elo)| Some((index.player(&it.name)?, elo))).collect(),
        };
        roster.with_games(games.iter().map(|game| game.key.players))
    }

    /// The roster if only these `games` count.
    pub fn with_games(mut self, games: impl Iterator<Item = [PlayerId; 2]>) -> Self {
        let played = FxHashSet::from_iter(games.flatten());
        self.entries.iter_mut().for_each(|entry| entry.has_played = played.contains(&entry.id));
        self
    }

    /// Points the entries at those of `known` that are equal to them, and adds the others.
    pub fn share(&mut self, Participants(known): &mut Participants) {
        for RosterEntry { who, .. } in &mut self.entries {
            match known.get(who) {
                Some(same) => *who = Arc::clone(same),
                None => _ = known.insert(Arc::clone(who)),
            }
        }
    }

    /// The name of the player that `id` is, or is a version of.
    pub fn player(&self, id: PlayerId) -> Option<&str> {
        let at = self.entries.binary_search_by_key(&id, |entry| entry.id).ok()?;
        Some(&self.entries[at].who.player)
    }

    /// The number of players. All the versions of one count once.
    pub fn size(&self) -> usize {
        FxHashSet::from_iter(self.entries.iter().map(|entry| &entry.who.player)).len()
    }

    /// What plays in each role, such as `candidate is mine@4c1f09e2`, unless all are called the
    /// same.
    pub fn roles_in_words(&self) -> Vec<String> {
        let in_roles = self.entries.iter().filter(|it| self.roles.contains(&&*it.who.name));
        let programs = Vec::from_iter(in_roles.filter_map(|RosterEntry { who, .. }| {
            let version = who.version.as_ref().map_or(String::new(), |it| format!("@{it}"));
            Some((&who.name, format!("{}{version}", who.program.as_ref()?.0)))
        }));
        let differ = programs.iter().any(|(_, program)| *program != programs[0].1);
        let words = programs.iter().map(|(role, program)| format!("{role} is {program}"));
        words.filter(|_| differ).collect()
    }

    /// Whether any entrant has no build.
    pub fn may_have_people(&self) -> bool {
        self.entries.iter().any(|entry| entry.who.program.is_none())
    }
}

/// `build` as it plays with these `values` of the tuned `options`. An option at its default is
/// left out, so that the starting values are the engine that plays in other events.
fn with_values(build: &Build, options: &[TunedOption], values: &[f64]) -> Build {
    let mut build = build.clone();
    let is_default = |(option, value): &(&TunedOption, &f64)| {
        option.starts_at_default && option.start == **value
    };
    for (TunedOption { name, .. }, value) in options.iter().zip(values).filter(|it| !is_default(it))
    {
        build.options.retain(|set, _| !set.eq_ignore_ascii_case(name));
        build.options.insert(name.clone(), value.to_string());
    }
    build
}
