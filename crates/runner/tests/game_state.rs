//! When and how the referee ends a game.

use agon_model::{Event, GameEnd, Opening, Reason};
use agon_rules::{Game, GameName};
use agon_runner::GameState;

/// How many of `moves` were played before the game ended, and how it ended.
fn judge(event: &Event, moves: &str) -> Option<(usize, GameEnd)> {
    let mut state =
        GameState::new(event, &Opening { position: event.game.start(), moves: Vec::new() });
    moves.split_whitespace().find_map(|text| {
        state.play(state.position().parse_move(text).unwrap()).unwrap();
        Some((state.moves().len(), state.end()?))
    })
}

/// Each side moves a soldier out and back, while the neutron goes to and fro.
const SHUFFLE: &str = "c3-e3,e5-e4 e3-a3,e1-e3 a3-d3,e4-e5 d3-a3,e3-e1 ";
const TO_AND_FRO: &str = "a3-e3,e5-e4 e3-a3,e1-e3 a3-d3,e4-e5 d3-a3,e3-e1 ";

#[test]
fn neutron_is_drawn_when_a_position_comes_up_a_third_time() {
    let event = Event::new("cup".into(), GameName::NEUTRON);
    let (turns, end) = judge(&event, &format!("a1-a4 {SHUFFLE}{}", TO_AND_FRO.repeat(3))).unwrap();
    assert_eq!((turns, end.reason, end.result.white_points()), (10, Reason::Repetition, 0.5));
}

#[test]
fn neutron_is_drawn_at_max_turns() {
    let event = Event { max_turns: 4, ..Event::new("cup".into(), GameName::NEUTRON) };
    let (turns, end) = judge(&event, &format!("a1-a4 {SHUFFLE}")).unwrap();
    assert_eq!((turns, end.reason), (4, Reason::MaxTurns));
}

#[test]
fn an_amazons_game_stops_at_the_count_only_if_it_is_adjudicated() {
    let row = include_str!("adjudicated.csv").lines().nth(1).unwrap();
    let [_, _, counted_after, counted_score, final_score, _, moves] =
        row.split(',').collect::<Vec<_>>()[..]
    else {
        panic!("{row}");
    };
    let played_out = moves.split(' ').count().to_string();
    for (adjudicate, expected) in [
        (true, (counted_after, Reason::Counted, counted_score)),
        (false, (&played_out, Reason::NoMoves, final_score)),
    ] {
        let event =
            Event { adjudicate, max_turns: 1, ..Event::new("cup".into(), GameName::AMAZONS) };
        let (turns, end) = judge(&event, moves).unwrap();
        let score = end.score.unwrap().to_string();
        assert_eq!((&*turns.to_string(), end.reason, &*score), expected);
    }
}
