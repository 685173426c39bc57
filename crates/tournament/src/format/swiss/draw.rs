//! Draws one round of a Swiss. Each possible pairing gets a cost, and the draw is the set of
//! pairings with the least total cost.

use std::{cmp::Reverse, ops::Range};

use rustc_hash::FxHashSet;

use super::{
    colour_look_ahead::ColourSearch,
    look_ahead::{MOST_PLACES, Pairings, with_fewest_rematches},
};
use crate::format::{
    colours::{Colours, in_colours},
    matching::cheapest_matching,
};

/// Two engines can be paired only if they are fewer than this many places apart in the ranking.
/// Without a limit, the number of possible pairings would grow with the square of the field's size.
const PAIRING_WINDOW: usize = 512;

/// The costs that a draw minimises. Each is so much larger than the next that no sum of smaller
/// costs can outweigh it.
const SECOND_BYE_COST: i128 = 1 << 118;
const REMATCH_COST: i128 = 1 << 104;
const COLOUR_BREACH_COST: i128 = 1 << 90;
const UNWANTED_BYE_COST: i128 = 1 << 88;
const POINTS_GAP_COST: i128 = 1 << 46;
const COLOUR_IMBALANCE_COST: i128 = 1 << 30;

/// What the draw needs to know about one engine.
#[derive(Clone, Debug, Default)]
pub struct SwissPlayer {
    /// The engine's points, doubled to make a whole number.
    pub half_points: u32,
    /// The engines that it has met, as indexes into the field.
    pub met: FxHashSet<usize>,
    /// Whether it has sat out a round.
    pub had_bye: bool,
    /// Whether it has won a game by default, or has come late and has yet to play.
    pub needs_game: bool,
    /// The colours that it has had.
    pub colours: Colours,
}

/// Draws the first of `rounds_left` rounds for `field`, which is in seed order. Returns the
/// pairings, the highest ranked first, and the engine that gets the bye. Engines are given as
/// indexes into `field`. If the draw `has_colours`, White comes first in each pairing.
///
/// The aims, the most important first:
/// 1. No engine has a second bye.
/// 2. There are as few rematches as possible. In a field of up to 16, this covers all the rounds
///    that are left.
/// 3. Nobody has one colour three times running, or three more of it than of the other. In a field
///    of up to 16, this covers those rounds too.
/// 4. The bye does not go to a player who has won by default, or has only just come.
/// 5. The sum of the squared differences in points is least.
/// 6. Each player gets the colour that is due.
/// 7. Among engines with equal points, the upper half meets the lower half.
pub fn draw(
    field: &[SwissPlayer],
    rounds_left: usize,
    has_colours: bool,
) -> (Vec<[usize; 2]>, Option<usize>) {
    let ranking = Ranking::of(field, has_colours);
    let mut pairings = ranking.with_balanced_colours(rounds_left).unwrap_or_else(|| {
        let mut pairings = ranking.with_fewest_rematches(rounds_left);
        pairings.sort_unstable();
        let boards = pairings.into_iter().enumerate();
        let orient = |(board, two)| in_colours(two, board, |place| ranking.colours(place));
        boards.map(|it| if has_colours { orient(it) } else { it.1 }).collect()
    });
    let engine = |place: usize| ranking.engines[place];
    let bye = pairings.extract_if(.., |two| two.contains(&field.len())).next();
    (pairings.into_iter().map(|two| two.map(engine)).collect(), bye.map(|[a, b]| engine(a.min(b))))
}

/// The field in order of points. In an odd field, the place after the last engine is the bye.
struct Ranking<'a> {
    field: &'a [SwissPlayer],
    /// The engine in each place.
    engines: Vec<usize>,
    /// For each place, the range of the places that have its points.
    groups: Vec<Range<usize>>,
    has_colours: bool,
}

impl<'a> Ranking<'a> {
    fn of(field: &'a [SwissPlayer], has_colours: bool) -> Self {
        let mut engines: Vec<usize> = (0..field.len()).collect();
        engines.sort_by_key(|&engine| Reverse(field[engine].half_points));
        let mut groups = Vec::new();
        for group in engines.chunk_by(|&a, &b| field[a].half_points == field[b].half_points) {
            let places = groups.len()..groups.len() + group.len();
            groups.resize(places.end, places);
        }
        Self { field, engines, groups, has_colours }
    }

