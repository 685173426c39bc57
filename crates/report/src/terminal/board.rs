//! Draws a board as text. It can be read without colours, which only repeat what the characters
//! show.

use std::fmt::Write;

use agon_model::units::counted;
use agon_rules::{Color, Game, Move, Piece, Position, Square};
use anstyle::{Ansi256Color, Style};

use crate::shading::{Shade, Shading};

/// Draws `position`, with White at the bottom and the squares of the `last` move in brackets.
///
/// The text contains ANSI colour codes. Print it through a stream that removes them when colours
/// are off.
pub fn board(position: &Position, last: Option<Move>) -> String {
    let (shading, size) = (Shading::of(position), position.name().size());
    let mut text = String::new();
    for square in shading.squares() {
        if square.file() == 0 {
            let _ = write!(text, "{:>2} ", square.rank() + 1);
        }
        let (piece, shade) = (position.piece_at(square), shading.at(square));
        let [left, right] = last.and_then(|last| brackets(last, square)).unwrap_or([' '; 2]);
        let style = style(square, piece, shade, left != ' ');
        let symbol = piece.map_or_else(|| empty_symbol(shade), Piece::symbol);
        let _ = write!(text, "{style}{left}{symbol}{right}{style:#}");
        if square.file() + 1 == size {
            text.push('\n');
        }
    }
    let files: Vec<String> = ('a'..).take(size.into()).map(String::from).collect();
    text + "    " + &files.join("  ") + "\n"
}

/// Describes each side's territory and, once the position is separated, how many moves each side
/// has left. The text is empty for Neutron.
pub fn territories(position: &Position) -> String {
    let shading = Shading::of(position);
    let mut text = String::new();
    for (color, side) in Color::ALL.into_iter().zip(["White", "Black"]) {
        let held = shading.held(color);
        let squares: u32 = held.clone().map(|territory| territory.empty().len()).sum();
        if squares == 0 {
            continue;
        }
        let symbol = empty_symbol(Some(Shade::Held(color)));
        let _ = write!(text, "{side} holds {} ({symbol})", counted(squares, "square"));
        for territory in held.filter(|territory| territory.is_defective()) {
            let _ = write!(
                text,
                "; a defective territory of {} ({}) gives {}",
                territory.empty().len(),
                empty_symbol(Some(Shade::Defective(color))),
                counted(territory.moves().unwrap_or_default(), "move")
            );
        }
        text += ".\n";
    }
    if let Some(count) = position.count() {
        let [white, black] = Color::ALL.map(|color| counted(count.moves(color), "move"));
        let bound = if count.is_exact() { "" } else { "at least " };
        let score = count.score();
        let _ = writeln!(text, "Count: {bound}White {white}, Black {black}; score {score}.");
    }
    text
}

/// The brackets that mark `square` as part of the `last` move: `( )` where a piece started, `[ ]`
/// where it stopped, and `< >` where an arrow landed.
fn brackets(last: Move, square: Square) -> Option<[char; 2]> {
    // A move can name a square twice, because an arrow or a soldier may land on the square that the
    // move's first piece has just left. The later use decides the brackets.
    let index = last.squares().iter().rposition(|&named| named == square)?;
    Some(match (last, index) {
        (Move::Amazons(_), 2) => ['<', '>'],
        (_, 1 | 3) => ['[', ']'],
        _ => ['(', ')'],
    })
}

fn empty_symbol(shade: Option<Shade>) -> char {
    match shade {
        Some(Shade::Held(Color::White)) => '+',
        Some(Shade::Held(Color::Black)) => '-',
        Some(Shade::Defective(_)) => '!',
        Some(Shade::Nearer(_)) | None => '.',
    }
}

/// The colours of a square. The background is always set, so that the board looks the same in a
/// light and a dark terminal.
fn style(
    square: Square,
    piece: Option<Piece>,
    shade: Option<Shade>,
    is_in_last_move: bool,
) -> Style {
    let is_dark = (square.file() + square.rank()).is_multiple_of(2);
    let background = match shade {
        _ if is_in_last_move => 65,
        Some(Shade::Held(color) | Shade::Defective(color)) => [137, 67][color.index()],
        _ if is_dark => 243,
        _ => 245,
    };
    let foreground = match piece {
        Some(Piece::Amazon(color) | Piece::Soldier(color)) => [231, 16][color.index()],
        Some(Piece::Neutron) => 226,
        Some(_) => 88,
        None => 237,
    };
    let style = Ansi256Color(foreground).on(Ansi256Color(background));
    if piece.is_some() { style.bold() } else { style }
}
