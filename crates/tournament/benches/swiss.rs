//! Measures how long it takes to draw each round of a long Swiss event, and of a large one.

use std::time::Instant;

use agon_model::rng::Rng;
use agon_tournament::format::swiss::{SwissPlayer, draw};

fn main() {
    for (engines, rounds) in [(16, 15), (500, 12), (501, 12)] {
        let (mut field, mut rng) = (vec![SwissPlayer::default(); engines], Rng::new(1));
        print!("{engines} engines, ms a round:");
        for rounds_left in (1..=rounds).rev() {
            let began = Instant::now();
            let (pairings, bye) = draw(&field, rounds_left, false);
            print!(" {}", began.elapsed().as_millis());
            for [a, b] in pairings {
                let won = 2 * rng.below(3) as u32;
                for (engine, other, half_points) in [(a, b, won), (b, a, 4 - won)] {
                    field[engine].half_points += half_points;
                    field[engine].met.insert(other);
                }
            }
            if let Some(engine) = bye {
                field[engine].half_points += 4;
                field[engine].had_bye = true;
            }
        }
        println!();
    }
}
