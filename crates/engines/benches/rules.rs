//! Measures the speed of the rules: perft, the referee's work on a move, and the exact score of
//! real games.

use std::{
    fmt::Write,
    hint::black_box,
    time::{Duration, Instant},
};

use agon_engines::Builtin;
use agon_protocol::SearchLimits;
use agon_rules::{Game, GameName, Move, Position};

const GAMES: u64 = 1_000;

fn main() {
    perft(GameName::AMAZONS, 3);
    perft(GameName::NEUTRON, 5);
    let (greedy, random) = (Builtin::Greedy, Builtin::Random);
    for players in [[greedy, greedy], [random, random], [greedy, random]] {
        let games: Vec<_> = (0..GAMES).map(|seed| play(players, seed)).collect();
        println!("{GAMES} games of {} against {}", players[0], players[1]);
        referee(&games);
        score(&games);
    }
}

/// Returns the result of `work` and its best time in three runs, which removes most of a busy
/// machine's noise.
fn time<T>(mut work: impl FnMut() -> T) -> (T, Duration) {
    let mut once = || {
        let start = Instant::now();
        (black_box(work()), start.elapsed())
    };
    let (result, first) = once();
    (result, first.min(once().1).min(once().1))
}

fn perft(game: GameName, depth: u32) {
    let (lines, time) = time(|| black_box(game.start()).perft(depth));
    let speed = lines as f64 / time.as_secs_f64() / 1e6;
    println!("perft {game} {depth}: {lines} lines in {time:.2?}, {speed:.0} million a second");
}

/// Plays Amazons until the position is separated or the game ends. Returns the moves and the last
/// position.
fn play(players: [Builtin; 2], seed: u64) -> (Vec<Move>, Position) {
    let mut players = [players[0].player(2 * seed), players[1].player(2 * seed + 1)];
    let (mut moves, mut position) = (Vec::new(), GameName::AMAZONS.start());
    while !position.is_separated() {
        let player = &mut players[position.side_to_move().index()];
        let Some(mv) = player.choose(&position, &SearchLimits::default(), &mut |_| {}) else {
            break;
        };
        position.play_unchecked(mv);
        moves.push(mv);
    }
    (moves, position)
}

fn referee(games: &[(Vec<Move>, Position)]) {
    let (start, mut text) = (GameName::AMAZONS.start(), String::new());
    let ((), time) = time(|| {
        for (moves, _) in games {
            let mut position = start;
            for mv in moves {
                text.clear();
                write!(text, "{mv}").unwrap();
                position.try_play(position.parse_move(&text).unwrap()).unwrap();
                black_box((position.ending(), position.is_separated()));
            }
        }
    });
    let moves: usize = games.iter().map(|(moves, _)| moves.len()).sum();
    println!("  write, read, play and judge a move: {:?}", time / moves as u32);
}

fn score(games: &[(Vec<Move>, Position)]) {
    for (kind, is_separated) in [("separated", true), ("ended sooner", false)] {
        let (mut times, mut open) = (Vec::new(), 0);
        for (_, position) in games.iter().filter(|game| game.1.is_separated() == is_separated) {
            let (count, time) = time(|| black_box(position).count());
            if !count.is_some_and(|count| count.is_exact()) {
                open += 1;
                println!("    past the budget: {position}");
            }
            times.push(time);
        }
        times.sort();
        let Some(worst) = times.last() else { continue };
        let (all, median) = (times.len(), times[times.len() / 2]);
        let share = 100.0 * f64::from(open) / all as f64;
        println!(
            "  score, {all} {kind}: median {median:.1?}, worst {worst:.1?}, {open} open ({share:.2}%)"
        );
    }
}
