//! Draws a board in characters. Colours only repeat what the characters show.

use std::fmt::Write;

use agon_model::units::counted;
use agon_rules::{Color, Game, Move, Piece, Position, Square};
use anstyle::{Ansi256Color, Style};

use crate::shading::{Shade, Shading};

/// Draws `position`, with White at the bottom and the squares of the `last` move in brackets.
///
/// The text is styled: print it through a stream that strips styles where they are unwanted.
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

/// What each side holds and, once the position is separated, its count. Empty for Neutron.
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

/// `[ ]` where a piece stopped, `< >` where an arrow landed, and `( )` where a piece stood.
fn brackets(last: Move, square: Square) -> Option<[char; 2]> {
    // From the end: an arrow or a soldier may land where the turn began.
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

/// Every square has a background of its own, so that it looks the same in any theme.
fn style(square: Square, piece: Option<Piece>, shade: Option<Shade>, is_last: bool) -> Style {
    let is_dark = (square.file() + square.rank()).is_multiple_of(2);
    let background = match shade {
        _ if is_last => 65,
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
