//! Tests each format's guarantees on fields of many sizes. The results are invented, so no engine
//! runs.

use std::collections::{BTreeMap, BTreeSet};

use agon_model::{Entrant, Event, Format, GameId, Hypotheses, Reason, rng::Rng};
use agon_rating::Outcome;
use agon_rules::{GameName, Score};
use agon_tournament::{
    EventState, GameKey, GameOutline, JournalIndex, PlayerId, StandingsTable,
    format::{
        knockout::{Bracket, Decider},
        swiss::{self, SwissPlayer},
        view::Figure,
    },
};
use proptest::{prelude::*, test_runner::RngSeed};

struct Simulation {
    index: JournalIndex,
}

impl Simulation {
    fn new(format: Format, engines: usize, pairs: u32, heroes: usize) -> Self {
        let entrant =
            |at| Entrant { name: format!("e{at}"), hero: at < heroes, ..Entrant::default() };
        let engines = (0..engines).map(entrant).collect();
        let event = Event { format, pairs, engines, ..Event::new("cup".into(), GameName::AMAZONS) };
        Self { index: JournalIndex::of_event(event).unwrap() }
    }

    fn state(&self) -> EventState<'_> {
        EventState::of(&self.index)
    }

    fn store(&mut self, key: GameKey, score_halves: i32) {
        let result = if score_halves > 0 { Outcome::WhiteWins } else { Outcome::BlackWins };
        let GameId { white, black, round, pair } = self.index.id(key);
        let game = GameOutline {
            white: white.into(),
            black: black.into(),
            round,
            pair,
            result,
            reason: Reason::Counted,
            score: Some(Score::from_halves(score_halves)),
            started: None,
            seconds: [0.0; 2],
            opening: "".into(),
            moves: pair.to_string().into(),
            searched: None,
        };
        self.index.add_game(&game, 0).unwrap();
    }

    /// Plays the event to its end, as the runner does. `score` gives each game's score, in half
    /// moves.
    fn play(mut self, mut score: impl FnMut(GameKey) -> i32) -> Self {
        loop {
            let missing: Vec<GameKey> = self.state().missing().flatten().collect();
            if missing.is_empty() {
                let Some(round) = self.state().next_round() else { return self };
                self.index.add_round(round);
            }
            missing.into_iter().for_each(|key| self.store(key, score(key)));
        }
    }
}

/// Returns a function that gives random scores. They are small, so that level matches are common.
fn by_chance(seed: u64) -> impl FnMut(GameKey) -> i32 {
    let mut rng = Rng::new(seed);
    move |_| [-3, -1, 1, 3][rng.below(4) as usize]
}

fn check_round_robin(engines: usize, pairs: u32) {
    let due: Vec<Vec<GameKey>> =
        Simulation::new(Format::RoundRobin, engines, pairs, 0).state().missing().collect();
    let games = BTreeSet::from_iter(due.iter().flatten());
    assert_eq!(games.len(), engines * (engines - 1) * pairs as usize);
    assert_eq!(2 * due.len(), games.len());

    // Wherever the run stops, no engine is more than two pairs ahead of another.
    let mut played = vec![0; engines];
    for pair in &due {
        assert_eq!(pair[1], pair[0].reversed());
        pair[0].players.iter().for_each(|player| played[player.index()] += 1);
        assert!(played.iter().max().unwrap() - played.iter().min().unwrap() <= 2);
    }
}

fn check_gauntlet(engines: usize, heroes: usize) {
    let due: Vec<GameKey> =
        Simulation::new(Format::Gauntlet, engines, 2, heroes).state().missing().flatten().collect();
    assert!(
        due.iter()
            .all(|key| key.players.iter().filter(|player| player.index() < heroes).count() == 1)
    );
    assert_eq!(BTreeSet::from_iter(&due).len(), 4 * heroes * (engines - heroes));
}

