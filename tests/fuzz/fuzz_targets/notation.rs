//! Positions, moves and time controls that are read come back the same from what agon writes.
#![no_main]

use agon_model::{TimeControl, escape, units};
use agon_rules::{Game, Position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert_eq!(escape::from_cell(&escape::cell(text)), text);
    let _ = units::parse_size(text);
    if let Ok(control) = text.parse::<TimeControl>() {
        assert_eq!(control.to_string().parse(), Ok(control));
    }
    let (diagram, moves) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(mut position) = diagram.parse::<Position>() else { return };
    assert_eq!(position.to_string().parse(), Ok(position));
    position.count_within(1000);
    for word in moves.split(' ') {
        if let Ok(played) = position.parse_move(word) {
            let is_listed = position.legal_moves().contains(&played);
            assert_eq!(position.try_play(played).is_ok(), is_listed);
        }
    }
});
