//! Says what a reader of a rating list must know: which builds its names stand for, and why its
//! figures may mislead.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use agon_interchange::ResultsFile;
use agon_model::units::{counted, listed};
use agon_rating::{Game, Outcome, Results};
use agon_tournament::{EventState, GameSummary, Version, count_repeats};

use crate::{combined_games::CombinedGames, lookalike_names::lookalike_names};

/// The most players whose versions are explained.
const MOST_EXPLAINED: usize = 8;

/// A sentence for each thing that a reader of the ratings of `games` must know. `listed` are
/// the names in a list that the ratings start from.
pub fn rating_warnings(games: &CombinedGames, listed: &[&str]) -> Vec<String> {
    let mut warnings = Vec::from_iter(unrated_events(&games.states));
    let within = repeats_in_each_event(games);
    warnings.extend(repeats_within_events(&games.states, &within));
    warnings.extend(repeated_tables(games));
    warnings.extend(across_events(games, &within, listed));
    warnings
}

/// Those of the [`rating_warnings`] that concern a list of rated events, and that no single event
/// shows.
pub fn warnings_across_events(games: &CombinedGames) -> Vec<String> {
    // One event has no repeats across events, so its own need not be counted.
    let within = if games.states.len() > 1 { repeats_in_each_event(games) } else { Vec::new() };
    across_events(games, &within, &[])
}

/// `within` is the number of repeated games in each event.
fn across_events(games: &CombinedGames, within: &[usize], listed: &[&str]) -> Vec<String> {
    let mut warnings = numbered_versions(&games.versions.all);
    warnings.extend(repeats_across_events(games, within));
    warnings.extend(games.versions.all.iter().filter_map(relabelled).take(MOST_EXPLAINED));
    warnings.extend(lookalike_names(games.sources, listed));
    warnings
}

fn unrated_events(states: &[EventState]) -> Option<String> {
    let unrated = states.iter().map(|state| state.index.event()).filter(|event| !event.rated);
    let names = Vec::from_iter(unrated.map(|event| &event.name));
    (states.len() > 1 && !names.is_empty()).then(|| {
        format!(
            "these ratings count {} with `rated = false`: {}; `agon ratings --rated-only` leaves \
             out such events",
            counted(names.len(), "event"),
            listed(&names, names.len())
        )
    })
}

/// Says where each numbered version first played, and at what time control if those differ.
fn numbered_versions(all: &[Version]) -> Vec<String> {
    let mut namesakes = BTreeMap::<&str, Vec<&Version>>::new();
    for version in all.iter().filter(|version| version.has_build()) {
        namesakes.entry(&version.given_name).or_default().push(version);
    }
    namesakes.retain(|_, versions| versions.len() > 1);
    let sentence = |(name, versions): (&&str, &Vec<&Version>)| {
        let has_several_times = versions.iter().any(|version| version.time != versions[0].time);
        let describe = |version: &&Version| {
            let time = version.time.filter(|_| has_several_times);
            let time = time.map_or(String::new(), |time| format!(" at {time}"));
            format!("{} first in {}{time}", version.name, version.first_event)
        };
        let (builds, list) =
            (versions.len(), listed(versions.iter().map(describe), versions.len()));
        format!("{name} played as {builds} different builds, which are rated apart: {list}")
    };
    let mut sentences = Vec::from_iter(namesakes.iter().take(MOST_EXPLAINED).map(sentence));
    if let more @ 1.. = namesakes.len().saturating_sub(MOST_EXPLAINED) {
        sentences.push(format!("the builds of {} are numbered too", counted(more, "other player")));
    }
    sentences
}

fn relabelled(Version { name, other_labels, .. }: &Version) -> Option<String> {
    (!other_labels.is_empty()).then(|| {
        format!(
            "{name} includes the games of version {}, which is the same build; if they differ in \
             a file, list it in `files`",
            listed(other_labels, other_labels.len())
        )
    })
}

/// The number of repeated games among the events at the places `events`.
fn repeats(games: &CombinedGames, events: Range<usize>) -> usize {
    let version = |at, player| games.versions.get(events.start + at, player).map(|it| &it.name);
    count_repeats(&games.states[events.clone()], version)
}

fn repeats_in_each_event(games: &CombinedGames) -> Vec<usize> {
    (0..games.states.len()).map(|at| repeats(games, at..at + 1)).collect()
}

fn repeats_within_events(states: &[EventState], within: &[usize]) -> Option<String> {
    let with_repeats = states.iter().zip(within).filter(|&(_, &count)| count > 0);
    let names = Vec::from_iter(with_repeats.map(|(state, _)| &state.index.event().name));
    (!names.is_empty()).then(|| {
        format!(
            "{} repeated an earlier one move for move in {}, so the ratings look surer than they are",
            counted(within.iter().sum::<usize>(), "game"),
            listed(&names, names.len())
        )
    })
}

fn repeats_across_events(games: &CombinedGames, within: &[usize]) -> Option<String> {
    let events = Some(0..games.states.len()).filter(|events| events.len() > 1)?;
    let across = repeats(games, events).saturating_sub(within.iter().sum());
    (across > 0).then(|| {
        format!(
            "{} repeated a game of another event move for move, so the ratings look surer than they \
             are; give each event a seed of its own",
            counted(across, "game")
        )
    })
}

/// Warns if a file of results has exactly the games of an event, of one of its rounds or of another
/// file, as an event's own `games.csv` or a round's sheet does. A table has no moves, so only a
/// whole list shows that it is a copy.
pub fn repeated_tables(games: &CombinedGames) -> Option<String> {
    let files = Vec::from_iter(games.sources.iter().filter_map(|source| source.file()));
    let is_copy = |&(at, file): &(usize, &&ResultsFile)| {
        let table = &file.results;
        let same_size = games.states.iter().filter(|state| state.games.len() == table.len());
        let mut events = same_size.map(EventState::for_standings);
        let is_same = |other: &Results| named(table).eq(named(other));
        table.len() > 1
            && (files[..at].iter().any(|other| is_same(&other.results))
                || events.any(|event| is_same(&event))
                || games.states.iter().any(|state| is_a_round_of(state, table)))
    };
    let copies = Vec::from_iter(files.iter().enumerate().filter(is_copy));
    (!copies.is_empty()).then(|| {
        format!(
            "the games of {} repeat those of another source, so they count twice: {}; give each \
             source once",
            counted(copies.len(), "file"),
            listed(copies.iter().map(|(_, file)| file.path.display()), copies.len())
        )
    })
}

fn is_a_round_of(state: &EventState, table: &Results) -> bool {
    let rounds = state.games.chunk_by(|a, b| a.key.round == b.key.round);
    rounds.filter(|round| round.len() == table.len() && round[0].key.round > 0).any(|round| {
        let sides = |game: &&GameSummary| game.key.players.map(|player| state.index.name(player));
        let pairings = BTreeSet::from_iter(round.iter().map(sides));
        named(table).all(|(white, black, _)| pairings.contains(&[white, black]))
    })
}

fn named(results: &Results) -> impl Iterator<Item = (&str, &str, Outcome)> {
    let row =
        |game: &Game| (results.name(game.white()), results.name(game.black()), game.outcome());
    results.games().iter().map(row)
}
