//! Tests the rules of colours, byes and rematches in meetings of one game, for fields of 3 to 200.

use std::collections::{BTreeMap, BTreeSet};

use agon_model::{Entrant, Event, Format, Person, Reason, rng::Rng};
use agon_rating::Outcome;
use agon_rules::GameName;
use agon_tournament::{EventState, GameKey, GameOutline, JournalIndex, PlayerId, keep_the_past};

struct Club {
    index: JournalIndex,
    rng: Rng,
}

fn person(number: usize) -> Entrant {
    Entrant { name: format!("p{number}"), person: Some(Person::default()), ..Entrant::default() }
}

impl Club {
    fn new(format: Format, players: usize, seed: u64) -> Self {
        let engines = (0..players).map(person).collect();
        let usual = Event::new("club".into(), GameName::AMAZONS);
        let event = Event { format, has_odd_games: true, engines, ..usual };
        Self { index: JournalIndex::of_event(event).unwrap(), rng: Rng::new(seed) }
    }

    fn change(&mut self, change: impl FnOnce(&mut Vec<Entrant>)) {
        let mut event = self.index.event().clone();
        change(&mut event.engines);
        keep_the_past(&self.index, &mut event);
        self.index.set_event(event, None).unwrap();
    }

    /// Plays the next round, in which the better seed wins three games of four. Returns whether
    /// there was one.
    fn play_round(&mut self) -> bool {
        let drawn = EventState::of(&self.index).round_to_draw();
        drawn.iter().for_each(|round| self.index.add_round(round.clone()));
        let due = Vec::from_iter(EventState::of(&self.index).missing().flatten());
        for &key in &due {
            let id = self.index.id(key);
            let is_white_win = (key.players[0] < key.players[1]) == (self.rng.below(4) > 0);
            let game = GameOutline {
                white: id.white.into(),
                black: id.black.into(),
                round: id.round,
                pair: id.pair,
                result: if is_white_win { Outcome::WhiteWins } else { Outcome::BlackWins },
                reason: Reason::Reported,
                score: None,
                started: None,
                seconds: [0.0; 2],
                opening: "".into(),
                moves: "".into(),
                searched: None,
            };
            self.index.add_game(&game, 0).unwrap();
        }
        drawn.is_some() || !due.is_empty()
    }

    fn play(mut self) -> Self {
        while self.play_round() {}
        self
    }

    fn games(&self) -> Vec<GameKey> {
        self.index.games().iter().map(|game| game.key).collect()
    }

    /// Each player's colours, as in `WBWW`.
    fn colours(&self) -> Vec<String> {
        let mut all = BTreeMap::<PlayerId, String>::new();
        for key in self.games() {
            key.players
                .iter()
                .zip(['W', 'B'])
                .for_each(|(it, c)| all.entry(*it).or_default().push(c));
        }
        all.into_values().collect()
    }

    fn meetings(&self) -> BTreeSet<BTreeSet<PlayerId>> {
        self.games().iter().map(|key| key.players.into()).collect()
    }

    #[track_caller]
    fn check_rules(&self, case: &str) {
        assert_eq!(self.meetings().len(), self.games().len(), "a rematch in {case}");
        for colours in self.colours() {
            let leads = colours.chars().scan(0_i32, |lead, colour| {
                *lead += if colour == 'W' { 1 } else { -1 };
                Some(lead.abs())
            });
            let has_run = colours.contains("WWW") || colours.contains("BBB");
            assert!(!has_run && leads.max() < Some(3), "{colours} in {case}");
        }
        let mut had_bye = BTreeSet::new();
        for sheet in EventState::of(&self.index).round_sheets() {
            let playing = Vec::from_iter(sheet.games.iter().flat_map(|game| game.key.players));
            let all = BTreeSet::from_iter(playing.iter().chain(&sheet.byes).chain(&sheet.absent));
            assert_eq!(all.len(), playing.len() + sheet.byes.len() + sheet.absent.len(), "{case}");
            assert!(
                sheet.byes.iter().all(|&player| had_bye.insert(player)),
                "a second bye in {case}"
            );
        }
    }
}

fn swiss(rounds: usize) -> Format {
    Format::Swiss { rounds: rounds as u16 }
}

#[test]
fn a_small_swiss_keeps_every_rule_until_everyone_has_met() {
    for players in 3..=16_usize {
        for rounds in 1..players.next_multiple_of(2) {
            let club = Club::new(swiss(rounds), players, (players * rounds) as u64).play();
            club.check_rules(&format!("{players} players, {rounds} rounds"));
            assert_eq!(club.games().len(), rounds * (players / 2));
        }
    }
}

