use super::bits::Squares;

/// The empty squares, prepared for sliding whole sets over them by doubling steps.
pub(super) struct Lines<B> {
    /// For each line and its two directions, where a slide of 1, 2 and 4 squares may land.
    landings: [[[B; 3]; 2]; 4],
}

impl<B: Squares> Lines<B> {
    const STEPS: [u32; 4] = [1, B::STRIDE - 1, B::STRIDE, B::STRIDE + 1];

    #[inline(always)]
    pub(super) fn new(empty: B) -> Lines<B> {
        let (right, left) = (empty.off_left_edge(), empty.off_right_edge());
        let rooms = [[right, left], [left, right], [empty, empty], [right, left]];
        let mut landings = [[[empty; 3]; 2]; 4];
        for line in 0..4 {
            let ([up, down], step) = (rooms[line], Self::STEPS[line]);
            let (up_2, down_2) = (up & up << step, down & down >> step);
            landings[line] = [
                [up, up_2, up_2 & up_2 << (2 * step)],
                [down, down_2, down_2 & down_2 >> (2 * step)],
            ];
        }
        Lines { landings }
    }

    /// The empty squares that a queen on any square of `from` reaches in one move.
    #[inline(always)]
    pub(super) fn reach(&self, from: B) -> B {
        self.along(0, from) | self.along(1, from) | self.along(2, from) | self.along(3, from)
    }

    /// Each player's squares, with those that are one queen move further.
    #[inline(always)]
    pub(super) fn spread(&self, [own, other]: [B; 2]) -> [B; 2] {
        [own | self.reach(own), other | self.reach(other)]
    }

    #[inline(always)]
    fn along(&self, line: usize, from: B) -> B {
        let ([ups, downs], step) = (&self.landings[line], Self::STEPS[line]);
        let (mut up, mut down) = (from << step & ups[0], from >> step & downs[0]);
        for doubling in 0..3 {
            up = up | up << (step << doubling) & ups[doubling];
            down = down | down >> (step << doubling) & downs[doubling];
        }
        // That comes to 8 squares, and the largest board needs 9.
        if B::STRIDE > 8 {
            up | down | up << step & ups[0] | down >> step & downs[0]
        } else {
            up | down
        }
    }
}
