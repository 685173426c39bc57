//! The marks of all the entries of one event.

use std::collections::BTreeMap;

use agon_model::{Build, Entrant, NoStart, NoStartCause, Problem, keyword::nearest};
use rustc_hash::FxHashMap;

use super::share::{Share, Verdict};
use crate::{event_state::EventState, game_key::PlayerId, standings::Status};

/// The marks of an event.
pub struct Grades {
    /// The name of the baseline.
    pub baseline: String,
    /// The pass mark, as a percentage.
    pub mark: f64,
    /// A row for each other entry, by name.
    pub rows: Vec<Grade>,
}

/// One entry's mark.
pub struct Grade {
    /// The entry's name.
    pub name: String,
    /// Who played for it. In a league, that is its current version, if it has one.
    pub player: Option<PlayerId>,
    /// Whether it takes part.
    pub status: Status,
    /// Why it, or in a league its latest hand-in, does not play.
    pub failure: Option<NoStart>,
    /// Its results against the baseline.
    pub share: Share,
    /// How many of those games it forfeited.
    pub forfeits: u32,
    /// Whether it has passed. One that has withdrawn has no verdict.
    pub verdict: Option<Verdict>,
}

impl Grades {
    /// The marks against the engine called `against`, or else against the event's evident baseline.
    pub fn of(state: &EventState, against: Option<&str>, mark: f64) -> Result<Self, Problem> {
        let index = state.index;
        let baseline = find_baseline(Vec::from_iter(index.event().field()), against)?;
        let mut results = results_against(state, index.player(&baseline.name));

        // A league lists each version of an entry, and the current one stands for it.
        let mut entries = BTreeMap::<&str, Option<&Entrant>>::new();
        for entrant in &index.event().engines {
            let known = entries.entry(entrant.player()).or_default();
            *known = known.filter(|it| it.is_current()).or(Some(entrant));
        }
        index.failed_entries().keys().for_each(|name| _ = entries.entry(name).or_default());
        let is_rung =
            |entrant: &Entrant| entrant.league.as_ref().is_some_and(|it| it.fixed.is_some());
        entries.retain(|name, entrant| *name != baseline.player() && !entrant.is_some_and(is_rung));

        let grade = |(name, entrant): (&str, Option<&Entrant>)| {
            let player = entrant.and_then(|entrant| index.player(&entrant.name));
            let (latest, own) =
                (index.failed_entries().get(name), player.and_then(|it| index.no_start(it)));
            let status = match entrant {
                Some(entrant) if entrant.withdrawn || !entrant.is_current() => Status::Withdrawn,
                Some(_) => Status::after(own),
                None => Status::after(latest),
            };
            let (share, forfeits) = player.and_then(|it| results.remove(&it)).unwrap_or_default();
            let verdict = match status {
                Status::Withdrawn => None,
                _ if latest.or(own).is_some_and(|it| it.cause == NoStartCause::Machine) => {
                    Some(share.verdict(mark))
                }
                Status::NoBuild | Status::NoStart if share.games() == 0 => Some(Verdict::Failed),
                _ => Some(share.verdict(mark)),
            };
            Grade {
                name: name.into(),
                player,
                status,
                failure: latest.or(own).cloned(),
                share,
                forfeits,
                verdict,
            }
        };
        Ok(Self {
            baseline: baseline.name.clone(),
            mark,
            rows: entries.into_iter().map(grade).collect(),
        })
    }
}

/// The entrant of this name. With no name, it is the only hero, or else the only built-in engine.
fn find_baseline<'a>(field: Vec<&'a Entrant>, name: Option<&str>) -> Result<&'a Entrant, Problem> {
    let only = |fits: &dyn Fn(&Entrant) -> bool| match Vec::from_iter(
        field.iter().filter(|it| fits(it)),
    )[..]
    {
        [only] => Some(*only),
        _ => None,
    };
    let Some(name) = name else {
        let is_builtin =
            |it: &Entrant| it.is_current() && it.build.as_ref().is_some_and(Build::is_builtin);
        let found = only(&|it| it.hero).or_else(|| only(&is_builtin));
        return found.ok_or_else(|| {
            Problem::new("the event has no evident baseline", "name one with --against")
        });
    };
    only(&|it| it.name == name)
        .or_else(|| only(&|it| it.player() == name && it.is_current()))
        .ok_or_else(|| {
            let meant = nearest(name, field.iter().map(|it| it.player())).unwrap_or_default();
            Problem::new(
                format!("no engine `{name}` plays in this event"),
                format!("did you mean `{meant}`?"),
            )
        })
}

/// The share and the forfeits of each player that has met `baseline`.
fn results_against(
    state: &EventState,
    baseline: Option<PlayerId>,
) -> FxHashMap<PlayerId, (Share, u32)> {
    let mut pairs = BTreeMap::<_, (f64, u32, u32)>::new();
    for game in &state.games {
        let (player, points) = match game.key.players {
            [white, black] if Some(black) == baseline => (white, game.result.white_points()),
            [white, black] if Some(white) == baseline => (black, 1.0 - game.result.white_points()),
            _ => continue,
        };
        let pair = pairs.entry((player, game.key.round, game.key.pair)).or_default();
        let has_forfeited = game.reason.is_forfeit() && game.loser() == Some(player);
        *pair = (pair.0 + points, pair.1 + 1, pair.2 + u32::from(has_forfeited));
    }
    let mut results = FxHashMap::<PlayerId, (Share, u32)>::default();
    for ((player, ..), (points, games, forfeits)) in pairs {
        let (share, all_forfeits) = results.entry(player).or_default();
        share.0.push((points, games));
        *all_forfeits += forfeits;
    }
    results
}
