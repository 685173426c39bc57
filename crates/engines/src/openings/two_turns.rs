//! Enumerates the millions of two-turn Amazons openings without storing them.
//!
//! Two openings reach the same position only if one is the other with White's and Black's arrows
//! swapped. Of such a pair, the opening in which White's arrow has the lower square index is kept.
//!
//! Two turns cannot decide a game, so there is no check for decided positions.

use agon_rules::amazons::{Move, Position};
use agon_rules::{Bitboard, Color, Game, Square};

pub(super) struct TwoTurns {
    start: Position,
    /// Each first move, with the index of the first opening that begins with it.
    firsts: Vec<(u64, Move)>,
    len: u64,
}

impl TwoTurns {
    pub(super) fn new(start: Position) -> TwoTurns {
        let (mut firsts, mut len) = (Vec::new(), 0);
        start.for_each_move(|first| {
            firsts.push((len, first));
            len += replies(start, first).map(|(_, _, shots)| u64::from(shots.len())).sum::<u64>();
        });
        TwoTurns { start, firsts, len }
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn get(&self, index: u64) -> Vec<agon_rules::Move> {
        let row = self.firsts.partition_point(|&(before, _)| before <= index) - 1;
        let (before, first) = self.firsts[row];
        let reply = replies(self.start, first)
            .flat_map(|(from, to, shots)| shots.into_iter().map(move |at| Move::new(from, to, at)))
            .nth((index - before) as usize)
            .expect("the replies were counted");
        vec![first.into(), reply.into()]
    }
}

/// Black's replies to `first`, as the amazon's start, its destination, and the possible squares for
/// its arrow. An arrow is left out if the opening with the two arrows swapped is kept instead.
fn replies(start: Position, first: Move) -> impl Iterator<Item = (Square, Square, Bitboard)> {
    let empty = start.after(first).empty();
    let without_arrow = empty | first.arrow();
    let earlier: Bitboard = first
        .to()
        .queen_reach(without_arrow)
        .into_iter()
        .filter(|&at| at < first.arrow())
        .collect();
    start.amazons(Color::Black).into_iter().flat_map(move |from| {
        from.queen_reach(empty).into_iter().map(move |to| {
            let mut shots = to.queen_reach(empty | from);
            if to.queen_reach(without_arrow | from).contains(first.arrow()) {
                for at in shots & earlier {
                    let mut swapped = start.after(Move::new(first.from(), first.to(), at));
                    if swapped.try_play(Move::new(from, to, first.arrow())).is_ok() {
                        shots -= at;
                    }
                }
            }
            (from, to, shots)
        })
    })
}
