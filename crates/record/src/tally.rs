use std::{collections::BTreeMap, hash::BuildHasher, time::Duration};

use agon_rating::{Game, Results, StandingsRules};
use rustc_hash::FxBuildHasher;

use crate::{
    Bracket, Entrant, Entry, Format, Key, Ledger, Reason, Trial,
    format::{Course, Schedule},
};

/// Where an event stands: the games that count, and those that are still to play.
pub struct Tally<'a> {
    /// The ledger that it is made from.
    pub ledger: &'a Ledger,
    /// The games that enter the tables, in the order of the schedule.
    pub games: Vec<&'a Entry>,
    course: Box<dyn Course + 'a>,
}

/// How one engine behaved in an event.
#[derive(Clone, Debug, Default)]
pub struct Conduct {
    /// The games that it forfeited, by reason.
    pub forfeits: BTreeMap<Reason, u64>,
    /// The time that it was charged in all.
    pub time: Duration,
    /// The games that it is due to play and has not.
    pub unplayed: u64,
}

/// The games among the engines that have not withdrawn, in order, void ones too.
fn scheduled(ledger: &Ledger) -> Vec<&Entry> {
    let schedule = Schedule::of(ledger);
    let in_field = |entry: &&Entry| schedule.rank(entry.key).is_some();
    let mut games: Vec<&Entry> = Vec::with_capacity(ledger.entries().len());
    games.extend(ledger.entries().iter().filter(in_field));
    // Of two lines for one game, the first holds.
    games.sort_unstable_by_key(|entry| (schedule.rank(entry.key), std::ptr::from_ref(*entry)));
    games.dedup_by_key(|entry| entry.key);
    games
}

impl<'a> Tally<'a> {
    /// Leaves out void games, those of withdrawn engines, and those that the format has no use for.
    pub fn of(ledger: &'a Ledger) -> Self {
        let mut games = scheduled(ledger);
        let course = ledger.event().format.course(ledger, &games);
        games.retain(|entry| !entry.void && course.counts(entry.key));
        Self { ledger, games, course }
    }

    /// For each pair that is due and not whole, the games that it lacks, in order.
    pub fn missing(&self) -> impl Iterator<Item = Vec<Key>> + use<> {
        let mut played: Vec<Key> = self.ledger.entries().iter().map(|entry| entry.key).collect();
        played.sort_unstable();
        let lacking = move |first: Key| {
            let is_missing = |key: &Key| played.binary_search(key).is_err();
            Vec::from_iter([first, first.reversed()].into_iter().filter(is_missing))
        };
        self.course.due().map(lacking).filter(|games| !games.is_empty())
    }

    /// The bracket, if the event is a knockout.
    pub fn bracket(&self) -> Option<Bracket> {
        let is_knockout = self.ledger.event().format == Format::Knockout;
        is_knockout.then(|| Bracket::after(self.ledger))
    }

    /// The test, if the event is an SPRT.
    pub fn trial(&self) -> Option<Trial> {
        let Format::Sprt(hypotheses) = &self.ledger.event().format else { return None };
        Some(Trial::after(self.ledger, hypotheses, &scheduled(self.ledger)))
    }

    /// The results for the standings, and how to rank them.
    pub fn for_standings(&self) -> (Results, StandingsRules) {
        let mut results = Results::new();
        self.add_to(&mut results, |entrant| entrant.name.clone(), |_| true);
        let rules = self.course.adjust(self.ledger, &mut results, self.rules());
        (results, rules)
    }

    /// The results under the names of rating lists.
    pub fn for_ratings(&self) -> Results {
        let mut results = Results::new();
        self.add_to(&mut results, Entrant::rated_name, |_| true);
        results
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
        results.reserve(self.games.len());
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
            for (seat, seconds) in entry.key.seats.into_iter().zip(entry.seconds()) {
                let used = Duration::try_from_secs_f32(seconds).unwrap_or_default();
                all[seat.index()].time = all[seat.index()].time.saturating_add(used);
            }
            if let Some(loser) = entry.loser().filter(|_| entry.reason.is_forfeit()) {
                *all[loser.index()].forfeits.entry(entry.reason).or_default() += 1;
            }
        }
        // An SPRT's `pairs` is a cap, not a debt.
        if !matches!(self.ledger.event().format, Format::Sprt(_)) {
            for seat in self.missing().flatten().flat_map(|key| key.seats) {
                all[seat.index()].unplayed += 1;
            }
        }
        all
    }

    /// How many games repeat an earlier one: the same engines, colours, opening and moves.
    pub fn repeats(&self) -> usize {
        let played_out = self.games.iter().filter(|entry| !entry.reason.is_forfeit());
        let identity = |entry: &&Entry| FxBuildHasher.hash_one((entry.key.seats, entry.play));
        let mut all = Vec::with_capacity(self.games.len());
        all.extend(played_out.map(identity));
        all.sort_unstable();
        all.windows(2).filter(|two| two[0] == two[1]).count()
    }
}
