//! Reads and writes SGF, version FF[4]. The side that moves first is Black in SGF, but White in
//! agon.

use std::io::{self, Write};

use agon_model::{GameEnd, Reason, win_for};
use agon_rating::Outcome;
use agon_rules::{Color, Game, GameName, Piece, Square, amazons};

use super::{
    board_setup::{BoardSetup, squares_with},
    date,
    draft::Draft,
    scanning::{escaped, excerpt},
    score_sheet::ScoreSheet,
    sgf_syntax::SgfTree,
};

/// SGF's letter for each of agon's colours.
pub const LETTERS: [&str; 2] = ["B", "W"];

/// Writes one game of Amazons.
pub fn write(sheet: &ScoreSheet, to: &mut dyn Write) -> io::Result<()> {
    let (size, end) = (sheet.game().size(), sheet.end.as_ref());
    write!(to, "(;FF[4]GM[18]CA[UTF-8]AP[agon:{}]SZ[{size}]", env!("CARGO_PKG_VERSION"))?;
    let day = sheet.started.map(|moment| moment.strftime("%Y-%m-%d").to_string());
    for (name, value) in [
        ("PB", Some(sheet.names[0].clone())),
        ("PW", Some(sheet.names[1].clone())),
        ("EV", sheet.event.clone()),
        ("GN", sheet.id.clone()),
        ("DT", day.or(sheet.date.clone())),
        ("TS", sheet.started.and_then(date::time_of)),
        ("RE", end.map(result)),
        ("RN", end.map(|end| end.reason.to_string())),
        ("RD", end.and_then(|end| end.detail.clone())),
    ] {
        if let Some(value) = value {
            let value = escaped(&value, "").replace('\\', "\\\\").replace(']', "\\]");
            write!(to, "{name}[{value}]")?;
        }
    }
    let point = |square: Square| -> String {
        [square.file(), size - 1 - square.rank()].iter().map(|n| char::from(b'a' + n)).collect()
    };
    // SGF defines a start position only for 10x10, so any other opening is written piece by piece.
    if sheet.opening != GameName::AMAZONS.start() {
        let [white, black] = Color::ALL.map(Piece::Amazon);
        for (name, piece) in [("AB", white), ("AW", black), ("AA", Piece::Arrow)] {
            let points: Vec<String> = squares_with(&sheet.opening, piece).map(point).collect();
            if !points.is_empty() {
                write!(to, "\n{name}[{}]", points.join("]["))?;
            }
        }
        write!(to, "PL[{}]", LETTERS[sheet.opening.side_to_move().index()])?;
    }
    for (turn, (side, played)) in sheet.turns().enumerate() {
        let points: String = played.squares().iter().copied().map(point).collect();
        write!(
            to,
            "{};{}[{points}]",
            if turn % 6 == 0 { "\n" } else { "" },
            LETTERS[side.index()]
        )?;
    }
    to.write_all(b")\n")
}

fn result(end: &GameEnd) -> String {
    let winner = match end.result {
        Outcome::WhiteWins => 'B',
        Outcome::BlackWins => 'W',
        Outcome::Draw => return "0".into(),
    };
    match (end.score, end.reason) {
        (Some(score), _) => format!("{winner}+{}", score.as_f64().abs()),
        (None, Reason::Resign) => format!("{winner}+R"),
        (None, Reason::Time) => format!("{winner}+T"),
        (None, reason) if reason.is_forfeit() => format!("{winner}+F"),
        (None, _) => format!("{winner}+"),
    }
}

pub fn read(tree: &SgfTree, draft: &mut Draft) {
    let first = tree.moves().next().map_or(tree.raw("PL"), |first| first.name);
    let first = if first == "W" { Color::Black } else { Color::White };
    // In other programs' files, whichever side moves first becomes agon's White. In agon's own
    // files, `B` is always agon's White, even if `W` moves first.
    let is_own = tree.raw("AP").starts_with("agon:");
    let (b_color, side) = if is_own { (Color::White, first) } else { (first, Color::White) };
    read_header(tree, b_color, draft);

    let mut setup = BoardSetup::of_size(tree.raw("SZ"), draft);
    let (game, size) = (setup.game, setup.game.size());
    let is_flipped = if read_setup(tree, b_color, &mut setup, draft) {
        let is_flipped = !is_own && setup.diagram(side, true) == game.start().to_string();
        draft.set_opening(game.as_str(), &setup.diagram(side, is_flipped));
        is_flipped
    } else {
        draft.opening = Some(game.start());
        let from = tree.moves().next().and_then(|first| points::<3>(first.raw, size, false));
        from.is_some_and(|[from, ..]| from.rank() >= size / 2)
    };
    for mv in tree.moves() {
        match points(mv.raw, size, is_flipped) {
            Some([from, to, arrow]) => {
                draft.push(mv.at, amazons::Move::new(from, to, arrow).to_string());
            }
            None if mv.raw.trim().is_empty() => draft.push(mv.at, "pass"),
            None => draft.push(mv.at, mv.raw.trim()),
        }
    }
}

