//! Plays a pair of games between two rungs, under the rules of a default event.

use agon_engines::ladder::Rung;
use agon_model::{Event, GameEnd, rng::derive_seed};
use agon_rating::Outcome;
use agon_rules::{Game, Move, Position};

/// Plays `opening` twice, first with `rungs[0]` as White, and then with `rungs[1]` as White.
pub fn play_pair(event: &Event, rungs: [&Rung; 2], opening: &[Move], seed: u64) -> [Outcome; 2] {
    let [first, second] = rungs;
    [[first, second], [second, first]].map(|sides| play(event, sides, opening, seed))
}

/// Plays one game. `sides` holds White, then Black.
fn play(event: &Event, sides: [&Rung; 2], opening: &[Move], seed: u64) -> Outcome {
    let mut players = sides.map(|rung| rung.player(derive_seed(seed, rung.name.as_bytes())));
    let mut position = event.game.start();
    let mut earlier = Vec::new();
    for &mv in opening {
        earlier.push(position);
        position.play_unchecked(mv);
    }
    loop {
        if let Some(end) = GameEnd::on_board(&position) {
            return end.result;
        }
        if is_drawn(event, &position, &earlier) {
            return Outcome::Draw;
        }
        let side = position.side_to_move().index();
        let mv = players[side].choose(&position, &sides[side].limits(), &mut |_| {});
        earlier.push(position);
        position.play_unchecked(mv.expect("a game that is not over has a move"));
    }
}

/// The referee's draw rules. The referee's crate depends on this one, so they are repeated here.
fn is_drawn(event: &Event, position: &Position, earlier: &[Position]) -> bool {
    position.can_repeat()
        && (earlier.len() >= event.max_turns as usize
            || earlier.iter().filter(|&seen| seen == position).count() >= 2)
}
