//! How far an event has come, and who has won it or leads it.

use agon_rating::Standing;

use crate::{
    event_state::EventState,
    format::{interface::Length, properties_of, view::VersionTable},
    game_key::{GameKey, PlayerId},
    shard::Shard,
};

/// What a journal shows of its event's progress. It does not show whether a run is playing.
#[derive(Clone, Debug)]
pub struct EventProgress {
    /// Whether anything is left to play.
    pub stage: Stage,
    /// The games that have a result.
    pub played: u64,
    /// The games of the whole event, as far as they are known.
    pub planned: u64,
    /// How exact `planned` is.
    pub length: Length,
    /// How the event stands, such as `won by ann` or `led by bo`. It may be empty.
    pub result: String,
}

/// Whether an event has anything left to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It has not, and never will.
    Finished,
    /// It has not, until an entry changes.
    UpToDate,
    /// A run has more to play.
    Unfinished,
    /// People have more to play.
    WaitsForPeople,
    /// Each game that is due has one of these entries, which did not start.
    WaitsForEntries(Vec<String>),
    /// It has no schedule, and only collects games.
    Collection,
}

impl EventProgress {
    /// The progress of `state`, which has these `standings` and, if it is a league, `versions`.
    pub fn of(state: &EventState, standings: &[Standing], versions: Option<&VersionTable>) -> Self {
        let (index, event) = (state.index, state.index.event());
        // A shard's folder is complete once it has its own part.
        let shard =
            Shard::of_folder(index.folder()).filter(|_| properties_of(event).can_be_sharded);
        let shard = shard.unwrap_or(Shard { number: 1, count: 1 });
        let owner = Shard::owners(shard.count, index);
        let is_own = |key: &GameKey| shard.count == 1 || owner(*key) == shard.number;

        let stage = stage(state, &is_own);
        let voids = index.games().iter().filter(|game| game.void && state.format.uses(game.key));
        let played = (state.used_games().count() + voids.count()) as u64;
        let games_of = |first: GameKey| match event.first_single_game() {
            Some(single) if first.pair >= single => 1,
            _ => 2,
        };
        let due: u64 = state.format.due().filter(is_own).map(games_of).sum();
        let planned = played.max(due + state.format.later_pairings() * event.meeting_games());
        let result = match shard.count {
            1 => result(state, &stage, standings, versions),
            _ => format!("shard {shard}"),
        };
        Self { stage, played, planned, length: properties_of(event).length, result }
    }
}

fn stage(state: &EventState, is_own: &dyn Fn(&GameKey) -> bool) -> Stage {
    let (index, format) = (state.index, properties_of(state.index.event()));
    let can_play = |player: &PlayerId| index.no_start(*player).is_none();
    let can_meet = |players: [PlayerId; 2]| players.iter().all(can_play);
    let mut missing = state.missing().map(|games| games[0]).filter(is_own).peekable();
    let is_any_due = missing.peek().is_some();
    let can_choose = || EventState::of(index).into_format().next_pair(index, &can_meet).is_some();
    let can_go_on = missing.any(|game| can_meet(game.players))
        || !is_any_due && state.format.later_pairings() > 0
        || format.length == Length::Open && can_choose();
    let unstarted = index.field().into_iter().filter(|player| !can_play(player));
    let unstarted = Vec::from_iter(unstarted.map(|player| index.name(player).to_owned()));
    match () {
        _ if format.is_collection => Stage::Collection,
        _ if state.format.is_decided() => Stage::Finished,
        _ if can_go_on && index.event().has_people() => Stage::WaitsForPeople,
        _ if can_go_on => Stage::Unfinished,
        _ if format.keeps_versions => Stage::UpToDate,
        _ if is_any_due || format.length == Length::Open && !unstarted.is_empty() => {
            Stage::WaitsForEntries(unstarted)
        }
        _ => Stage::Finished,
    }
}

fn result(
    state: &EventState,
    stage: &Stage,
    standings: &[Standing],
    versions: Option<&VersionTable>,
) -> String {
    if state.used_games().next().is_none() {
        return String::new();
    }
    if let Some(own) = state.view().result {
        return own;
    }
    if properties_of(state.index.event()).has_own_rating {
        return String::new();
    }
    let first: Vec<&str> = match versions {
        Some(all) => {
            let current = all.current().into_iter().filter(|row| row.place() == (1, 1));
            current.map(|row| &*row.name).collect()
        }
        None => standings.iter().filter(|row| row.rank == 1).map(|row| &*row.engine).collect(),
    };
    let verb = if *stage == Stage::Finished { "won" } else { "led" };
    match first[..] {
        [] => String::new(),
        [only] => format!("{verb} by {only}"),
        [a, b] => format!("{verb} jointly by {a} and {b}"),
        _ => format!("{} share first place", first.len()),
    }
}
