//! Each format's promises, for fields of any size, with invented results and no process.

use std::collections::{BTreeMap, BTreeSet};

use agon_engines::Rng;
use agon_rating::{Outcome, standings};
use agon_record::{
    Bracket, Decider, Entrant, Event, Format, GameRecord, Hypotheses, Journal, Key, Line, Reason,
    Seat, Tally,
};
use agon_rules::{GameName, Score};
use agon_runner::swiss::{self, Standing};
use proptest::{prelude::*, test_runner::RngSeed};
use tempfile::TempDir;

struct Simulation {
    journal: Journal,
    _folder: TempDir,
}

impl Simulation {
    fn new(format: Format, engines: usize, pairs: u32, heroes: usize) -> Self {
        let entrant =
            |at| Entrant { name: format!("e{at}"), hero: at < heroes, ..Entrant::default() };
        let engines = (0..engines).map(entrant).collect();
        let event = Event { format, pairs, engines, ..Event::new("cup".into(), GameName::AMAZONS) };
        let folder = TempDir::new().unwrap();
        let mut journal = Journal::open(folder.path()).unwrap();
        journal.append(Line::Event(&event)).unwrap();
        Self { journal, _folder: folder }
    }

    fn tally(&self) -> Tally<'_> {
        Tally::of(self.journal.ledger())
    }

    fn store(&mut self, key: Key, score_halves: i32) {
        let result = if score_halves > 0 { Outcome::WhiteWins } else { Outcome::BlackWins };
        let (id, start) = (self.journal.ledger().id(key), GameName::AMAZONS.start());
        let mut game = GameRecord::new(id, &start, &[], result, Reason::Counted);
        (game.score, game.moves) = (Some(Score::from_halves(score_halves)), key.pair.to_string());
        self.journal.append(Line::Game(&game)).unwrap();
    }

    /// Plays to the end, as the runner does. `score` gives each game's, in half moves.
    fn play(mut self, mut score: impl FnMut(Key) -> i32) -> Self {
        loop {
            let missing: Vec<Key> = self.tally().missing().flatten().collect();
            if missing.is_empty() {
                let Some(round) = swiss::next_round(&self.tally()) else { return self };
                self.journal.append(Line::Round(&round)).unwrap();
            }
            missing.into_iter().for_each(|key| self.store(key, score(key)));
        }
    }
}

/// Small scores, so that level matches are common.
fn by_chance(seed: u64) -> impl FnMut(Key) -> i32 {
    let mut rng = Rng::new(seed);
    move |_| [-3, -1, 1, 3][rng.below(4) as usize]
}

fn check_round_robin(engines: usize, pairs: u32) {
    let due: Vec<Vec<Key>> =
        Simulation::new(Format::RoundRobin, engines, pairs, 0).tally().missing().collect();
    let games = BTreeSet::from_iter(due.iter().flatten());
    assert_eq!(games.len(), engines * (engines - 1) * pairs as usize);
    assert_eq!(2 * due.len(), games.len());

    // Wherever the run stops, no engine is more than two pairs ahead of another.
    let mut played = vec![0; engines];
    for pair in &due {
        assert_eq!(pair[1], pair[0].reversed());
        pair[0].seats.iter().for_each(|seat| played[seat.index()] += 1);
        assert!(played.iter().max().unwrap() - played.iter().min().unwrap() <= 2);
    }
}

fn check_gauntlet(engines: usize, heroes: usize) {
    let due: Vec<Key> =
        Simulation::new(Format::Gauntlet, engines, 2, heroes).tally().missing().flatten().collect();
    assert!(
        due.iter().all(|key| key.seats.iter().filter(|seat| seat.index() < heroes).count() == 1)
    );
    assert_eq!(BTreeSet::from_iter(&due).len(), 4 * heroes * (engines - heroes));
}

fn check_swiss(engines: usize, seed: u64) {
    // Up to half the field's size, a round without a rematch always exists.
    let rounds = (engines / 2).min(6);
    let played = Simulation::new(Format::Swiss { rounds: rounds as u16 }, engines, 1, 0)
        .play(by_chance(seed));
    let drawn = played.journal.ledger().rounds();
    assert_eq!(drawn.len(), rounds);
    for round in drawn {
        let seated = Vec::from_iter(round.pairings.iter().flatten().chain(&round.bye));
        assert_eq!((seated.len(), BTreeSet::from_iter(&seated).len()), (engines, engines));
    }
    let byes = BTreeSet::from_iter(drawn.iter().filter_map(|round| round.bye.as_ref()));
    assert_eq!(byes.len(), rounds * (engines % 2));
    let meetings = BTreeSet::from_iter(played.tally().games.iter().map(|game| game.key.seats));
    assert_eq!(meetings.len(), 2 * rounds * (engines / 2));
}

fn check_knockout(engines: usize, seed: u64) {
    let played = Simulation::new(Format::Knockout, engines, 1, 0).play(by_chance(seed));
    let (tally, mut losers) = (played.tally(), BTreeSet::new());
    let bracket = tally.bracket().unwrap();
    for (round, one) in
        bracket.rounds.iter().enumerate().flat_map(|(r, all)| all.iter().map(move |m| (r, m)))
    {
        let (winner, decider) = one.winner.unwrap();
        assert!(one.seats.iter().flatten().all(|seat| !losers.contains(seat)));
        losers.extend(one.seats.into_iter().flatten().filter(|&seat| seat != winner));
        let side = usize::from(one.seats[0] != Some(winner));
        let lead = (one.points[side] - one.points[1 - side], one.score * [1.0, -1.0][side]);
        match decider {
            Decider::Bye => {
                assert!(round == 0 && winner.index() < engines.next_power_of_two() - engines)
            }
            Decider::Points => assert!(lead.0 > 0.0),
            Decider::Score => assert!(lead.0 == 0.0 && lead.1 > 0.0),
            Decider::Seed => {
                assert_eq!((lead, side, one.pairs), ((0.0, 0.0), 0, 1 + Bracket::EXTRA_PAIRS))
            }
        }
    }
    assert_eq!(losers.len(), engines - 1);
    let (results, rules) = tally.for_standings();
    let table = standings(&results, &rules);
    assert_eq!(
        (&*table[0].engine, table[1].rank),
        (tally.ledger.name(bracket.champion().unwrap()), 2)
    );
}