    fn places(&self) -> usize {
        self.field.len().next_multiple_of(2)
    }

    fn colours(&self, place: usize) -> Colours {
        self.engines.get(place).map_or_else(Colours::default, |&it| self.field[it].colours)
    }

    /// In a small field, the cheapest round after which the rest need no rematch and no breach of
    /// the rules of colours, if there is one.
    fn with_balanced_colours(&self, rounds: usize) -> Option<Pairings> {
        if !self.has_colours || self.places() > MOST_PLACES {
            return None;
        }
        let colours = Vec::from_iter((0..self.field.len()).map(|place| self.colours(place)));
        let search = ColourSearch::new(&colours, rounds, &|a, b| self.is_repeat(a, b))?;
        search.cheapest_round(&|a, b| self.cost(a, b))
    }

    fn with_fewest_rematches(&self, rounds: usize) -> Pairings {
        let cheapest = self.cheapest_pairings();
        if self.places() > MOST_PLACES {
            return cheapest;
        }
        let cost = |pairings: &Pairings| pairings.iter().map(|&[a, b]| self.cost(a, b)).sum();
        let is_repeat = |a, b| self.is_repeat(a, b);
        with_fewest_rematches(cheapest, self.field.len(), rounds, &cost, &is_repeat)
    }

    /// Whether pairing the place `a` with the lower place `b` is a rematch or a second bye.
    fn is_repeat(&self, a: usize, b: usize) -> bool {
        let player = &self.field[self.engines[a]];
        self.engines.get(b).map_or(player.had_bye, |opponent| player.met.contains(opponent))
    }

    /// The cost of pairing the place `a` with the lower place `b`.
    fn cost(&self, a: usize, b: usize) -> i128 {
        let points = |place: usize| i128::from(self.field[self.engines[place]].half_points);
        let is_repeat = i128::from(self.is_repeat(a, b));
        if b == self.field.len() {
            // The bye is treated as an opponent with half a point less than the last engine.
            let apart = (points(a) - points(b - 1) + 1).pow(2);
            return SECOND_BYE_COST * is_repeat
                + UNWANTED_BYE_COST * i128::from(self.field[self.engines[a]].needs_game)
                + POINTS_GAP_COST * apart
                + (b - a) as i128 * if self.has_colours { 4 * COLOUR_IMBALANCE_COST } else { 1 };
        }
        let apart = (points(a) - points(b)).pow(2);
        REMATCH_COST * is_repeat + POINTS_GAP_COST * apart + self.cost_within_group(a, b)
    }

    /// The costs of colours and of seeding.
    fn cost_within_group(&self, a: usize, b: usize) -> i128 {
        let [upper, lower] = [a, b].map(|place| &self.groups[place]);
        if !self.has_colours {
            let is_upper = |at: usize, group: &Range<usize>| at - group.start < group.len() / 2;
            return i128::from(is_upper(a, upper) == is_upper(b, lower));
        }
        let colours = self.colours(a).least_cost(self.colours(b));
        // The first of a group's upper half meets the first of its lower half, and so on. Between
        // two groups, the last of one meets the first of the other.
        let distance = if upper == lower { upper.len() / 2 } else { 1 };
        COLOUR_BREACH_COST * i128::from(colours.breaches)
            + COLOUR_IMBALANCE_COST * i128::from(colours.imbalance)
            + (b - a).abs_diff(distance).pow(2) as i128
    }

    fn cheapest_pairings(&self) -> Pairings {
        let engines = self.field.len();
        cheapest_matching((0..engines).flat_map(|a| {
            let bye = (engines % 2 == 1).then_some(engines);
            let opponents = (a + 1..engines.min(a + PAIRING_WINDOW)).chain(bye);
            opponents.map(move |b| ([a, b], self.cost(a, b)))
        }))
    }
}
