//! Draws a Swiss round, as the matching of least cost.

use std::convert::Infallible;

use agon_rating::standings;
use agon_record::{Format, Round, Tally};
use rustc_hash::{FxHashMap, FxHashSet};
use rustworkx_core::{max_weight_matching::max_weight_matching, petgraph::graph::UnGraph};

/// Engines further apart in the ranking than this are never paired. It keeps a field of thousands
/// from costing its square, and is wide enough to leave any smaller one wholly free.
const REACH: usize = 512;

/// The costs, each larger than any sum of those after it.
const SECOND_BYE: i128 = 1 << 100;
const REMATCH: i128 = 1 << 80;
const POINTS_APART: i128 = 1 << 16;

/// One engine, as the draw sees it.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// Twice its points.
    pub half_points: u32,
    /// The indexes of the engines that it has met.
    pub met: FxHashSet<usize>,
    /// Whether it has sat out a round.
    pub had_bye: bool,
}

/// The next round of the event, if it is a Swiss that has one to come.
pub fn next_round(tally: &Tally) -> Option<Round> {
    let (event, drawn) = (tally.ledger.event(), tally.ledger.rounds());
    let Format::Swiss { rounds } = event.format else { return None };
    if drawn.len() >= rounds.into() {
        return None;
    }
    let names: Vec<&str> = event.field().map(|entrant| entrant.name.as_str()).collect();
    let index: FxHashMap<&str, usize> = names.iter().copied().zip(0..).collect();
    let mut field = vec![Standing::default(); names.len()];
    let (results, rules) = tally.for_standings();
    for row in standings(&results, &rules) {
        field[index[row.engine.as_str()]].half_points = (2.0 * row.points) as u32;
    }
    for round in drawn {
        for pairing in &round.pairings {
            if let [Some(&a), Some(&b)] = pairing.each_ref().map(|name| index.get(name.as_str())) {
                field[a].met.insert(b);
                field[b].met.insert(a);
            }
        }
        round.byes(event).for_each(|name| field[index[name]].had_bye = true);
    }
    let (pairings, bye) = draw(&field);
    let name = |engine: usize| names[engine].to_owned();
    let pairings = pairings.into_iter().map(|two| two.map(name)).collect();
    Some(Round { round: drawn.len() as u16 + 1, pairings, bye: bye.map(name) })
}

/// Pairs `field`, which is in the order of its seeds: the pairings from the top down, and the bye.
///
/// First no second bye, then as few rematches as can be, then the least sum of squared differences
/// in points, and last the upper half of each score group against its lower half.
pub fn draw(field: &[Standing]) -> (Vec<[usize; 2]>, Option<usize>) {
    let mut ranking: Vec<usize> = (0..field.len()).collect();
    ranking.sort_by_key(|&engine| std::cmp::Reverse(field[engine].half_points));
    let points = |place: usize| i128::from(field[ranking[place]].half_points);
    let groups = ranking.chunk_by(|&a, &b| field[a].half_points == field[b].half_points);
    let is_upper: Vec<bool> =
        groups.flat_map(|group| (0..group.len()).map(|at| at < group.len() / 2)).collect();

    let mut edges = Vec::new();
    let mut allow =
        |a: usize, b: usize, cost: i128| edges.push((a as u32, b as u32, 2 * SECOND_BYE - cost));
    let bye = field.len();
    for (a, &engine) in ranking.iter().enumerate() {
        for b in a + 1..field.len().min(a + REACH) {
            let is_rematch = field[engine].met.contains(&ranking[b]);
            let apart = (points(a) - points(b)).pow(2);
            let cost = REMATCH * i128::from(is_rematch) + POINTS_APART * apart;
            allow(a, b, cost + i128::from(is_upper[a] == is_upper[b]));
        }
        if field.len() % 2 == 1 {
            // The bye is an opponent who is just below the last engine.
            let apart = (points(a) - points(bye - 1) + 1).pow(2);
            let cost = SECOND_BYE * i128::from(field[engine].had_bye) + POINTS_APART * apart;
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
