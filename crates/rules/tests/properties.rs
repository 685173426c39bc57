//! Checks each optimised function against another way to compute the same answer, on positions from
//! random games.

use std::collections::HashSet;

use agon_rules::{Bitboard, Color, Game, GameName, Move, Position, Square, amazons, neutron};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn positions(games: &'static [GameName]) -> impl Strategy<Value = Position> {
    (select(games), prop::collection::vec(any::<u16>(), 0..70)).prop_map(|(game, choices)| {
        choices.into_iter().fold(game.start(), |position, choice| {
            let mv = position.nth_move(usize::from(choice) % position.count_moves().max(1));
            mv.map_or(position, |mv| position.after(mv))
        })
    })
}

fn amazons_positions() -> impl Strategy<Value = amazons::Position> {
    positions(&[GameName::AMAZONS, GameName::AMAZONS_6]).prop_map(|position| match position {
        Position::Amazons(position) => position,
        _ => unreachable!(),
    })
}

/// The squares of the board, and some just outside it if the board is smaller than 10x10.
fn squares(position: &Position) -> Vec<Square> {
    let lines = || 0..=position.name().size();
    lines().flat_map(|file| lines().filter_map(move |rank| Square::new(file, rank))).collect()
}

/// Every move, legal or not, that starts on a piece that might move.
fn candidates(position: &Position) -> Vec<Move> {
    let squares = squares(position);
    let pairs = || squares.iter().flat_map(|&a| squares.iter().map(move |&b| (a, b)));
    let mut moves: Vec<Move> = Vec::new();
    match position {
        Position::Amazons(position) => {
            for from in position.amazons(Color::White) | position.amazons(Color::Black) {
                moves.extend(pairs().map(|(to, at)| Move::from(amazons::Move::new(from, to, at))));
            }
        }
        Position::Neutron(position) => {
            for slide in pairs() {
                moves.push(neutron::Move::half(slide.0, slide.1).into());
                if slide.0 == position.neutron() {
                    moves.extend(pairs().map(|next| Move::from(neutron::Move::new(slide, next))));
                }
            }
        }
        _ => unreachable!(),
    }
    moves
}

/// How many queen moves over `empty` lead from `front` to `target`.
fn distance(mut front: Bitboard, target: Square, empty: Bitboard) -> u32 {
    let arrives = |_: &u32| {
        front = front.into_iter().fold(front, |all, square| all | square.queen_reach(empty));
        front.contains(target)
    };
    (1..60).find(arrives).unwrap_or(u32::MAX)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_legality_test_agrees_with_the_generator(position in positions(GameName::ALL)) {
        let mut accepted = HashSet::new();
        for mv in candidates(&position) {
            let mut next = position;
            if next.try_play(mv).is_ok() {
                accepted.insert(mv);
            } else {
                assert_eq!(next, position);
            }
        }
        assert_eq!(position.count_moves(), accepted.len());
        assert_eq!(position.ending().is_some(), accepted.is_empty());
        assert_eq!(position.legal_moves().into_iter().collect::<HashSet<_>>(), accepted);
    }

    #[test]
    fn notation_and_numbering_round_trip(position in positions(GameName::ALL)) {
        assert_eq!(Position::parse(position.name(), &position.to_string()), Ok(position));
        for (index, mv) in position.legal_moves().into_iter().enumerate() {
            assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
            assert_eq!(position.nth_move(index), Some(mv));
        }
        assert_eq!(position.nth_move(position.count_moves()), None);
    }

    #[test]
    fn symmetric_positions_share_a_representative(position in positions(GameName::ALL)) {
        let text = position.to_string();
        let (board, rest) = text.split_once(' ').unwrap();
        let mirror = |rank: &str| rank.chars().rev().collect::<String>().replace("01", "10");
        let mut ranks: Vec<_> = board.split('/').map(mirror).collect();
        if !position.can_repeat() {
            ranks.reverse();
        }
        let image = Position::parse(position.name(), &format!("{} {rest}", ranks.join("/"))).unwrap();
        assert_eq!(image.canonical(), position.canonical());
        assert_eq!(position.canonical().perft(2), position.perft(2));
    }

    #[test]
    fn territories_agree_with_separation_and_the_count(position in amazons_positions()) {
        let territories = position.territories();
        assert_eq!(position.is_separated(), !territories.iter().any(|one| one.is_contested()));
        for color in Color::ALL.into_iter().filter(|_| position.is_separated()) {
            let own = territories.iter().filter(|one| one.owner() == Some(color));
            let moves: Option<u32> = own.map(|one| one.moves()).sum();
            assert_eq!(moves, position.count().map(|count| count.moves(color)));
        }
    }

    #[test]
    fn nearest_agrees_with_queen_distances(position in amazons_positions()) {
        let (nearest, empty) = (position.nearest(), position.empty());
        for square in empty {
            let [white, black] = Color::ALL.map(|color| distance(position.amazons(color), square, empty));
            let first = if white < black { Color::White } else { Color::Black };
            assert_eq!(nearest.at(square), (white != black).then_some(first));
            assert_eq!(nearest.tied().contains(square), white == black && white != u32::MAX);
        }
    }

    #[test]
    fn damaged_text_is_refused_or_read_consistently(
        position in positions(GameName::ALL),
        edits in prop::collection::vec((any::<usize>(), 0..3_usize, "[0-9a-kQqPpN*/ ,()-]{0,3}|\\PC"), 50),
    ) {
        let mv = position.nth_move(0).map(|mv| mv.to_string()).unwrap_or_default();
        for (at, removed, added) in edits {
            let damage = |mut text: String| {
                let at = at % (text.len() + 1);
                text.replace_range(at..text.len().min(at + removed), &added);
                text
            };
            if let Ok(read) = damage(position.to_string()).parse::<Position>() {
                assert_eq!(read.to_string().parse(), Ok(read));
            }
            if let Ok(read) = position.parse_move(&damage(mv.clone())) {
                assert_eq!({ position }.try_play(read).is_ok(), position.legal_moves().contains(&read));
            }
        }
    }
}
