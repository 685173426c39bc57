//! Checks the solver against known results, and against a plain search of every move.

use std::collections::HashMap;

use agon_engines::{Budget, Builtin, Solution, Solver};
use agon_protocol::SearchLimits;
use agon_rules::{Family, Game, GameName, Position};

const TABLE_BYTES: usize = 64 << 20;

fn solve(position: &Position, table_bytes: usize, nodes: u64) -> Solution {
    let mut solver = Solver::new(position.name(), table_bytes);
    let solution = solver.solve(position, &mut Budget::new(Some(nodes), None), |_, _| {});
    if let Solution::Won { winner, turns } = solution {
        let line = solver.line(position, solution, &mut Budget::new(None, None));
        let mut end = *position;
        line.iter().for_each(|&mv| end.try_play(mv).unwrap());
        assert_eq!(line.len(), turns as usize, "{position}");
        assert_eq!(end.ending().map(|ending| ending.winner()), Some(winner), "{position}");
    }
    solution
}

fn random_game(game: GameName, seed: u64) -> Vec<Position> {
    let mut player = Builtin::Random.player(seed);
    let next =
        |at: &Position| Some(at.after(player.choose(at, &SearchLimits::default(), &mut |_| {})?));
    std::iter::successors(Some(game.start()), next).take(60).collect()
}

/// The value for the side to move: `100 - n` for a win in `n` turns, `n - 100` for a loss in `n`
/// turns, and 0 if neither happens within `turns`.
fn plain_value(position: &Position, turns: u32, known: &mut HashMap<(Position, u32), i32>) -> i32 {
    match (position.ending(), known.get(&(*position, turns))) {
        (Some(ending), _) if ending.winner() == position.side_to_move() => 100,
        (Some(_), _) => -100,
        (None, _) if turns == 0 => 0,
        (None, Some(&value)) => value,
        (None, None) => {
            let values = position.legal_moves().into_iter();
            let best =
                values.map(|mv| -plain_value(&position.after(mv), turns - 1, known)).max().unwrap();
            known.insert((*position, turns), best - best.signum());
            best - best.signum()
        }
    }
}

fn value(position: &Position, solution: Solution, horizon: u32) -> i32 {
    match solution {
        Solution::Won { turns, .. } if turns > horizon => 0,
        Solution::Won { winner, turns } if winner == position.side_to_move() => 100 - turns as i32,
        Solution::Won { turns, .. } => turns as i32 - 100,
        Solution::Unknown { safe_turns } => {
            assert!(safe_turns >= horizon, "{position}");
            0
        }
    }
}

#[test]
fn known_neutron_results_match_and_deeper_ones_are_never_wrong() {
    let rows: Vec<_> = include_str!("vectors/neutron_solved.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 38);
    for row in rows {
        let [position, winner, turns] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let turns: u32 = turns.parse().unwrap();
        match solve(
            &position.parse().unwrap(),
            TABLE_BYTES,
            if turns <= 11 { u64::MAX } else { 5_000_000 },
        ) {
            Solution::Won { winner: found, turns: distance } => {
                assert_eq!((found.to_string().as_str(), distance), (winner, turns), "{row}");
            }
            Solution::Unknown { safe_turns } => assert!(11 < turns && safe_turns < turns, "{row}"),
        }
    }
}

#[test]
fn every_variant_agrees_with_a_plain_search() {
    for &game in GameName::ALL.iter().filter(|game| game.family() == Family::Neutron) {
        let (horizon, games) = if game.size() == 5 { (3, 2) } else { (2, 2) };
        for position in (0..games).flat_map(|seed| random_game(game, seed)) {
            let plain = plain_value(&position, horizon, &mut HashMap::new());
            assert_eq!(
                value(&position, solve(&position, TABLE_BYTES, 20_000), horizon),
                plain,
                "{game} {position}"
            );
        }
    }
}

/// Players get trapped on crowded boards, and such boards have few enough moves for a deep plain
/// search.
#[test]
fn crowded_neutron_boards_agree_with_a_plain_search() {
    let mut rng = agon_model::rng::Rng::new(1);
    let mut distances = [0; 6];
    for &game in GameName::ALL.iter().filter(|game| game.size() == 5) {
        for _ in 0..40 {
            let mut cells: Vec<_> = (0..25).map(|_| b"PPPppp11"[rng.below(8) as usize]).collect();
            cells[5 + rng.below(15) as usize] = b'N';
            let ranks: Vec<_> = cells.chunks(5).map(|rank| str::from_utf8(rank).unwrap()).collect();
            let board = (2..=5).rev().fold(ranks.join("/"), |board, gap| {
                board.replace(&"1".repeat(gap), &gap.to_string())
            });
            let position = Position::parse(game, &format!("{board} w -")).unwrap();
            let plain = plain_value(&position, 4, &mut HashMap::new());
            assert_eq!(
                value(&position, solve(&position, TABLE_BYTES, 20_000), 4),
                plain,
                "{game} {position}"
            );
            distances[(100 - plain.abs()).min(5) as usize] += 1;
        }
    }
    assert!(distances.iter().all(|&count| count > 0), "{distances:?}");
}

#[test]
fn amazons_endgames_agree_with_a_plain_search() {
    let is_small =
        |position: &Position| matches!(position, Position::Amazons(at) if at.empty().len() <= 9);
    let mut contested = 0;
    for position in (0..40).flat_map(|seed| random_game(GameName::AMAZONS_6, seed)).filter(is_small)
    {
        let plain = plain_value(&position, 9, &mut HashMap::new());
        assert_eq!(
            value(&position, solve(&position, TABLE_BYTES, u64::MAX), 9),
            plain,
            "{position}"
        );
        contested += usize::from(!position.is_separated());
    }
    assert!(contested > 20);
}

#[test]
fn a_small_budget_or_table_costs_answers_but_never_changes_one() {
    let position: Position = "ppppp/5/2N2/1P3/1PPPP b -".parse().unwrap();
    let truth = solve(&position, TABLE_BYTES, u64::MAX);
    assert_eq!(solve(&position, 0, u64::MAX), truth);
    for nodes in [0, 1, 100, 1000] {
        assert!(matches!(
            solve(&position, TABLE_BYTES, nodes),
            Solution::Unknown { safe_turns: ..7 }
        ));
    }
}
