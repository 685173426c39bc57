//! The Swiss system: in each round, engines with similar points meet.
//!
//! A round is drawn once the round before it is complete. Each possible pairing gets a cost, and
//! the draw is the set of pairings with the least total cost.

use std::convert::Infallible;

use agon_model::{Event, Problem, Round};
use agon_rating::{Standing, Tiebreak};
use rustc_hash::{FxHashMap, FxHashSet};
use rustworkx_core::{max_weight_matching::max_weight_matching, petgraph::graph::UnGraph};

use super::{
    interface::{FormatRules, FormatState, Properties, Unsuitable},
    view::FormatView,
};
use crate::{
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
    journal_index::JournalIndex,
    schedule::pairs_of,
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
        Properties { extra_tiebreak: Some(Tiebreak::Buchholz), ..Properties::named("swiss") }
    }

    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable> {
        let (engines, rounds) = (event.engines.len(), self.rounds);
        if engines % 2 == 1 && usize::from(rounds) > engines {
            let problem = Problem::new(
                format!("with {engines} engines, {rounds} rounds would give one a second bye"),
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
        let field = FxHashSet::from_iter(index.field());
        let playing = |name: &String| index.player(name).filter(|player| field.contains(player));
        let drawn = |round: &Round| {
            let mut drawn = DrawnRound { number: round.round, ..DrawnRound::default() };
            for pairing in &round.pairings {
                match pairing.each_ref().map(playing) {
                    [Some(first), Some(second)] => drawn.pairings.push([first, second]),
                    [first, second] => drawn.byes.extend(first.or(second)),
                }
            }
            drawn.byes.extend(round.bye.as_ref().and_then(playing));
            drawn
        };
        Box::new(SwissState {
            drawn: index.rounds().iter().map(drawn).collect(),
            rounds_to_draw: usize::from(self.rounds).saturating_sub(index.rounds().len()),
            engines: field.len(),
            pairs: index.event().pairs,
        })
    }
}

struct SwissState {
    drawn: Vec<DrawnRound>,
    rounds_to_draw: usize,
    engines: usize,
    pairs: u32,
}

/// A stored round, without the engines that have withdrawn since.
#[derive(Clone, Default)]
struct DrawnRound {
    number: u16,
    pairings: Vec<[PlayerId; 2]>,
    /// The engine that sits out, and each engine whose opponent has withdrawn.
    byes: Vec<PlayerId>,
}

impl FormatState for SwissState {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        let (rounds, pairs) = (self.drawn.clone().into_iter(), self.pairs);
        Box::new(rounds.flat_map(move |round| pairs_of(round.number, round.pairings, pairs)))
    }

    fn later_pairings(&self) -> u64 {
        (self.rounds_to_draw * (self.engines / 2)) as u64
    }

    fn next_round(
        &self,
        index: &JournalIndex,
        standings: &dyn Fn() -> Vec<Standing>,
    ) -> Option<Round> {
        if self.rounds_to_draw == 0 {
            return None;
        }
        let names = Vec::from_iter(index.event().field().map(|entrant| entrant.name.as_str()));
        let seeds: FxHashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let seed = |player: PlayerId| seeds[index.name(player)];

        let mut field = vec![SwissPlayer::default(); names.len()];
        for row in standings() {
            field[seeds[row.engine.as_str()]].half_points = (2.0 * row.points) as u32;
        }
        for round in &self.drawn {
            for [a, b] in round.pairings.iter().map(|pairing| pairing.map(seed)) {
                field[a].met.insert(b);
                field[b].met.insert(a);
            }
            round.byes.iter().for_each(|&player| field[seed(player)].had_bye = true);
        }

        let (pairings, bye) = draw(&field);
        let name = |seed: usize| names[seed].to_owned();
        let pairings = pairings.into_iter().map(|two| two.map(name)).collect();
        Some(Round { round: self.drawn.len() as u16 + 1, pairings, bye: bye.map(name) })
    }

    /// A bye counts as winning every game of the round.
    fn bye_points(&self) -> Vec<(PlayerId, f64)> {
        let byes = self.drawn.iter().flat_map(|round| &round.byes);
        byes.map(|&player| (player, 2.0 * f64::from(self.pairs))).collect()
    }

    fn view(&self, index: &JournalIndex) -> FormatView {
        let mut notes = Vec::new();
        for DrawnRound { number, byes, .. } in &self.drawn {
            let line = |&player| format!("Round {number}: {} has a bye", index.name(player));
            notes.extend(byes.iter().map(line));
        }
        FormatView { notes, ..FormatView::default() }
    }
}

