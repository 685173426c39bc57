//! Bit operations on a Neutron board that is stored in a `u64`, with one byte for each rank.
//!
//! The eighth file is never used, so a step off the side of the board lands on no square.

/// The bit shifts for a step in four of the eight directions. Shifting the other way gives the
/// other four.
const STEPS: [u32; 4] = [1, 7, 8, 9];

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    size: u32,
    pub(super) board: u64,
    pub(super) bottom_row: u64,
    pub(super) top_row: u64,
}

impl Geometry {
    pub(super) fn new(size: u8) -> Geometry {
        let (size, row) = (u32::from(size), (1 << size) - 1);
        let board = (0..size).fold(0, |board, rank| board | row << (8 * rank));
        Geometry { size, board, bottom_row: row, top_row: row << (8 * (size - 1)) }
    }

    /// The squares as the other player sees them.
    #[inline]
    pub(super) fn flip(self, squares: u64) -> u64 {
        squares.swap_bytes() >> (8 * (8 - self.size))
    }

    /// The squares with left and right swapped.
    #[inline]
    pub(super) fn mirror(self, squares: u64) -> u64 {
        squares.reverse_bits().swap_bytes() >> (8 - self.size)
    }

    /// The three straight paths from a square to `row`, which is the top or the bottom row.
    ///
    /// A path that does not reach `row` within `range` steps is returned with every bit set, so
    /// that it never counts as clear.
    pub(super) fn paths(self, from: u64, row: u64, range: usize) -> [u64; 3] {
        [7, 8, 9].map(|step| {
            let next = |&at: &u64| if row == self.top_row { at << step } else { at >> step };
            let steps = std::iter::successors(Some(from), |at| Some(next(at) & self.board));
            let path = steps.skip(1).take(range).fold(0, |path, at| path | at);
            if path & row == 0 { u64::MAX } else { path }
        })
    }
}

/// These squares and all that touch them. The result may have bits outside the board.
#[inline]
pub(super) fn grow(squares: u64) -> u64 {
    let row = squares | squares << 1 | squares >> 1;
    row | row << 8 | row >> 8
}

/// The squares on which a piece on `from` can stop, if it slides over `passable` for at most
/// `RANGE` steps.
#[inline]
pub(super) fn stops<const RANGE: u32>(from: u64, passable: u64) -> u64 {
    let mut stops = 0;
    for step in STEPS {
        let (mut up, mut down) = (from, from);
        for _ in 0..RANGE {
            up |= up << step & passable;
            down |= down >> step & passable;
        }
        stops |= up & !(up >> step) | down & !(down << step);
    }
    stops & !from
}

/// Iterates over the squares of a set, each as a single bit.
#[inline]
pub(super) fn each_square(mut squares: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let first = squares & squares.wrapping_neg();
        squares ^= first;
        (first != 0).then_some(first)
    })
}
