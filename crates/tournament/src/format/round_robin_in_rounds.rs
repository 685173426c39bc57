//! The round robin in which people play. It goes round by round, by Berger's tables.
//!
//! Its rounds are stored, so that those which were played stand when the field changes. A game that
//! an absence or a late arrival has left out is made up in a further round.

use agon_model::{Event, Problem, Round};
use agon_rating::Standing;
use rustc_hash::FxHashSet;

use super::{
    colours::{Colours, add_game, in_colours},
    drawn_round::{DrawnRound, begun_in_round, begun_meetings, due_in, named_round},
    interface::{FormatRules, FormatState, Properties, Unsuitable},
    matching::cheapest_matching,
    round_robin::RoundRobin,
    view::FormatView,
};
use crate::{
    game_key::{GameKey, PlayerId, sorted},
    game_summary::GameSummary,
    journal_index::JournalIndex,
    schedule::berger_round,
};

const MOST_PLAYERS: usize = 250;

pub struct RoundRobinInRounds;

impl FormatRules for RoundRobinInRounds {
    fn properties(&self) -> Properties {
        Properties { has_rounds: true, can_draw_ahead: true, ..Properties::named("round-robin") }
    }

    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable> {
        if event.engines.len() > MOST_PLAYERS {
            let cause = format!("a round robin with people has at most {MOST_PLAYERS} players");
            let problem = Problem::new(cause, "set format = \"swiss\"");
            return Err(Unsuitable { key: "format", problem });
        }
        RoundRobin.count_pairings(event)
    }

    /// Absences and late arrivals add rounds, so this is only a bound.
    fn last_round(&self, _: &Event) -> u16 {
        4 * MOST_PLAYERS as u16
    }

    fn state(&self, index: &JournalIndex, _: &[&GameSummary]) -> Box<dyn FormatState> {
        let (mut drawn, begun) = (DrawnRound::stored(index), begun_meetings(index));
        // If an absence is taken back, two rounds may have one meeting. The one with a game holds,
        // or else the first.
        let mut met = FxHashSet::from_iter(begun.iter().map(|&(_, players)| players));
        for DrawnRound { number, boards, .. } in &mut drawn {
            boards.retain(|&(_, two)| {
                begun.contains(&(*number, sorted(two))) || met.insert(sorted(two))
            });
        }
        // Whoever has met a person who then left had a chance of points, so the others get them.
        let (entrants, field) = (index.entrants(), index.field());
        let has_played = |player: &&PlayerId| begun.iter().any(|(_, two)| two.contains(player));
        let left = field.iter().filter(|it| entrants[it].has_left()).filter(has_played);
        let staying = || field.iter().filter(|it| !entrants[it].has_left());
        let unplayed = left.flat_map(|&left| staying().map(move |&player| [player, left]));
        let unplayed = unplayed.filter(|&two| !met.contains(&sorted(two))).collect();
        let event = index.event();
        Box::new(Rounds { drawn, met, unplayed, pairs: event.pairs, games: event.meeting_games() })
    }
}

struct Rounds {
    drawn: Vec<DrawnRound>,
    /// The players of each meeting in those rounds.
    met: FxHashSet<[PlayerId; 2]>,
    /// Each player with an opponent who left before they met.
    unplayed: Vec<[PlayerId; 2]>,
    pairs: u32,
    games: u64,
}

/// The player who has each number of Berger's table, if the field fits one table. The first round
/// fixes the numbers, and a late arrival takes that of the bye.
fn table_numbers(index: &JournalIndex, seeded: &[PlayerId]) -> Option<Vec<Option<PlayerId>>> {
    let Some(Round { pairings, bye, .. }) = index.rounds().first() else {
        return Some(seeded.iter().copied().map(Some).collect());
    };
    let whites = bye.iter().chain(pairings.iter().map(|[white, _]| white));
    let names = whites.chain(pairings.iter().rev().map(|[_, black]| black));
    let mut numbers = Vec::from_iter(names.map(|name| index.player(name)));
    let places = numbers.len().next_multiple_of(2);
    let late = seeded.iter().copied().map(Some).filter(|player| !numbers.contains(player));
    numbers.extend(Vec::from_iter(late));
    (numbers.len() <= places).then_some(numbers)
}

