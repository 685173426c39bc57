//! Works out how a league's versions change with its entries: which are new, what they are called,
//! and which are current.

use std::collections::{BTreeMap, BTreeSet};

use agon_model::{Entrant, LeagueVersion, NoStart, PlayerChange, VersionStatus};
use jiff::Timestamp;

use crate::journal_index::JournalIndex;

/// One entry of a league's event file, as it is now.
#[derive(Clone, Debug, PartialEq)]
pub struct LeagueEntry {
    /// Its name, `version`, `withdrawn` and build.
    pub entrant: Entrant,
    /// Its fixed rating, if it is a rung.
    pub fixed: Option<f64>,
    /// What has become of its build.
    pub state: BuildState,
}

/// What has become of an entry's build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BuildState {
    /// It starts, and has a copy under this key.
    Kept(String),
    /// It cannot play.
    Failed(NoStart),
    /// It has not been tried, because its files are still changing or it has withdrawn.
    Untried,
}

/// The changes that bring the league in `index` up to date with `entries`. New versions have
/// arrived at `now`.
pub fn admit(index: &JournalIndex, entries: &[LeagueEntry], now: Timestamp) -> Vec<PlayerChange> {
    let mut known = BTreeMap::<&str, Vec<&Entrant>>::new();
    for version in &index.event().engines {
        known.entry(version.player()).or_default().push(version);
    }
    index.failed_entries().keys().for_each(|player| _ = known.entry(player).or_default());
    let withdrawn = entries.iter().map(|entry| &entry.entrant).filter(|entry| entry.withdrawn);
    let withdrawn = BTreeSet::from_iter(withdrawn.map(|entry| entry.name.as_str()));
    let mut taken = BTreeSet::from_iter(index.event().engines.iter().map(|it| it.name.clone()));
    let playing = entries.iter().filter(|entry| !entry.entrant.withdrawn);
    taken.extend(playing.map(|entry| entry.entrant.name.clone()));

    let mut players = Vec::new();
    for entry in entries {
        let name = entry.entrant.name.as_str();
        players.push((name, Some(entry), known.remove(name).unwrap_or_default()));
    }
    players.extend(known.into_iter().map(|(name, before)| (name, None, before)));

    let change = |(name, entry, before): (&str, Option<&LeagueEntry>, Vec<&Entrant>)| {
        let mut player = Player(before.iter().copied().cloned().collect());
        let was_failed = index.failed_entries().get(name);
        player.set_retired(entry.is_none());
        let is_withdrawn = |version: &str| withdrawn.contains(version);
        let no_start = match entry.filter(|entry| !entry.entrant.withdrawn) {
            Some(entry @ LeagueEntry { state: BuildState::Kept(key), .. }) => {
                let is_rung_name_free = entry.fixed.is_some() && index.player(name).is_none();
                if player.place_of(key).is_none() {
                    let version = (!is_rung_name_free).then(|| free_label(entry, &mut taken));
                    player.add(entry, version, key, now);
                }
                if !player.place_of(key).is_some_and(|at| is_withdrawn(&player.0[at].name)) {
                    player.make_current(key, entry.fixed);
                }
                None
            }
            Some(LeagueEntry { state: BuildState::Failed(failure), .. }) => Some(failure),
            Some(LeagueEntry { state: BuildState::Untried, .. }) => was_failed,
            None => None,
        };
        player.pass_over(is_withdrawn);
        let mut versions = player.0;
        for version in &mut versions {
            version.withdrawn = is_withdrawn(name) || is_withdrawn(&version.name);
        }
        versions.retain(|version| !before.contains(&version));
        let is_changed = !versions.is_empty() || no_start != was_failed;
        is_changed.then(|| PlayerChange {
            player: name.into(),
            versions,
            no_start: no_start.map(|failure| failure.why.clone()),
            cause: no_start.map(|failure| failure.cause).unwrap_or_default(),
        })
    };
    players.into_iter().filter_map(change).collect()
}

/// The label for a new version of `entry`: its `version` or else a number, made unlike any name in
/// `taken`. The version's name is added to `taken`.
fn free_label(entry: &LeagueEntry, taken: &mut BTreeSet<String>) -> String {
    let Entrant { name, version, .. } = &entry.entrant;
    let label = |number: u32| match (version, number) {
        (None, _) => number.to_string(),
        (Some(version), 1) => version.clone(),
        (Some(version), _) => format!("{version}.{number}"),
    };
    (1..).map(label).find(|label| taken.insert(format!("{name}@{label}"))).unwrap_or_default()
}

/// The versions of one player, in order of arrival.
struct Player(Vec<Entrant>);

impl Player {
    fn versions(&mut self) -> impl Iterator<Item = (&String, &mut LeagueVersion)> {
        self.0.iter_mut().filter_map(|it| Some((&it.name, it.league.as_deref_mut()?)))
    }

    fn place_of(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|it| it.league.as_ref().is_some_and(|version| version.key == key))
    }

    fn set_retired(&mut self, is_retired: bool) {
        for (_, latest) in self.versions().filter(|(_, it)| it.status != VersionStatus::Replaced) {
            latest.status =
                if is_retired { VersionStatus::Retired } else { VersionStatus::Current };
            latest.fixed = latest.fixed.filter(|_| !is_retired);
        }
    }

    /// If the current version has withdrawn, makes the latest of the others current.
    fn pass_over(&mut self, is_withdrawn: impl Fn(&str) -> bool) {
        let (out, mut others): (Vec<_>, Vec<_>) =
            self.versions().partition(|it| is_withdrawn(it.0));
        let current = out.into_iter().find(|(_, it)| it.status == VersionStatus::Current);
        if let (Some((_, current)), Some((_, latest))) = (current, others.pop()) {
            (current.status, latest.status) = (VersionStatus::Replaced, VersionStatus::Current);
        }
    }

    fn add(&mut self, entry: &LeagueEntry, version: Option<String>, key: &str, added: Timestamp) {
        let (player, key, status) =
            (entry.entrant.name.clone(), key.into(), VersionStatus::Replaced);
        let league = LeagueVersion { player, key, added, status, replaced: None, fixed: None };
        let entrant = Entrant { version, league: Some(league.into()), ..entry.entrant.clone() };
        self.0.push(Entrant { name: entrant.rated_name(), ..entrant });
    }

    fn make_current(&mut self, key: &str, fixed: Option<f64>) {
        let mut replaced = None;
        for (name, other) in self.versions().filter(|(_, it)| it.key != key) {
            if other.status == VersionStatus::Current {
                (other.status, other.fixed) = (VersionStatus::Replaced, None);
                replaced = Some(name.clone());
            }
        }
        if let Some((_, own)) = self.versions().find(|(_, it)| it.key == key) {
            (own.status, own.fixed) = (VersionStatus::Current, fixed);
            own.replaced = replaced.or(own.replaced.take());
        }
    }
}
