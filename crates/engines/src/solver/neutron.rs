//! The game tree of Neutron, for the prover.
//!
//! Most turns let the opponent win at once by sliding the neutron to a home row. A turn is *safe*
//! if it leaves the opponent no such slide. Only safe turns are generated.

use agon_rules::{Bitboard, Color, Game, Position, neutron::Variant};

use super::{
    goal::Goal,
    neutron_geometry::{Geometry, each_square, grow, stops},
    prover::GameTree,
};
use crate::budget::{Budget, OutOfBudget};

/// For goals of up to this many turns, a search is faster than a lookup in the table.
const SHALLOW_TURNS: u8 = 3;

/// A position, as the soldiers of the side to move and those of the opponent. The mover's home is
/// the bottom row. The neutron is the one square that is in both sets.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node {
    own: u64,
    other: u64,
}

/// This bit is set in `own` on the game's first turn. It is outside every board.
const FIRST_TURN: u64 = 1 << 63;

/// The rules of one variant, on a board on which a slide has at most `RANGE` steps.
pub(super) struct NeutronTree<const RANGE: u32> {
    variant: Variant,
    geometry: Geometry,
    /// The rows between the two home rows.
    middle: u64,
    /// For each square, the paths along which the neutron wins from there for the side to move.
    winning_paths: [[u64; 3]; 64],
    /// For each square, the paths along which the neutron wins from there for the opponent.
    losing_paths: [[u64; 3]; 64],
}

impl<const RANGE: u32> NeutronTree<RANGE> {
    pub(super) fn new(variant: Variant) -> Self {
        let geometry = Geometry::new(RANGE as u8 + 1);
        let Geometry { board, bottom_row, top_row, .. } = geometry;
        let range = if variant == Variant::Bobail { 1 } else { RANGE as usize };
        let rows = if variant == Variant::Coneutron {
            [top_row, bottom_row]
        } else {
            [bottom_row, top_row]
        };
        let [winning_paths, losing_paths] =
            rows.map(|row| std::array::from_fn(|from| geometry.paths(1 << from, row, range)));
        NeutronTree {
            variant,
            geometry,
            middle: board ^ bottom_row ^ top_row,
            winning_paths,
            losing_paths,
        }
    }

    #[inline]
    fn empty(&self, node: Node) -> u64 {
        self.geometry.board & !(node.own | node.other)
    }

    /// The squares that no soldier holds.
    #[inline]
    fn free(&self, node: Node) -> u64 {
        self.empty(node) | node.own & node.other
    }

    /// The squares on which the neutron can stop in this turn. On the first turn it stays where it
    /// is.
    #[inline]
    fn neutron_stops(&self, node: Node) -> u64 {
        let neutron = node.own & node.other;
        match self.variant {
            _ if node.own & FIRST_TURN != 0 => neutron,
            Variant::Bobail => grow(neutron) & self.empty(node),
            _ => stops::<RANGE>(neutron, self.empty(node)),
        }
    }

    #[inline]
    fn soldier_stops(&self, from: u64, empty: u64) -> u64 {
        let passable = match self.variant {
            Variant::DoubleRestricted if from & self.geometry.bottom_row == 0 => self.middle,
            Variant::Restricted | Variant::DoubleRestricted => !self.geometry.top_row,
            _ => u64::MAX,
        };
        stops::<RANGE>(from, empty & passable)
    }

    #[inline]
    fn soldiers(&self, node: Node) -> u64 {
        node.own & !node.other & !FIRST_TURN
    }

    #[inline]
    fn can_slide_home(&self, node: Node) -> bool {
        let paths = &self.winning_paths[bit_index(node.own & node.other)];
        node.own & FIRST_TURN == 0 && clear_paths(paths, self.empty(node)).1 > 0
    }

    /// Whether the side to move has a turn that does not end the game on a home row.
    fn has_whole_turn(&self, node: Node) -> bool {
        each_square(self.neutron_stops(node) & self.middle).any(|stop| {
            each_square(self.soldiers(node))
                .any(|from| self.soldier_stops(from, self.free(node) ^ stop) != 0)
        })
    }

    /// Whether at least one safe turn takes the neutron to one of `stops` and leads to a node that
    /// passes `test`.
    #[inline]
    fn any_safe_child(&self, node: Node, stops: u64, mut test: impl FnMut(Node) -> bool) -> bool {
        let (soldiers, flip) = (self.soldiers(node), |squares| self.geometry.flip(squares));
        each_square(stops & self.middle).any(|stop| {
            let (empty, paths) = (self.free(node) ^ stop, &self.losing_paths[bit_index(stop)]);
            // The paths share no square, so one soldier cannot block two of them. If two are clear,
            // no turn with this stop is safe.
            clear_paths(paths, empty).1 < 2
                && each_square(soldiers).any(|from| {
                    let targets = match clear_paths(paths, empty | from) {
                        (_, 0) => u64::MAX,
                        (path, 1) => path,
                        _ => return false,
                    };
                    each_square(self.soldier_stops(from, empty) & targets).any(|to| {
                        let own = flip(node.other & !node.own | stop);
                        test(Node { own, other: flip(soldiers ^ from | to | stop) })
                    })
                })
        })
    }

