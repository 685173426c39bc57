//! Checks that a draw leaves the later rounds a way to avoid rematches.
//!
//! The cheapest draw of one round can force a rematch in a later one. For example, six engines
//! cannot be paired anew once those that have not met form two triangles. So a small field is
//! searched for pairings of all the rounds that are left.

use std::{
    iter,
    ops::ControlFlow::{self, Break, Continue},
};

use rustc_hash::FxHashSet;

/// The most places, the bye included, for which the later rounds are searched.
pub const MOST_PLACES: usize = 16;

/// The search gives up on one round after trying this many pairings, and on a number of rematches
/// after `MOST_FAILURES` such rounds. The limits are not times, because a draw must be the same on
/// every machine.
const MOST_STEPS: u32 = 20_000;
const MOST_FAILURES: u32 = 30;

/// Who meets whom in one round, as places in the ranking. The higher place comes first.
pub type Pairings = Vec<[usize; 2]>;

/// A set of places, with a bit for each.
pub type Places = u16;

/// For each place, the places that it has not met.
pub type Unmet = [Places; MOST_PLACES];

/// The round of least `cost` among those that lead to the fewest rematches over `rounds` rounds.
/// `cheapest` is the round of least cost overall, which is usually the answer.
pub fn with_fewest_rematches(
    cheapest: Pairings,
    engines: usize,
    rounds: usize,
    cost: &dyn Fn(&Pairings) -> i128,
    is_repeat: &dyn Fn(usize, usize) -> bool,
) -> Pairings {
    let places = engines.next_multiple_of(2);
    if places == 0 || rounds <= 1 {
        return cheapest;
    }
    let unmet = unmet_among(places, is_repeat);
    // With a round for each place, everyone can meet, so more rounds change nothing.
    let rounds = rounds.min(places + 1);
    let bye = if engines < places { 1 << engines } else { 0 };
    let mut search = Search { places, bye, steps_left: 0, dead_ends: FxHashSet::default() };
    // A rematch takes two places, so the places with a rematch come to an even number.
    let forced: usize = unmet.iter().take(places).map(|it| rounds.saturating_sub(size(*it))).sum();
    let goals =
        (forced % 2..=places * rounds).step_by(2).map(|slack| Goal { unmet, rounds, slack });
    // If there are rounds to spare, everyone should have met before the first rematch.
    let needed = unmet.into_iter().map(size).max().filter(|needed| (1..rounds).contains(needed));
    for goal in needed.map(|rounds| Goal { unmet, rounds, slack: 0 }).into_iter().chain(goals) {
        if search.allows(goal, &cheapest) {
            return cheapest;
        }
        let mut candidates = Vec::new();
        search.steps_left = MOST_STEPS * MOST_FAILURES;
        let _ = search.each_round(goal, &mut |_, round, _| {
            candidates.push(round.pairings(places));
            Continue(())
        });
        candidates.sort_by_cached_key(cost);
        let mut steps = 0;
        for round in candidates {
            if search.allows(goal, &round) {
                return round;
            }
            steps += MOST_STEPS - search.steps_left;
            if steps >= MOST_STEPS * MOST_FAILURES {
                break;
            }
        }
    }
    cheapest
}

pub fn unmet_among(places: usize, is_repeat: &dyn Fn(usize, usize) -> bool) -> Unmet {
    let all = (0..places).flat_map(|b| (0..b).map(move |a| (a, b)));
    all.filter(|&(a, b)| !is_repeat(a, b)).fold(Unmet::default(), |set, (a, b)| toggled(set, a, b))
}

pub fn toggled(mut unmet: Unmet, a: usize, b: usize) -> Unmet {
    unmet[a] ^= 1 << b;
    unmet[b] ^= 1 << a;
    unmet
}

pub fn size(set: Places) -> usize {
    set.count_ones() as usize
}

pub fn members(set: Places) -> impl Iterator<Item = usize> {
    let sets = iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    sets.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

/// The rounds that are still to be paired.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Goal {
    unmet: Unmet,
    rounds: usize,
    /// How many times a place may have a rematch, beyond the times that it must because it has
    /// fewer new opponents than rounds.
    slack: usize,
}

impl Goal {
    /// A lower bound on the slack that is needed. A place with more new opponents than rounds must
    /// pass some over, and that costs a rematch to each of those that has none to spare.
    fn least_slack(&self) -> usize {
        let spare = self.unmet.map(|unmet| size(unmet).saturating_sub(self.rounds));
        let with_spare =
            (0..MOST_PLACES).fold(0, |set, at| set | Places::from(spare[at] > 0) << at);
        let cost = |at: usize| spare[at].saturating_sub(size(self.unmet[at] & with_spare));
        (0..MOST_PLACES).map(cost).sum()
    }

