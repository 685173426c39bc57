use agon_rating::{Results, StandingsRules};
use rustc_hash::FxHashMap;

use super::Course;
use crate::{Entrant, Entry, Event, Key, Ledger, Seat};

/// A knockout as far as it has come. Seeds are the order of the event file.
#[derive(Clone, Debug)]
pub struct Bracket {
    /// The matches of each round, from the top of the bracket down. The winners of neighbouring
    /// matches meet next. A round is here once the one before it is decided.
    pub rounds: Vec<Vec<Match>>,
}

/// One match of a knockout.
#[derive(Clone, Debug)]
pub struct Match {
    /// The engines, the better seed first. One that is missing gives the other a bye.
    pub seats: [Option<Seat>; 2],
    /// Their points so far.
    pub points: [f64; 2],
    /// The first engine's margins, summed as in the standings.
    pub score: f64,
    /// The pairs that it is known to need.
    pub pairs: u32,
    /// Who goes on, and why.
    pub winner: Option<(Seat, Decider)>,
}

/// What decided a [`Match`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    /// There was no opponent.
    Bye,
    /// The points.
    Points,
    /// The Amazons score.
    Score,
    /// The seeding: it stayed level through every extra pair.
    Seed,
}

impl Bracket {
    /// The most pairs that a level match gets beyond the event's `pairs`.
    pub const EXTRA_PAIRS: u32 = 3;

    pub(crate) fn after(ledger: &Ledger) -> Self {
        let event = ledger.event();
        // Of two lines for one game, the first holds.
        let games: FxHashMap<Key, &Entry> =
            ledger.entries().iter().rev().map(|game| (game.key, game)).collect();
        let meet = |seeds: [usize; 2], round| {
            Match::between(seeds.map(|seed| event.engines.get(seed)), round, ledger, &games)
        };
        let mut seeds = seeding(event.engines.len());
        let mut rounds = Vec::new();
        while seeds.len() > 1 {
            let round = rounds.len() as u16 + 1;
            let meetings: Vec<[usize; 2]> =
                seeds.chunks(2).map(|two| [two[0].min(two[1]), two[0].max(two[1])]).collect();
            let matches: Vec<Match> = meetings.iter().map(|&two| meet(two, round)).collect();
            let goes_on = |(played, two): (&Match, &[usize; 2])| match played.winner {
                Some((winner, _)) => Some(two[usize::from(played.seats[0] != Some(winner))]),
                None => (played.seats == [None, None]).then_some(two[0]),
            };
            seeds = matches
                .iter()
                .zip(&meetings)
                .map(goes_on)
                .collect::<Option<_>>()
                .unwrap_or_default();
            rounds.push(matches);
        }
        Self { rounds }
    }

    /// The winner of the final.
    pub fn champion(&self) -> Option<Seat> {
        let [last] = &self.rounds.last()?[..] else { return None };
        last.winner.map(|(winner, _)| winner)
    }

    fn matches(&self) -> impl Iterator<Item = (u16, &Match)> {
        (1..).zip(&self.rounds).flat_map(|(round, all)| all.iter().map(move |one| (round, one)))
    }
}

/// The seeds from the top of a bracket down, so that the best meet last and get the byes.
fn seeding(engines: usize) -> Vec<usize> {
    let mut seeds = vec![0];
    while seeds.len() < engines {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.iter().flat_map(|&seed| [seed, last - seed]).collect();
    }
    seeds
}

impl Match {
    /// A withdrawal undoes no match that was decided. It makes a bye of the first that is not.
    fn between(
        entrants: [Option<&Entrant>; 2],
        round: u16,
        ledger: &Ledger,
        games: &FxHashMap<Key, &Entry>,
    ) -> Self {
        let seats = entrants.map(|one| ledger.seat(&one?.name));
        let mut staying = [0, 1].map(|at| entrants[at].filter(|one| !one.withdrawn).and(seats[at]));
        let played = Self::play(seats, round, ledger.event(), games);
        if staying == seats || played.pairs > 0 && played.winner.is_some() {
            return played;
        }
        if staying == [None, None] {
            // If one of them played on before it withdrew, it keeps the bye that led there.
            let last_round = |seat| {
                games.keys().filter(|key| key.seats.contains(&seat)).map(|key| key.round).max()
            };
            let reached = seats.map(|seat| seat.and_then(last_round));
            let side = usize::from(reached[1] > reached[0]);
            staying[side] = seats[side].filter(|_| reached[side] > Some(round));
        }
        Self::play(staying, round, ledger.event(), games)
    }

