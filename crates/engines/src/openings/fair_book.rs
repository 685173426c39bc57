//! The built-in book of fair openings for `neutron`.

use std::sync::LazyLock;

use agon_rules::{Game, GameName, Move, Position};
use rustc_hash::FxHashSet;

/// The output of `examples/fair_book.rs`. Stored events depend on every line, and on their order.
const TEXT: &str = include_str!("fair_book.txt");

static NEUTRON: LazyLock<FairBook> = LazyLock::new(|| FairBook::parse(GameName::NEUTRON, TEXT));

static EMPTY: LazyLock<FairBook> = LazyLock::new(FairBook::default);

#[derive(Default)]
pub(super) struct FairBook {
    pub(super) lines: Vec<Vec<Move>>,
    /// The canonical position after each line.
    positions: FxHashSet<Position>,
}

impl FairBook {
    /// The book of `game`. It is empty for every game but `neutron`.
    pub(super) fn of(game: GameName) -> &'static FairBook {
        if game == GameName::NEUTRON { &NEUTRON } else { &EMPTY }
    }

    fn parse(game: GameName, text: &str) -> FairBook {
        let mut book = FairBook::default();
        for line in text.lines() {
            let mut position = game.start();
            let moves = line.split(' ').map(|text| {
                let mv = position.parse_move(text).expect("the tests replay the whole book");
                position.play_unchecked(mv);
                mv
            });
            book.lines.push(moves.collect());
            book.positions.insert(position.canonical());
        }
        book
    }

    /// Whether a line leads to `position` or to its mirror image.
    pub(super) fn contains(&self, position: &Position) -> bool {
        self.positions.contains(&position.canonical())
    }
}