#[test]
fn the_smallest_and_largest_fields() {
    for engines in [2, 3, 4, 5, 199, 200] {
        check_round_robin(engines, 1);
        check_gauntlet(engines, 1);
        check_swiss(engines, 1);
        check_knockout(engines, 1);
    }
}

#[test]
fn in_a_knockout_of_level_matches_the_best_seeds_meet_in_the_final() {
    let played = Simulation::new(Format::Knockout, 13, 1, 0).play(|_| 1);
    let bracket = played.tally().bracket().unwrap();
    let last = &bracket.rounds[3][0];
    assert_eq!(last.seats.map(|seat| seat.map(Seat::index)), [Some(0), Some(1)]);
    assert_eq!(
        last.winner.map(|(seat, decider)| (seat.index(), decider)),
        Some((0, Decider::Seed))
    );
}

/// The second byes, the rematches and the squared differences in points of a draw.
fn cost(field: &[Standing], pairings: &[[usize; 2]], bye: Option<usize>) -> (bool, usize, u32) {
    let lowest = field.iter().map(|engine| engine.half_points).min().unwrap();
    let apart = pairings.iter().map(|&[a, b]| field[a].half_points.abs_diff(field[b].half_points));
    (
        bye.is_some_and(|engine| field[engine].had_bye),
        pairings.iter().filter(|[a, b]| field[*a].met.contains(b)).count(),
        apart
            .chain(bye.map(|engine| field[engine].half_points + 1 - lowest))
            .map(|gap| gap * gap)
            .sum(),
    )
}

/// Every way to pair `left`, where `None` stands for the bye.
fn all_draws(left: &[Option<usize>]) -> Vec<(Vec<[usize; 2]>, Option<usize>)> {
    let [Some(first), rest @ ..] = left else { return vec![(Vec::new(), None)] };
    let with = |at: usize| {
        all_draws(&[&rest[..at], &rest[at + 1..]].concat()).into_iter().map(
            move |(mut pairings, bye)| {
                pairings.extend(rest[at].map(|second| [*first, second]));
                (pairings, if rest[at].is_none() { Some(*first) } else { bye })
            },
        )
    };
    (0..rest.len()).flat_map(with).collect()
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn a_round_robin_is_whole_and_always_balanced(engines in 2..=200usize, pairs in 1..3u32) {
        check_round_robin(engines, pairs);
    }

    #[test]
    fn a_gauntlet_is_heroes_against_the_rest(engines in 2..=200usize, heroes in 1..200usize) {
        check_gauntlet(engines, 1 + heroes % (engines - 1));
    }

    #[test]
    fn a_swiss_seats_everyone_with_no_rematch_or_second_bye(engines in 2..=200usize, seed: u64) {
        check_swiss(engines, seed);
    }

    #[test]
    fn a_knockout_leaves_one_champion(engines in 2..=200usize, seed: u64) {
        check_knockout(engines, seed);
    }

    #[test]
    fn an_sprt_does_not_depend_on_the_order_of_finishing(seed: u64) {
        let format = Format::Sprt(Hypotheses { elo1: 150.0, ..Hypotheses::default() });
        let [mut in_order, mut shuffled] = [(); 2].map(|()| Simulation::new(format.clone(), 2, 150, 0));
        let mut score = by_chance(seed);
        let games = Vec::from_iter(in_order.tally().missing().flatten().map(|key| (key, score(key))));
        let mut rng = Rng::new(seed);
        let by_finish = BTreeMap::from_iter(games.iter().map(|game| (rng.next_u64(), game)));
        games.iter().for_each(|&(key, score)| in_order.store(key, score));
        by_finish.values().for_each(|&&(key, score)| shuffled.store(key, score));

        let [first, second] = [in_order, shuffled].map(|played| {
            let (tally, trial) = (played.tally(), played.tally().trial().unwrap());
            assert_eq!(tally.games.len(), 2 * trial.walk().path().len());
            trial.walk().path().to_vec()
        });
        prop_assert!(first.len() < 150);
        prop_assert_eq!(first, second);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn no_swiss_draw_is_better_than_the_one_made(engines in 2..=9usize, seed: u64) {
        let mut rng = Rng::new(seed);
        let mut field = vec![Standing::default(); engines];
        for a in 0..engines {
            (field[a].half_points, field[a].had_bye) = (2 * rng.below(4) as u32, rng.below(2) == 0);
            for b in (0..a).filter(|_| rng.below(2) == 0) {
                field[a].met.insert(b);
                field[b].met.insert(a);
            }
        }
        let seats = Vec::from_iter((0..engines).map(Some).chain((engines % 2 == 1).then_some(None)));
        let best = all_draws(&seats).iter().map(|(pairings, bye)| cost(&field, pairings, *bye)).min();
        let (pairings, bye) = swiss::draw(&field);
        prop_assert_eq!(Some(cost(&field, &pairings, bye)), best);
    }
}
