//! The engine that managers are measured with. It knows one game by heart, and no rules.

use std::{
    env,
    hint::black_box,
    io::{self, BufRead, Write},
};

use agon_engines::Builtin;
use agon_protocol::SearchLimits;
use agon_rules::{Game, GameName};
use anyhow::Result;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Style {
    /// Plays Amazons at once.
    Instant,
    /// Plays Amazons after a fixed amount of work.
    Thinking,
    /// Resigns at once.
    Resigning,
    /// Plays chess at once.
    Chess,
}

/// An event of `games` games between two such engines, with more `settings`.
pub fn event(style: &str, games: usize, settings: &str) -> Result<String> {
    let command = format!("command = ['{}', '--engine', '{style}']", env::current_exe()?.display());
    Ok(format!(
        "game = 'amazons'\ntime = '100'\nadjudicate = false\npairs = {}\n{settings}\n\
         [[engine]]\nname = 'a'\n{command}\n[[engine]]\nname = 'b'\n{command}\n",
        games / 2
    ))
}

/// A whole game of greedy against itself, which is as long as real games are.
pub fn amazons_game() -> Vec<String> {
    let (mut position, mut player) = (GameName::AMAZONS.start(), Builtin::Greedy.player(1));
    let next = || {
        let played = player.choose(&position, &SearchLimits::default(), &mut |_| {})?;
        position.play_unchecked(played);
        Some(played.to_string())
    };
    std::iter::from_fn(next).collect()
}

/// A game of 80 moves: pawns step up, knights go out and back, and the last time that is a draw.
pub fn chess_game() -> Vec<String> {
    let knights = |file: char| format!("b1{file}3 b8{file}6 {file}3b1 {file}6b8 ");
    let mut game = String::new();
    for file in 'a'..='h' {
        game += &format!("{file}2{file}3 {file}7{file}6 ");
        if ('d'..='f').contains(&file) {
            game += &knights('c');
        }
        game += &format!("{file}3{file}4 {file}6{file}5 {}", knights('c'));
    }
    (game + &knights('a')).split_whitespace().map(String::from).collect()
}

pub fn serve(style: Style) -> Result<()> {
    let game = match style {
        Style::Instant | Style::Thinking => amazons_game(),
        Style::Resigning => vec!["resign".into(); 10],
        Style::Chess => chess_game(),
    };
    // The chess managers expect a score with each move.
    let info = if style == Style::Chess { "info depth 1 score cp 0\n" } else { "" };
    let answers = Vec::from_iter(game.iter().map(|played| format!("{info}bestmove {played}\n")));
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let (mut line, mut turn, mut is_new_game) = (Vec::new(), 0, true);
    while input.read_until(b'\n', &mut line)? > 0 {
        match line.trim_ascii_end() {
            // A chess manager may send only the last few moves, so the turns are counted.
            [b'p', ..] if style == Style::Chess && !is_new_game => turn += 2,
            [b'p', ..] if style == Style::Chess => {
                (turn, is_new_game) =
                    (usize::from(line.windows(3).any(|w| w == b" b " || w == b" mo")), false);
            }
            b"ucinewgame" => is_new_game = true,
            [b'p', ..] => {
                let moves = memchr::memchr(b'm', &line).map_or(&[][..], |at| &line[at..]);
                turn = memchr::memchr_iter(b' ', moves.trim_ascii_end()).count();
            }
            [b'g', ..] => {
                if style == Style::Thinking {
                    black_box((0..1_000_000u64).fold(0, |sum, step| black_box(sum ^ step)));
                }
                output.write_all(answers[turn].as_bytes())?;
            }
            b"isready" => output.write_all(b"readyok\n")?,
            b"ugi" => output.write_all(b"ugiok\n")?,
            b"uci" => output.write_all(b"id name instant\nid author agon\nuciok\n")?,
            b"quit" => break,
            _ => {}
        }
        line.clear();
    }
    Ok(())
}
