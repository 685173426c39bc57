//! The list of versions, each with a name that no other has.

use std::hash::Hash;

use agon_rating::Results;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    appearances::{Appearance, appearances},
    roster::Roster,
    version::Version,
};
use crate::game_key::PlayerId;

/// The versions that have games in some events.
pub struct Versions {
    /// The versions, in the order of their first games.
    pub all: Vec<Version>,
    /// The place in `all` of each event's players.
    places: FxHashMap<(usize, PlayerId), usize>,
    /// The place in `all` of the version that each other name stands for.
    aliases: FxHashMap<String, usize>,
    /// For each event, the place in `all` and the rating of each version that it fixes.
    fixed: Vec<Vec<(usize, f64)>>,
}

impl Versions {
    /// The versions in the events of `rosters`. No version is numbered with a name in `taken`.
    pub fn of<'t>(rosters: &[&Roster], taken: impl Iterator<Item = &'t str>) -> Self {
        let appearances = appearances(rosters);
        let (mut known, mut groups) = (FxHashMap::default(), Vec::<Vec<&Appearance>>::new());
        let mut aliases = FxHashMap::default();
        for one in appearances.iter().filter(|one| one.entry.has_played) {
            let (at, who) =
                (*known.entry(one.version_key()).or_insert(groups.len()), &one.entry.who);
            if at == groups.len() {
                groups.push(Vec::new());
                aliases.insert(one.player.into(), at);
            }
            groups[at].push(one);
            aliases.extend(one.is_role.then(|| (who.name.clone(), at)));
            aliases.extend(who.version.as_ref().map(|_| (who.rated_name.clone(), at)));
        }
        // An entrant without games makes no version, but its build may have games elsewhere.
        let place =
            |one: &Appearance| Some(((one.event, one.entry.id), *known.get(&one.version_key())?));
        let places = FxHashMap::from_iter(appearances.iter().filter_map(place));
        let fixed = rosters.iter().enumerate().map(|(event, roster)| {
            let place = |&(id, elo): &(PlayerId, f64)| Some((*places.get(&(event, id))?, elo));
            roster.fixed.iter().filter_map(place).collect()
        });

        let builds = counts(groups.iter().map(|group| group[0].player));
        let version = |group: &Vec<_>| Version::of(group, builds[group[0].player] == 1);
        let mut all = Vec::from_iter(groups.iter().map(version));
        number_namesakes(&mut all, taken);
        Self { all, fixed: fixed.collect(), places, aliases }
    }

    /// The version that plays as `player` in the event at the place `event`, if it has any game.
    pub fn get(&self, event: usize, player: PlayerId) -> Option<&Version> {
        Some(&self.all[*self.places.get(&(event, player))?])
    }

    /// The versions whose ratings an event fixes, and those ratings. They come from the last event
    /// that fixes a version which has a game in `results`.
    pub fn fixed_ratings(&self, results: &Results) -> Vec<(&str, f64)> {
        if self.fixed.iter().all(Vec::is_empty) {
            return Vec::new();
        }
        let mut has_played = vec![false; results.engines().len()];
        for game in results.games().iter().filter(|it| it.white() != it.black() && !it.is_default())
        {
            (has_played[game.white().index()], has_played[game.black().index()]) = (true, true);
        }
        self.fixed_among(|name| results.find(name).is_some_and(|it| has_played[it.index()]))
    }

    /// Like [`Versions::fixed_ratings`], where `has_played` says which names have a game.
    pub fn fixed_among(&self, has_played: impl Fn(&str) -> bool) -> Vec<(&str, f64)> {
        let named = |&(at, elo): &(usize, f64)| (self.all[at].name.as_str(), elo);
        let of_event = |fixed: &Vec<_>| {
            Vec::from_iter(fixed.iter().map(named).filter(|(name, _)| has_played(name)))
        };
        self.fixed.iter().rev().map(of_event).find(|fixed| !fixed.is_empty()).unwrap_or_default()
    }

    /// The name of the version that a user means by `typed`, when no row has that name. A player's
    /// name stands for its latest version, and a role for the version that had it last.
    pub fn meant_by(&self, typed: &str) -> Option<&str> {
        Some(&self.all[*self.aliases.get(typed)?].name)
    }
}

fn counts<T: Eq + Hash>(items: impl Iterator<Item = T>) -> FxHashMap<T, usize> {
    let mut counts = FxHashMap::default();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// Numbers the builds that share a given name. Those of `ann` become `ann@1` and `ann@2`, and those
/// of `ann@beta` become `ann@beta` and `ann@beta.2`.
fn number_namesakes<'t>(all: &mut [Version], taken: impl Iterator<Item = &'t str>) {
    let builds = all.iter().filter(|version| version.has_build());
    let mut shared = counts(builds.map(|version| version.given_name.clone()));
    shared.retain(|_, builds| *builds > 1);
    if shared.is_empty() {
        return;
    }
    let mut taken = FxHashSet::from_iter(taken.map(String::from));
    taken.extend(all.iter().map(|version| version.given_name.clone()));
    let mut numbers = FxHashMap::from_iter(shared.into_keys().map(|name| (name, 1..)));
    for version in all.iter_mut().filter(|version| version.has_build()) {
        let given = &version.given_name;
        let free = numbers.get_mut(given).into_iter().flatten().find_map(|number: u32| {
            let name = match (*given == version.player, number) {
                (true, _) => format!("{given}@{number}"),
                (false, 1) => return Some(given.clone()),
                (false, _) => format!("{given}.{number}"),
            };
            taken.insert(name.clone()).then_some(name)
        });
        version.name = free.unwrap_or_else(|| given.clone());
    }
}