    /// The goal after `place` has a rematch in the first round, if the slack allows that.
    fn after_rematch(self, place: usize) -> Option<Self> {
        let is_avoidable = size(self.unmet[place]) >= self.rounds;
        Some(Self { slack: self.slack.checked_sub(is_avoidable.into())?, ..self })
    }
}

/// A round that is being paired.
#[derive(Clone, Copy)]
struct PartialRound {
    /// The places that have no opponent yet.
    open: Places,
    /// The places that have a rematch.
    repeating: Places,
    opponents: [u8; MOST_PLACES],
}

impl PartialRound {
    /// The pairings of a finished round. Places that have a rematch meet their neighbours among
    /// those.
    fn pairings(&self, places: usize) -> Pairings {
        let new = (0..places).map(|a| [a, self.opponents[a].into()]).filter(|[a, b]| a < b);
        let repeating = Vec::from_iter(members(self.repeating));
        new.chain(repeating.as_chunks().0.iter().copied()).collect()
    }
}

/// Is called with each finished round, and with the goal that is left after it.
type Visit<'a> = dyn FnMut(&mut Search, PartialRound, Goal) -> ControlFlow<()> + 'a;

struct Search {
    places: usize,
    /// The place of the bye, if the field is odd.
    bye: Places,
    steps_left: u32,
    /// The goals that are known to be out of reach.
    dead_ends: FxHashSet<Goal>,
}

impl Search {
    /// Whether `goal` can be reached with `round` as its first round.
    fn allows(&mut self, goal: Goal, round: &Pairings) -> bool {
        self.steps_left = MOST_STEPS;
        let after = round.iter().try_fold(goal, |goal, &[a, b]| match goal.unmet[a] >> b & 1 {
            1 => Some(Goal { unmet: toggled(goal.unmet, a, b), ..goal }),
            _ => goal.after_rematch(a)?.after_rematch(b),
        });
        after.is_some_and(|after| self.can_reach(Goal { rounds: goal.rounds - 1, ..after }))
    }

    fn can_reach(&mut self, goal: Goal) -> bool {
        if goal.rounds == 0 {
            return true;
        }
        if goal.least_slack() > goal.slack || self.dead_ends.contains(&goal) {
            return false;
        }
        let found = self.each_round(goal, &mut |search, _, rest| match search.can_reach(rest) {
            true => Break(()),
            false => Continue(()),
        });
        if found.is_continue() && self.steps_left > 0 {
            self.dead_ends.insert(goal);
        }
        found.is_break()
    }

    /// Visits each way to pair the first round of `goal`, until `visit` breaks.
    fn each_round(&mut self, goal: Goal, visit: &mut Visit) -> ControlFlow<()> {
        let open = Places::MAX >> (MOST_PLACES - self.places);
        self.complete(PartialRound { open, repeating: 0, opponents: [0; _] }, goal, visit)
    }

    fn complete(&mut self, round: PartialRound, goal: Goal, visit: &mut Visit) -> ControlFlow<()> {
        let choices = |place: usize| goal.unmet[place] & round.open;
        // The place with the fewest choices goes first, so that a dead end shows early.
        let Some(a) = members(round.open).min_by_key(|&place| size(choices(place))) else {
            return visit(self, round, Goal { rounds: goal.rounds - 1, ..goal });
        };
        let Some(steps_left) = self.steps_left.checked_sub(1) else { return Continue(()) };
        self.steps_left = steps_left;
        let round = PartialRound { open: round.open ^ 1 << a, ..round };
        // An opponent with no new opponents to spare needs this pairing most.
        let is_short = |&b: &usize| size(goal.unmet[b]) <= goal.rounds;
        let short = members(choices(a)).filter(is_short).fold(0, |set, b| set | 1 << b);
        for b in members(short).chain(members(choices(a) ^ short)) {
            let mut paired = PartialRound { open: round.open ^ 1 << b, ..round };
            (paired.opponents[a], paired.opponents[b]) = (b as u8, a as u8);
            self.complete(paired, Goal { unmet: toggled(goal.unmet, a, b), ..goal }, visit)?;
        }
        // Two places that have not met never need to have rematches in the same round.
        let has_new_opponent = goal.unmet[a] & round.repeating != 0;
        let is_needless_second_bye = self.bye == 1 << a && goal.unmet[a] != 0;
        match goal.after_rematch(a).filter(|_| !has_new_opponent && !is_needless_second_bye) {
            Some(goal) => {
                let round = PartialRound { repeating: round.repeating | 1 << a, ..round };
                self.complete(round, goal, visit)
            }
            None => Continue(()),
        }
    }
}