fn check_swiss(engines: usize, seed: u64) {
    // While the rounds number at most half the engines, a draw without a rematch always exists.
    let rounds = (engines / 2).min(6);
    let played = Simulation::new(Format::Swiss { rounds: rounds as u16 }, engines, 1, 0)
        .play(by_chance(seed));
    let drawn = played.index.rounds();
    assert_eq!(drawn.len(), rounds);
    for round in drawn {
        let placed = Vec::from_iter(round.pairings.iter().flatten().chain(&round.bye));
        assert_eq!((placed.len(), BTreeSet::from_iter(&placed).len()), (engines, engines));
    }
    let byes = BTreeSet::from_iter(drawn.iter().filter_map(|round| round.bye.as_ref()));
    assert_eq!(byes.len(), rounds * (engines % 2));
    let meetings = BTreeSet::from_iter(played.state().games.iter().map(|game| game.key.players));
    assert_eq!(meetings.len(), 2 * rounds * (engines / 2));
}

fn check_knockout(engines: usize, seed: u64) {
    let played = Simulation::new(Format::Knockout, engines, 1, 0).play(by_chance(seed));
    let (state, mut losers) = (played.state(), BTreeSet::new());
    let bracket = Bracket::of(&played.index);
    for (round, one) in
        bracket.rounds.iter().enumerate().flat_map(|(r, all)| all.iter().map(move |m| (r, m)))
    {
        let (winner, decider) = one.winner.unwrap();
        assert!(one.players.iter().flatten().all(|player| !losers.contains(player)));
        losers.extend(one.players.into_iter().flatten().filter(|&player| player != winner));
        let side = usize::from(one.players[0] != Some(winner));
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
    let table = StandingsTable::of_event(&state).rows;
    assert_eq!(
        (&*table[0].engine, table[1].rank),
        (state.index.name(bracket.champion().unwrap()), 2)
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
    let bracket = Bracket::of(&played.index);
    let last = &bracket.rounds[3][0];
    assert_eq!(last.players.map(|player| player.map(PlayerId::index)), [Some(0), Some(1)]);
    assert_eq!(
        last.winner.map(|(player, decider)| (player.index(), decider)),
        Some((0, Decider::Seed))
    );
}

/// A draw's cost: whether it gives a second bye, its number of rematches, and its sum of squared
/// differences in points.
fn cost(field: &[SwissPlayer], pairings: &[[usize; 2]], bye: Option<usize>) -> (bool, usize, u32) {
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

/// Every way to pair the engines in `left`, where `None` stands for the bye.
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
    fn a_swiss_places_everyone_with_no_rematch_or_second_bye(engines in 2..=200usize, seed: u64) {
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
        let games = Vec::from_iter(in_order.state().missing().flatten().map(|key| (key, score(key))));
        let mut rng = Rng::new(seed);
        let by_finish = BTreeMap::from_iter(games.iter().map(|game| (rng.next_u64(), game)));
        games.iter().for_each(|&(key, score)| in_order.store(key, score));
        by_finish.values().for_each(|&&(key, score)| shuffled.store(key, score));

        let [first, second] = [in_order, shuffled].map(|played| {
            let state = played.state();
            let Some(Figure::BoundedPath(test)) = state.view().figure else { panic!("no test") };
            assert_eq!(state.games.len(), 2 * test.path.len());
            test.path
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
        let mut field = vec![SwissPlayer::default(); engines];
        for a in 0..engines {
            (field[a].half_points, field[a].had_bye) = (2 * rng.below(4) as u32, rng.below(2) == 0);
            for b in (0..a).filter(|_| rng.below(2) == 0) {
                field[a].met.insert(b);
                field[b].met.insert(a);
            }
        }
        let players = Vec::from_iter((0..engines).map(Some).chain((engines % 2 == 1).then_some(None)));
        let best = all_draws(&players).iter().map(|(pairings, bye)| cost(&field, pairings, *bye)).min();
        let (pairings, bye) = swiss::draw(&field, 1, false);
        prop_assert_eq!(Some(cost(&field, &pairings, bye)), best);
    }
}
