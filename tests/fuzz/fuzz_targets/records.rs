//! Every game that is imported, from any format, is legal.
#![no_main]

use agon_rules::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for mut game in agon_interchange::records::read(bytes).games {
        assert!(game.moves.iter().all(|&played| game.opening.try_play(played).is_ok()));
    }
});