/// Reads the names, event, date and result. `b_color` is agon's colour for the player named in
/// `PB`. The result `B+` is a win for that player.
pub fn read_header(tree: &SgfTree, b_color: Color, draft: &mut Draft) {
    draft.names[b_color.index()] = tree.text("PB");
    draft.names[(!b_color).index()] = tree.text("PW");
    draft.event = tree.text("EV");
    draft.date = date::join(tree.text("DT"), tree.raw("TS"));
    draft.detail = tree.text("RD");
    let result = tree.raw("RE").to_ascii_uppercase();
    let (winner, how) = result.split_once('+').unwrap_or((&result, ""));
    match winner.trim() {
        "B" | "BLACK" => draft.result = Some(win_for(b_color)),
        "W" | "WHITE" => draft.result = Some(win_for(!b_color)),
        "0" | "DRAW" => draft.result = Some(Outcome::Draw),
        "" | "?" | "VOID" => {}
        _ => {
            let result = excerpt(tree.raw("RE"));
            draft.reject_with_remedy(
                draft.at,
                format!("RE[{result}] is not a result"),
                "write B+, W+ or ?",
            );
        }
    }
    match how.trim() {
        "R" | "RESIGN" => draft.reason = Some(Reason::Resign),
        "T" | "TIME" => draft.reason = Some(Reason::Time),
        "F" | "FORFEIT" if tree.raw("RN").is_empty() => draft.detail = "by forfeit".into(),
        margin => draft.set_margin(margin.parse().unwrap_or_default()),
    }
    draft.set_reason(tree.raw("RN"));
}

/// Places on `setup` the pieces that the properties `AB`, `AW`, `AA` and `AE` list. Returns whether
/// the file has any of those properties.
fn read_setup(tree: &SgfTree, b_color: Color, setup: &mut BoardSetup, draft: &mut Draft) -> bool {
    let first_move = tree.moves().next().map_or(usize::MAX, |first| first.at);
    let mut is_set_up = false;
    for property in &tree.properties {
        let piece = match property.name {
            "AB" => Some(Piece::Amazon(b_color)),
            "AW" => Some(Piece::Amazon(!b_color)),
            "AA" => Some(Piece::Arrow),
            "AE" => None,
            _ => continue,
        };
        is_set_up = true;
        let (a, b) = property.raw.split_once(':').unwrap_or((property.raw, property.raw));
        match [a, b].map(|corner| points(corner, setup.game.size(), false)) {
            _ if property.at > first_move => {
                draft.reject_with_remedy(
                    property.at,
                    "it sets up pieces after the first move",
                    "split it there",
                );
            }
            [Some([a]), Some([b])] => {
                let ranks = a.rank().min(b.rank())..=a.rank().max(b.rank());
                let files = a.file().min(b.file())..=a.file().max(b.file());
                let squares = ranks.flat_map(|rank| files.clone().map(move |file| (file, rank)));
                for square in squares.filter_map(|(file, rank)| Square::new(file, rank)) {
                    setup.put(square, piece);
                }
            }
            _ => draft
                .reject(property.at, format!("`{}` is not on the board", excerpt(property.raw))),
        }
    }
    is_set_up
}

/// Reads `N` SGF points. Each is two letters: the column, then the row from the top. If
/// `is_flipped` is set, rows are counted from the bottom.
pub fn points<const N: usize>(text: &str, size: u8, is_flipped: bool) -> Option<[Square; N]> {
    let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').filter(|&n| n < size);
    let (pairs, []) = text.trim().as_bytes().as_chunks() else { return None };
    let squares = pairs.iter().map(|&[column, row]| {
        Square::new(index(column)?, if is_flipped { index(row)? } else { size - 1 - index(row)? })
    });
    squares.collect::<Option<Vec<_>>>()?.try_into().ok()
}
