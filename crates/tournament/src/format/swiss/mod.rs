//! The Swiss system: in each round, engines with similar points meet.
//!
//! A round is drawn once the round before it is complete.

mod colour_look_ahead;
mod draw;
mod look_ahead;

use agon_model::{Event, Problem, Reason, Round};
use agon_rating::{Standing, Tiebreak};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::draw::{SwissPlayer, draw};
use super::{
    colours::{Colours, add_game},
    drawn_round::{DrawnRound, begun_in_round, due_in, named_round},
    interface::{FormatRules, FormatState, Properties, Unsuitable},
    view::FormatView,
};
use crate::{
    game_key::{GameKey, PlayerId, sorted},
    game_summary::GameSummary,
    journal_index::JournalIndex,
};

pub(super) struct Swiss {
    pub rounds: u16,
}

/// The number of rounds if the user gives none: enough that at most one engine can win every round.
pub fn default_rounds(engines: usize) -> u16 {
    engines.next_power_of_two().ilog2() as u16
}

impl FormatRules for Swiss {
    fn properties(&self) -> Properties {
        Properties {
            has_rounds: true,
            extra_tiebreak: Some(Tiebreak::Buchholz),
            ..Properties::named("swiss")
        }
    }

    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable> {
        let (engines, rounds) = (event.engines.len(), self.rounds);
        if engines % 2 == 1 && usize::from(rounds) > engines {
            let noun = if event.has_people() { "players" } else { "engines" };
            let problem = Problem::new(
                format!("with {engines} {noun}, {rounds} rounds would give one a second bye"),
                format!("play at most {engines} rounds, or a round robin"),
            );
            return Err(Unsuitable { key: "rounds", problem });
        }
        Ok(u64::from(rounds) * (event.field().count() as u64 / 2))
    }

    fn last_round(&self, _: &Event) -> u16 {
        self.rounds
    }

    fn conflict_with_drawn_rounds(&self, drawn: usize) -> Option<String> {
        let rounds = usize::from(self.rounds);
        (rounds < drawn).then(|| format!("`rounds` is {rounds}, but {drawn} have been drawn"))
    }

    fn state(&self, index: &JournalIndex, _: &[&GameSummary]) -> Box<dyn FormatState> {
        let (event, mut drawn) = (index.event(), DrawnRound::stored(index));
        for round in &mut drawn {
            // A bye counts as winning every game of the round.
            let byes = round.byes.iter().map(|&player| (player, event.meeting_games() as f64));
            let absences = event.absent_points.into_iter().flat_map(|points| {
                round.absent(index).into_iter().map(move |player| (player, points))
            });
            round.bye_points = byes.chain(absences).collect();
        }
        Box::new(SwissState {
            rounds_to_draw: usize::from(self.rounds).saturating_sub(drawn.len()),
            engines: event.field().filter(|entrant| !entrant.has_left()).count(),
            pairs: event.pairs,
            drawn,
        })
    }
}

struct SwissState {
    drawn: Vec<DrawnRound>,
    rounds_to_draw: usize,
    engines: usize,
    pairs: u32,
}

impl SwissState {
    /// What the draw needs to know of `players`, who are in seed order.
    fn field(
        &self,
        index: &JournalIndex,
        players: &[PlayerId],
        standings: Vec<Standing>,
    ) -> Vec<SwissPlayer> {
        let seeds: FxHashMap<PlayerId, usize> = players.iter().copied().zip(0..).collect();
        let defaults = index.games().iter().filter(|game| game.reason == Reason::Default);
        let unplayed = FxHashSet::from_iter(defaults.clone().map(|game| game.key));
        let mut field = vec![SwissPlayer::default(); players.len()];
        let mut colours = vec![Colours::default(); index.player_count()];
        for round in &self.drawn {
            for players in round.pairings() {
                if let [Some(&a), Some(&b)] = players.map(|player| seeds.get(&player)) {
                    field[a].met.insert(b);
                    field[b].met.insert(a);
                }
                if !unplayed.contains(&GameKey { round: round.number, pair: self.pairs, players }) {
                    add_game(&mut colours, players.map(PlayerId::index));
                }
            }
            let byes = round.byes.iter().filter_map(|player| seeds.get(player));
            byes.for_each(|&seed| field[seed].had_bye = true);
        }
        let winners = defaults
            .flat_map(|it| Some(it.key.players[usize::from(it.loser()? == it.key.players[0])]));
        let winners = FxHashSet::from_iter(winners);
        let points = FxHashMap::from_iter(standings.iter().map(|row| (&*row.engine, row.points)));
        for (known, player) in field.iter_mut().zip(players) {
            known.half_points = points.get(index.name(*player)).map_or(0, |it| (2.0 * it) as u32);
            let is_new = colours[player.index()] == Colours::default() && !self.drawn.is_empty();
            known.needs_game = winners.contains(player) || is_new;
            known.colours = colours[player.index()];
        }
        field
    }
}

impl FormatState for SwissState {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        due_in(&self.drawn, self.pairs)
    }

    fn rounds(&self) -> Vec<DrawnRound> {
        self.drawn.clone()
    }

    fn later_pairings(&self) -> u64 {
        (self.rounds_to_draw * (self.engines / 2)) as u64
    }

    fn next_round(
        &self,
        index: &JournalIndex,
        standings: &dyn Fn() -> Vec<Standing>,
    ) -> Option<Round> {
        if self.rounds_to_draw == 0 || self.engines < 2 {
            return None;
        }
        let (event, number) = (index.event(), self.drawn.len() as u16 + 1);
        let kept = begun_in_round(index, number);
        let mut players = index.seeded(|entrant| entrant.attends(number));
        players.retain(|player| !kept.as_flattened().contains(player));

        let field = self.field(index, &players, standings());
        let (pairings, bye) = draw(&field, self.rounds_to_draw, event.has_odd_games);
        let pairings = pairings.into_iter().map(|two| two.map(|seed| players[seed]));
        Some(named_round(
            index,
            number,
            kept.into_iter().chain(pairings),
            bye.map(|it| players[it]),
        ))
    }

    fn bye_points(&self) -> Vec<(PlayerId, f64)> {
        self.drawn.iter().flat_map(|round| round.bye_points.iter().copied()).collect()
    }

    fn view(&self, index: &JournalIndex) -> FormatView {
        let (mut notes, mut met) = (Vec::new(), FxHashSet::default());
        for round @ DrawnRound { number, byes, .. } in &self.drawn {
            for [a, b] in round.pairings().filter(|&two| !met.insert(sorted(two))) {
                let [a, b] = [a, b].map(|player| index.name(player));
                notes.push(format!("Round {number}: {a} and {b} have a rematch"));
            }
            let line = |player, what| format!("Round {number}: {} {what}", index.name(player));
            notes.extend(byes.iter().map(|&player| line(player, "has a bye")));
            notes.extend(round.absent(index).into_iter().map(|player| line(player, "is absent")));
        }
        FormatView { notes, ..FormatView::default() }
    }
}
