use std::{collections::BTreeMap, time::Duration};

use agon_rating::{Game, Results, StandingsRules};
use rustc_hash::FxHashSet;

use crate::{Entrant, Entry, Ledger, Reason, schedule::Schedule};

/// The games of a ledger that count, in the order of the schedule.
#[derive(Debug)]
pub struct Tally<'a> {
    /// The ledger that they come from.
    pub ledger: &'a Ledger,
    /// The games.
    pub games: Vec<&'a Entry>,
}

/// How one engine behaved in an event.
#[derive(Clone, Debug, Default)]
pub struct Conduct {
    /// The games that it forfeited, by reason.
    pub forfeits: BTreeMap<Reason, u64>,
    /// The time that it was charged in all.
    pub time: Duration,
    /// The games that it has yet to play.
    pub unplayed: u64,
}

impl<'a> Tally<'a> {
    /// Leaves out void games and those of withdrawn engines.
    pub fn of(ledger: &'a Ledger) -> Self {
        let schedule = Schedule::of(ledger);
        let in_field = |entry: &&Entry| schedule.rank(entry.key).is_some();
        let mut games: Vec<&Entry> = ledger.entries().iter().filter(in_field).collect();
        // Stable, so that of two lines for one game the first holds.
        games.sort_by_key(|entry| schedule.rank(entry.key));
        games.dedup_by_key(|entry| entry.key);
        games.retain(|entry| !entry.void);
        Self { ledger, games }
    }

    /// The results for the standings, and how to rank them.
    pub fn for_standings(&self) -> (Results, StandingsRules) {
        let mut results = Results::new();
        self.add_to(&mut results, |entrant| entrant.name.clone(), |_| true);
        (results, self.rules())
    }

    pub(crate) fn rules(&self) -> StandingsRules {
        let event = self.ledger.event();
        StandingsRules::default()
            .tiebreaks(&event.tiebreaks)
            .forfeit_score(event.forfeit_score)
            .score_cap(event.score_cap)
            .scored(event.has_scores())
    }

    /// Adds the field to `results` under the names that `name` gives, and the games that are `new`.
    pub(crate) fn add_to(
        &self,
        results: &mut Results,
        name: impl Fn(&Entrant) -> String,
        mut new: impl FnMut(&Entry) -> bool,
    ) {
        let mut ids = vec![None; self.ledger.seats()];
        for (entrant, seat) in self.ledger.event().field().zip(self.ledger.field()) {
            ids[seat.index()] = Some(results.engine(&name(entrant)));
        }
        for entry in self.games.iter().filter(|entry| new(entry)) {
            let [Some(white), Some(black)] = entry.key.seats.map(|seat| ids[seat.index()]) else {
                continue;
            };
            let game = Game::new(white, black, entry.result);
            let game = entry.score().map_or(game, |score| game.with_score(score.as_f64()));
            results.push(if entry.reason.is_forfeit() { game.by_forfeit() } else { game });
        }
    }

    /// The conduct of each engine, by [`Seat::index`](crate::Seat::index).
    pub fn conduct(&self) -> Vec<Conduct> {
        let mut all = vec![Conduct::default(); self.ledger.seats()];
        for entry in &self.games {
            for (seat, seconds) in entry.key.seats.into_iter().zip(entry.seconds) {
                let time = &mut all[seat.index()].time;
                *time =
                    time.saturating_add(Duration::try_from_secs_f32(seconds).unwrap_or_default());
            }
            if let Some(loser) = entry.loser().filter(|_| entry.reason.is_forfeit()) {
                *all[loser.index()].forfeits.entry(entry.reason).or_default() += 1;
            }
        }
        for (conduct, unplayed) in all.iter_mut().zip(self.unplayed()) {
            conduct.unplayed = unplayed;
        }
        all
    }

    fn unplayed(&self) -> Vec<u64> {
        let (field, pairs) = (self.ledger.field(), self.ledger.event().pairs);
        let mut unplayed = vec![0u64; self.ledger.seats()];
        for seat in &field {
            unplayed[seat.index()] = 2 * u64::from(pairs) * (field.len() as u64 - 1);
        }
        let schedule = Schedule::of(self.ledger);
        let void =
            self.ledger.entries().iter().filter(|e| e.void && schedule.rank(e.key).is_some());
        for entry in self.games.iter().copied().chain(void).filter(|e| e.key.pair <= pairs) {
            for seat in entry.key.seats {
                unplayed[seat.index()] = unplayed[seat.index()].saturating_sub(1);
            }
        }
        unplayed
    }

    /// How many games repeat an earlier one: the same engines, colours, opening and moves.
    pub fn repeats(&self) -> usize {
        let mut seen = FxHashSet::default();
        let played_out = self.games.iter().filter(|entry| !entry.reason.is_forfeit());
        played_out.filter(|entry| !seen.insert((entry.key.seats, entry.play))).count()
    }
}