#[test]
fn a_large_swiss_keeps_every_rule() {
    for players in (17..=40).chain([53, 64, 77, 100, 151, 199, 200]) {
        let rounds = 7 + players % 5;
        let club = Club::new(swiss(rounds), players, players as u64).play();
        club.check_rules(&format!("{players} players, {rounds} rounds"));
        assert_eq!(club.games().len(), rounds * (players / 2));
    }
}

#[test]
fn a_swiss_keeps_every_rule_while_people_come_and_go() {
    for seed in 0..60 {
        let players = 12 + seed as usize % 20;
        let mut club = Club::new(swiss(5), players, seed);
        for round in 1..=5 {
            let (at, step) = (club.rng.below(players as u64) as usize, club.rng.below(3));
            club.change(|all| match step {
                0 => all.push(person(all.len())),
                1 => _ = all[at].person.as_mut().unwrap().absent.insert(round),
                _ => all[at].person.as_mut().unwrap().withdrawn_from = Some(1),
            });
            let before = club.games();
            assert!(club.play_round());
            let present = club.index.event().field().filter(|it| it.attends(round)).count();
            assert_eq!(club.games().len(), before.len() + present / 2);
            assert_eq!(EventState::of(&club.index).games.len(), club.games().len());
        }
        club.check_rules(&format!("seed {seed}"));
    }
}

#[test]
fn the_first_round_pairs_the_halves_by_seed_and_alternates_the_colours() {
    let mut club = Club::new(swiss(3), 9, 1);
    club.change(|all| all[8].rating = Some(1500.0));
    let round = EventState::of(&club.index).next_round().unwrap();
    let boards = Vec::from_iter(round.pairings.iter().map(|two| two.join("-")));
    assert_eq!(
        (boards.join(" "), round.bye),
        ("p8-p3 p4-p0 p1-p5 p6-p2".into(), Some("p7".into()))
    );
}

#[test]
fn a_round_robin_meets_once_with_balanced_colours() {
    for players in (3..=24_usize).chain([51, 200]) {
        let mut club = Club::new(Format::RoundRobin, players, 1);
        while let Some(round) = EventState::of(&club.index).next_round() {
            club.index.add_round(round);
        }
        let club = club.play();
        club.check_rules(&format!("{players} players"));
        assert_eq!(club.games().len(), players * (players - 1) / 2);
        assert_eq!(club.index.rounds().len(), players.next_multiple_of(2) - 1);

        // Engines have the same colours, though their games need no rounds.
        let mut engines = Club::new(Format::RoundRobin, players, 1);
        engines.change(|all| all.iter_mut().for_each(|entrant| entrant.person = None));
        let sides = |club: &Club| BTreeSet::from_iter(club.games().iter().map(|key| key.players));
        assert_eq!(sides(&engines.play()), sides(&club));
    }
}

#[test]
fn a_round_robin_makes_up_the_games_of_an_absence_or_a_late_arrival() {
    for seed in 0..100 {
        let players = 3 + seed as usize % 10;
        let mut club = Club::new(Format::RoundRobin, players, seed);
        for round in 1..=3 {
            club.play_round();
            let at = club.rng.below(players as u64) as usize;
            match club.rng.below(2) {
                0 => club.change(|all| all.push(person(all.len()))),
                _ => {
                    club.change(|all| _ = all[at].person.as_mut().unwrap().absent.insert(round + 1))
                }
            }
        }
        let (played, club) = (club.index.rounds().to_vec(), club.play());
        let players = club.index.field().len();
        assert!(club.index.rounds().starts_with(&played));
        assert_eq!([club.games().len(), club.meetings().len()], [players * (players - 1) / 2; 2]);
        assert!(club.index.rounds().len() <= players + 4, "seed {seed}");
    }
}

#[test]
fn a_knockout_has_one_game_a_match_and_shares_out_the_colours() {
    for players in 3..=64 {
        let club = Club::new(Format::Knockout, players, players as u64).play();
        assert_eq!(club.games().len(), players - 1);
        let mut had = BTreeMap::<PlayerId, String>::new();
        for GameKey { players: [white, black], .. } in club.games() {
            let [a, b] = [white, black].map(|player| had.entry(player).or_default().clone());
            let lead =
                |colours: &str| 2 * colours.matches('W').count() as i32 - colours.len() as i32;
            let ends_a_run = a.ends_with("BB") || b.ends_with("WW");
            assert!(lead(&a) <= lead(&b) || ends_a_run, "{a} has White against {b}");
            had.extend([(white, a + "W"), (black, b + "B")]);
        }
    }
}
