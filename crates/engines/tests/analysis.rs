//! Tests the analysis on games whose mistakes are known.

use agon_engines::{
    Builtin,
    analysis::{Finding, FindingKind, PlayedGame, analyse},
};
use agon_protocol::SearchLimits;
use agon_rules::{Color, Game, GameName, Move, Position};

/// Plays `given` from `start`, and lets `search` finish the game.
fn game(start: Position, given: &str) -> (Vec<Position>, Vec<Move>) {
    let (mut positions, mut moves, mut given) = (vec![start], Vec::new(), given.split_whitespace());
    let limits = SearchLimits {
        nodes: Some(if start.can_repeat() { 2_000_000 } else { 5_000 }),
        ..SearchLimits::default()
    };
    loop {
        let mut at = positions[moves.len()];
        let typed = given.next().map(|text| at.parse_move(text).unwrap());
        let Some(mv) =
            typed.or_else(|| Builtin::Search.player(1).choose(&at, &limits, &mut |_| {}))
        else {
            return (positions, moves);
        };
        at.try_play(mv).unwrap();
        positions.push(at);
        moves.push(mv);
    }
}

fn findings(start: Position, given: &str, opening_turns: usize) -> Vec<Finding> {
    let (positions, moves) = &game(start, given);
    let loser = Some(!positions[moves.len()].ending().unwrap().winner());
    analyse(PlayedGame { positions, moves, opening_turns, loser, is_forfeit: false }, 50_000)
}

#[test]
fn a_forced_win_that_is_thrown_away_is_proved() {
    let [finding] = findings(GameName::NEUTRON.start(), "a1-b2", 0)[..] else {
        panic!("not one finding")
    };
    assert_eq!((finding.turn, finding.color, finding.is_decisive), (1, Color::White, true));
    assert_eq!(
        (finding.kind, finding.kind.is_proved()),
        (FindingKind::ThrownWin { turns: Some(11) }, true)
    );
    assert!(["b1-b4", "d1-d4"].contains(&finding.better.unwrap().to_string().as_str()));
}

#[test]
fn a_move_of_the_opening_is_nobodys_fault() {
    let [finding] = findings(GameName::NEUTRON.start(), "a1-b2", 1)[..] else {
        panic!("not one finding")
    };
    assert_eq!(
        (finding.kind, finding.played),
        (FindingKind::LostOpening { is_proved: true }, None)
    );
}

#[test]
fn a_wasted_move_is_proved_and_may_cost_the_game() {
    let start = "q1****/******/******/******/******/Q3** w".parse().unwrap();
    let mut found = findings(start, "a1-b1/c1", 0);
    found.retain(|finding| finding.color == Color::White);
    assert_eq!(
        found.iter().map(|finding| finding.kind).collect::<Vec<_>>(),
        [FindingKind::Waste { moves: 1 }]
    );
    assert_eq!(start.after(found[0].better.unwrap()).count().unwrap().moves(Color::White), 2);

    let found = findings(start, "a1-d1/c1", 0);
    let kinds: Vec<_> = found.iter().map(|finding| (finding.kind, finding.is_decisive)).collect();
    assert_eq!(
        kinds,
        [(FindingKind::Waste { moves: 2 }, false), (FindingKind::ThrownWin { turns: None }, true)]
    );
}

#[test]
fn an_early_blunder_is_only_estimated() {
    let found = findings(GameName::AMAZONS_6.start(), "b1-a1/b2 a5-a3/b3 e1-f1/b1", 0);
    let decisive = found.iter().find(|finding| finding.is_decisive).unwrap();
    assert!(
        matches!(decisive.kind, FindingKind::Slip { before: Some(before), after: Some(after) } if after < before)
    );
    assert!(decisive.turn <= 3 && decisive.better.is_some() && !decisive.kind.is_proved());
}

#[test]
fn a_forfeit_loses_whatever_stood_on_the_board() {
    let played = PlayedGame {
        positions: &[GameName::AMAZONS_6.start()],
        moves: &[],
        opening_turns: 2,
        loser: Some(Color::Black),
        is_forfeit: true,
    };
    let [finding] = analyse(played, 100)[..] else { panic!("not one finding") };
    assert_eq!(
        (finding.kind, finding.color, finding.better),
        (FindingKind::OffBoard, Color::Black, None)
    );
}