    fn play(
        seats: [Option<Seat>; 2],
        round: u16,
        event: &Event,
        games: &FxHashMap<Key, &Entry>,
    ) -> Self {
        let mut this = Self { seats, points: [0.0; 2], score: 0.0, pairs: 0, winner: None };
        let [Some(first), Some(second)] = seats else {
            this.winner = seats[0].or(seats[1]).map(|seat| (seat, Decider::Bye));
            return this;
        };
        let mut is_whole = true;
        while this.pairs < event.pairs || is_whole && this.winner.is_none() {
            this.pairs += 1;
            let key = Key { round, pair: this.pairs, seats: [first, second] };
            for (key, side) in [(key, 0), (key.reversed(), 1)] {
                match games.get(&key) {
                    Some(game) if game.void => {}
                    Some(game) => this.add(game, side, event),
                    None => is_whole = false,
                }
            }
            if is_whole && this.pairs >= event.pairs {
                let is_last = this.pairs - event.pairs == Bracket::EXTRA_PAIRS;
                this.winner = this.leader([first, second], is_last);
            }
        }
        this
    }

    /// Adds a game in which the engine at index `white` had White.
    fn add(&mut self, game: &Entry, white: usize, event: &Event) {
        let points = game.result.white_points();
        self.points[white] += points;
        self.points[1 - white] += 1.0 - points;
        if event.has_scores() {
            let unscored = (2.0 * points - 1.0) * event.forfeit_score;
            let cap = event.score_cap.unwrap_or(f64::MAX).abs();
            let margin = game.score().map_or(unscored, |score| score.as_f64()).clamp(-cap, cap);
            self.score += if white == 0 { margin } else { -margin };
        }
    }

    fn leader(&self, seats: [Seat; 2], is_last: bool) -> Option<(Seat, Decider)> {
        let leads =
            [(self.points[0] - self.points[1], Decider::Points), (self.score, Decider::Score)];
        match leads.into_iter().find(|(lead, _)| lead.abs() > 1e-6) {
            Some((lead, decider)) => Some((seats[usize::from(lead < 0.0)], decider)),
            None => is_last.then_some((seats[0], Decider::Seed)),
        }
    }
}

impl Course for Bracket {
    fn due(&self) -> Box<dyn Iterator<Item = Key>> {
        let mut due = Vec::new();
        for (round, played) in self.matches() {
            if let [Some(first), Some(second)] = played.seats {
                due.extend((1..=played.pairs).map(|pair| Key {
                    round,
                    pair,
                    seats: [first, second],
                }));
            }
        }
        due.sort_by_key(|key| (key.round, key.pair));
        Box::new(due.into_iter())
    }

    /// A ruling can change who went on. The later games of the other engine then count no more.
    fn counts(&self, game: Key) -> bool {
        let round = usize::from(game.round).checked_sub(1).and_then(|at| self.rounds.get(at));
        round.into_iter().flatten().any(|played| {
            game.pair <= played.pairs && game.seats.iter().all(|&s| played.seats.contains(&Some(s)))
        })
    }

    fn adjust(
        &self,
        ledger: &Ledger,
        results: &mut Results,
        rules: StandingsRules,
    ) -> StandingsRules {
        let mut rounds_won = FxHashMap::default();
        for (round, played) in self.matches() {
            if let Some(winner) =
                played.winner.and_then(|(seat, _)| results.find(ledger.name(seat)))
            {
                rounds_won.insert(winner, u32::from(round));
            }
        }
        rules.stages(rounds_won)
    }
}
