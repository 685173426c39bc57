//! Divides Neutron positions into buckets by a hash, and searches one bucket for an opening.
//!
//! Openings from different buckets cannot have the same position. So each can be found without
//! knowing the others. Stored events depend on the hash and on the order of the search.

use agon_model::rng::{Rng, mix};
use agon_rules::{Color, Game, GameName, Move, Position, Square, neutron};

use super::filter::is_undecided;
use crate::random::random_move;

/// After this many random lines, a search takes a position from any bucket. Without that, it would
/// never end if its bucket had no suitable position. A search in `neutron` takes about 250.
const MAX_LINES: u64 = 20_000;

/// The index of the neutron's keys, which follow those of the two colours.
const NEUTRON: usize = 2;

pub(super) struct Buckets {
    start: Position,
    /// The number of buckets, which is a power of two.
    count: u64,
    /// A random key for each kind of piece on each square. Its high half is the low half of the key
    /// of the mirrored square, so that one sum hashes a position and its mirror image.
    keys: [[u64; 128]; 3],
}

impl Buckets {
    pub(super) fn new(game: GameName, count: u64) -> Buckets {
        let mut keys = [[0; 128]; 3];
        let size = game.size();
        for (piece, keys) in (0..).zip(&mut keys) {
            // A key has 28 bits, so that the sum of 15 does not carry into the high half.
            let key = |file: u8, rank: u8| mix(piece, u64::from(8 * rank + file)) >> 36;
            let squares = (0..size * size).filter_map(|at| Square::new(at % size, at / size));
            for at in squares {
                keys[at.index()] =
                    key(size - 1 - at.file(), at.rank()) << 32 | key(at.file(), at.rank());
            }
        }
        Buckets { start: game.start(), count, keys }
    }

    /// The sum of the keys of all the pieces.
    fn hash(&self, position: &neutron::Position) -> u64 {
        let soldiers = Color::ALL.into_iter().flat_map(|color| {
            position
                .soldiers(color)
                .into_iter()
                .map(move |at| self.keys[color as usize][at.index()])
        });
        soldiers.sum::<u64>() + self.keys[NEUTRON][position.neutron().index()]
    }

    /// Visits the whole turns from `parent` that lead to a position in `bucket`, or all of them if
    /// it is `None`.
    fn for_each_turn_into(
        &self,
        bucket: Option<u64>,
        parent: &neutron::Position,
        mut visit: impl FnMut(neutron::Move),
    ) {
        let before = self.hash(parent);
        let (neutron, soldier) = (&self.keys[NEUTRON], &self.keys[parent.side_to_move() as usize]);
        parent.for_each_move(|mv| {
            let &[neutron_from, neutron_to, from, to] = mv.squares() else { return };
            let hash = before + neutron[neutron_to.index()] + soldier[to.index()]
                - neutron[neutron_from.index()]
                - soldier[from.index()];
            // A position and its mirror image have the same two halves, in opposite order.
            let canonical = hash.min(hash.rotate_left(32));
            if bucket.is_none_or(|bucket| canonical & (self.count - 1) == bucket) {
                visit(mv);
            }
        });
    }

    /// Finds an opening of `turns` turns whose position is in `bucket` and is accepted.
    ///
    /// Few positions are in the bucket. So it plays random lines that are two turns short, and
    /// tries every way to finish them, which is much faster than a random line for each position.
    pub(super) fn find(
        &self,
        bucket: u64,
        turns: u32,
        seed: u64,
        mut accept: impl FnMut(&Position) -> bool,
    ) -> Vec<Move> {
        let mut rng = Rng::new(seed);
        let (mut line, mut endings, mut lines) = (Vec::new(), Vec::new(), 0);
        loop {
            let Some(root) = self.random_line(turns - 2, &mut rng, &mut line) else { continue };
            lines += 1;
            let bucket = (lines <= MAX_LINES).then_some(bucket);
            self.for_each_turn_into(None, &root, |first| {
                let parent = root.after(first);
                self.for_each_turn_into(bucket, &parent, |second| endings.push([first, second]));
            });
            let is_accepted = |&[first, second]: &[neutron::Move; 2]| {
                let position = Position::Neutron(root.after(first).after(second));
                is_undecided(&position) && accept(&position)
            };
            if let Some(ending) = endings.drain(..).find(is_accepted) {
                line.extend(ending.map(Move::from));
                return line;
            }
        }
    }

    /// Fills `line` with random moves, and returns its position unless the game has ended.
    fn random_line(
        &self,
        turns: u32,
        rng: &mut Rng,
        line: &mut Vec<Move>,
    ) -> Option<neutron::Position> {
        line.clear();
        let mut position = self.start;
        for _ in 0..turns {
            let mv = random_move(&position, rng)?;
            line.push(mv);
            position.play_unchecked(mv);
        }
        match position {
            Position::Neutron(position) if position.ending().is_none() => Some(position),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;

    #[test]
    fn a_position_and_its_mirror_image_are_in_one_bucket_only() {
        for game in [GameName::NEUTRON, GameName::NEUTRON_7] {
            let (buckets, mut first_seen) = (Buckets::new(game, 4), FxHashMap::default());
            let mut mirror_images = 0;
            for bucket in 0..4 {
                let mut offered = 0;
                buckets.find(bucket, 3, bucket, |position| {
                    let first =
                        first_seen.entry(position.canonical()).or_insert((bucket, *position));
                    assert_eq!(first.0, bucket, "{position}");
                    mirror_images += usize::from(first.1 != *position);
                    offered += 1;
                    offered == 20_000
                });
            }
            assert!(mirror_images > 100);
        }
    }

    #[test]
    fn a_search_of_an_empty_bucket_ends() {
        let line = Buckets::new(GameName::NEUTRON, 4).find(4, 3, 1, |_| true);
        let position = line.iter().fold(GameName::NEUTRON.start(), |at, &mv| at.after(mv));
        assert!(line.len() == 3 && is_undecided(&position));
    }
}