impl Rounds {
    /// As many of the `unmet` as can meet at once. Those with the most games left go first, and the
    /// colours are balanced as in a Swiss.
    fn further_round(&self, index: &JournalIndex, unmet: &[[PlayerId; 2]]) -> Vec<[PlayerId; 2]> {
        let mut colours = vec![Colours::default(); index.player_count()];
        for players in self.drawn.iter().flat_map(DrawnRound::pairings) {
            add_game(&mut colours, players.map(PlayerId::index));
        }
        let mut games_left = vec![0; index.player_count()];
        unmet.as_flattened().iter().for_each(|player| games_left[player.index()] += 1);
        let cost = |two: &[PlayerId; 2]| {
            let [a, b] = two.map(PlayerId::index);
            let colours = colours[a].least_cost(colours[b]);
            let urgency = 2 * MOST_PLAYERS as i128 - games_left[a] - games_left[b];
            (
                [a, b],
                urgency << 32 | i128::from(colours.breaches) << 16 | i128::from(colours.imbalance),
            )
        };
        let boards = cheapest_matching(unmet.iter().map(cost)).into_iter().enumerate();
        let boards = boards.map(|(board, two)| in_colours(two, board, |player| colours[player]));
        boards.map(|two| two.map(|at| PlayerId(at as u16))).collect()
    }
}

impl FormatState for Rounds {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        due_in(&self.drawn, self.pairs)
    }

    fn rounds(&self) -> Vec<DrawnRound> {
        self.drawn.clone()
    }

    fn next_round(&self, index: &JournalIndex, _: &dyn Fn() -> Vec<Standing>) -> Option<Round> {
        let (number, entrants) = (self.drawn.len() as u16 + 1, index.entrants());
        let staying = index.seeded(|entrant| !entrant.has_left());
        let all = staying.iter().enumerate();
        let all = all.flat_map(|(at, &a)| staying[at + 1..].iter().map(move |&b| [a, b]));
        let mut unmet = Vec::from_iter(all.filter(|&two| !self.met.contains(&sorted(two))));
        let mut pairings = begun_in_round(index, number);
        if unmet.is_empty() && pairings.is_empty() {
            return None;
        }

        let has_round = |numbers: &Vec<_>| usize::from(number) < numbers.len().next_multiple_of(2);
        if let Some(numbers) = table_numbers(index, &staying).filter(has_round) {
            let boards = berger_round(numbers.len(), usize::from(number) - 1);
            let boards = Vec::from_iter(boards.map(|two| two.map(|at| *numbers.get(at)?)));
            let table = Vec::from_iter(boards.iter().filter_map(|&[a, b]| Some([a?, b?])));
            let is_new =
                |two: &[PlayerId; 2]| pairings.contains(two) || !self.met.contains(&sorted(*two));
            if pairings.iter().all(|two| table.contains(two)) && table.iter().all(is_new) {
                let bye = boards.iter().find_map(|&[a, b]| a.xor(b));
                return Some(named_round(index, number, table.into_iter(), bye));
            }
        }
        let is_free =
            |it: &PlayerId| entrants[it].attends(number) && !pairings.as_flattened().contains(it);
        unmet.retain(|two| two.iter().all(is_free));
        pairings.extend(self.further_round(index, &unmet));
        Some(named_round(index, number, pairings.into_iter(), None))
    }

    /// A round without an opponent is worth nothing, since everyone has as many games in the end.
    fn bye_points(&self) -> Vec<(PlayerId, f64)> {
        self.unplayed.iter().map(|&[player, _]| (player, self.games as f64)).collect()
    }

    fn view(&self, index: &JournalIndex) -> FormatView {
        let note = |group: &[[PlayerId; 2]]| {
            let names = Vec::from_iter(group.iter().map(|&[player, _]| index.name(player)));
            let left = index.name(group[0][1]);
            format!("{left} has withdrawn, so these win without a game: {}", names.join(", "))
        };
        let notes = self.unplayed.chunk_by(|a, b| a[1] == b[1]).map(note).collect();
        FormatView { notes, ..FormatView::default() }
    }
}