/// Two engines can be paired only if they are fewer than this many places apart in the ranking.
/// Without a limit, the number of possible pairings would grow with the square of the field's size.
const PAIRING_WINDOW: usize = 512;

/// The costs that a draw minimises. Each is so much larger than the next that no sum of smaller
/// costs can outweigh it.
const SECOND_BYE_COST: i128 = 1 << 100;
const REMATCH_COST: i128 = 1 << 80;
const POINTS_GAP_COST: i128 = 1 << 16;

/// What the draw needs to know about one engine.
#[derive(Clone, Debug, Default)]
pub struct SwissPlayer {
    /// The engine's points, doubled to make a whole number.
    pub half_points: u32,
    /// The engines that it has met, as indexes into the field.
    pub met: FxHashSet<usize>,
    /// Whether it has sat out a round.
    pub had_bye: bool,
}

/// Draws one round for `field`, which is in seed order. Returns the pairings, with the highest
/// ranked first, and the engine that gets the bye. Engines are given as indexes into `field`.
///
/// The aims, the most important first:
/// 1. No engine has a second bye.
/// 2. There are as few rematches as possible.
/// 3. The sum of the squared differences in points is least.
/// 4. Among engines with equal points, the upper half meets the lower half.
pub fn draw(field: &[SwissPlayer]) -> (Vec<[usize; 2]>, Option<usize>) {
    let mut ranking: Vec<usize> = (0..field.len()).collect();
    ranking.sort_by_key(|&engine| std::cmp::Reverse(field[engine].half_points));
    let points = |place: usize| i128::from(field[ranking[place]].half_points);
    let groups = ranking.chunk_by(|&a, &b| field[a].half_points == field[b].half_points);
    let is_upper: Vec<bool> =
        groups.flat_map(|group| (0..group.len()).map(|at| at < group.len() / 2)).collect();

    let mut edges = Vec::new();
    let mut allow = |a: usize, b: usize, cost: i128| {
        edges.push((a as u32, b as u32, 2 * SECOND_BYE_COST - cost))
    };
    let bye = field.len();
    for (a, &engine) in ranking.iter().enumerate() {
        for b in a + 1..field.len().min(a + PAIRING_WINDOW) {
            let is_rematch = field[engine].met.contains(&ranking[b]);
            let apart = (points(a) - points(b)).pow(2);
            let cost = REMATCH_COST * i128::from(is_rematch) + POINTS_GAP_COST * apart;
            allow(a, b, cost + i128::from(is_upper[a] == is_upper[b]));
        }
        if field.len() % 2 == 1 {
            // The bye is treated as an opponent with half a point less than the last engine.
            let apart = (points(a) - points(bye - 1) + 1).pow(2);
            let cost =
                SECOND_BYE_COST * i128::from(field[engine].had_bye) + POINTS_GAP_COST * apart;
            allow(a, bye, cost + (bye - a) as i128);
        }
    }
    let graph = UnGraph::<(), i128>::from_edges(edges);
    let Ok(matching) =
        max_weight_matching(&graph, true, |edge| Ok::<_, Infallible>(*edge.weight()), false);

    let mut places: Vec<[usize; 2]> =
        matching.into_iter().map(|(a, b)| [a.min(b), a.max(b)]).collect();
    places.sort_unstable();
    let sits_out = places.extract_if(.., |[_, b]| *b == bye).next().map(|[a, _]| ranking[a]);
    (places.into_iter().map(|two| two.map(|place| ranking[place])).collect(), sits_out)
}