    /// The squares on which the neutron might trap the opponent. A player is trapped if it has no
    /// legal turn, or only a slide that loses.
    ///
    /// After the neutron's slide, the mover's soldier can block only one more square. So a square
    /// is ruled out if it has two free neighbours that the opponent could safely slide towards, and
    /// the opponent's soldiers have room to move.
    fn trapping_stops(&self, node: Node) -> u64 {
        let (stops, free) = (self.neutron_stops(node), self.free(node));
        let beside_soldiers = grow(node.other & !node.own) & free & self.middle;
        if each_square(beside_soldiers).nth(2).is_none() {
            return stops;
        }
        let (sides, mut once, mut twice) = ([free << 1, free >> 1], 0, 0);
        let back = [7, 8, 9].map(|step| match self.variant {
            Variant::Coneutron => free << step,
            _ => free >> step,
        });
        for has_room in sides.into_iter().chain(back) {
            twice |= once & has_room;
            once |= has_room;
        }
        stops & !twice
    }

    /// Decides a shallow goal by a direct search. `can_slide_home` must be false for `node`.
    fn reaches(&self, node: Node, goal: Goal, nodes: &mut u64) -> bool {
        *nodes += 1;
        let stops = match goal {
            Goal::Win(0) => return false,
            Goal::Survive(0) if self.neutron_stops(node) & !self.middle != 0 => return true,
            Goal::Survive(0 | 1) => return self.has_whole_turn(node),
            Goal::Win(1 | 2) => self.trapping_stops(node),
            _ => self.neutron_stops(node),
        };
        stops != 0
            && self.any_safe_child(node, stops, |child| !self.reaches(child, goal.reply(), nodes))
    }
}

#[inline]
fn bit_index(square: u64) -> usize {
    square.trailing_zeros() as usize % 64
}

/// The squares of the paths that are wholly `empty`, and how many such paths there are.
#[inline]
fn clear_paths(paths: &[u64; 3], empty: u64) -> (u64, u32) {
    paths.iter().fold((0, 0), |(squares, count), &path| {
        if path & !empty == 0 { (squares | path, count + 1) } else { (squares, count) }
    })
}

impl<const RANGE: u32> GameTree for NeutronTree<RANGE> {
    type Node = Node;

    fn node(&self, position: &Position) -> Node {
        let Position::Neutron(position) = position else { unreachable!("a prover has one game") };
        let mover = position.side_to_move();
        let bits = |squares: Bitboard| {
            let bits =
                squares.into_iter().fold(0, |bits, at| bits | 1 << (8 * at.rank() + at.file()));
            if mover == Color::White { bits } else { self.geometry.flip(bits) }
        };
        let [own, other] =
            [mover, !mover].map(|color| bits(position.soldiers(color) | position.neutron()));
        Node { own: if position.is_first_turn() { own | FIRST_TURN } else { own }, other }
    }

    #[inline]
    fn quick_answer(
        &mut self,
        node: &mut Node,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<bool>, OutOfBudget> {
        let mut nodes = 1;
        let answer = if self.can_slide_home(*node) {
            Some(goal != Goal::Win(0))
        } else {
            (goal.turns() <= SHALLOW_TURNS).then(|| self.reaches(*node, goal, &mut nodes))
        };
        if answer.is_none() && node.own & FIRST_TURN == 0 {
            let [own, other] = [node.own, node.other].map(|squares| self.geometry.mirror(squares));
            *node = Node { own, other }.min(*node);
        }
        budget.spend(nodes).map(|()| answer)
    }

    #[inline]
    fn for_each_child(&self, node: &Node, mut visit: impl FnMut(Node)) {
        self.any_safe_child(*node, self.neutron_stops(*node), |child| {
            visit(child);
            false
        });
    }

    /// Estimates how many safe turns the mover has. A stop of the neutron that gives the opponent
    /// one clear path to a win counts for less, because only the soldier moves that block that path
    /// are safe.
    #[inline]
    fn heuristic(&self, node: &Node) -> i32 {
        if self.can_slide_home(*node) {
            return i32::MAX - 1;
        }
        let turns =
            |stop| match clear_paths(&self.losing_paths[bit_index(stop)], self.free(*node)).1 {
                0 => 4,
                1 => 1,
                _ => 0,
            };
        each_square(self.neutron_stops(*node) & self.middle).map(turns).sum()
    }
}
