//! Reads and writes GGF, the format of the Generic Game Server. The side that moves first is Black
//! (written `*`) in GGF, but White in agon.

use std::io::{self, Write};

use agon_model::{GameEnd, Reason, escape::unescape, win_for};
use agon_rating::Outcome;
use agon_rules::{Color, Game, Piece};

use super::{
    board_setup::{BoardSetup, squares},
    date,
    draft::Draft,
    scanning::{escaped, excerpt},
    score_sheet::ScoreSheet,
    sgf::LETTERS,
    sgf_syntax::SgfTree,
};

/// GGF's sign for each of agon's colours.
const SIGNS: [char; 2] = ['*', 'O'];

/// Writes one game of Amazons, on one line.
pub fn write(sheet: &ScoreSheet, to: &mut dyn Write) -> io::Result<()> {
    let (size, end) = (sheet.game().size(), sheet.end.as_ref());
    let day = sheet.started.map(|moment| moment.strftime("%Y.%m.%d_%H:%M:%S.UTC").to_string());
    to.write_all(b"(;GM[Amazons]PC[agon]")?;
    for (name, value) in [
        ("DT", day.or(sheet.date.clone())),
        ("TS", sheet.started.filter(|at| at.subsec_nanosecond() != 0).and_then(date::time_of)),
        ("PB", Some(sheet.names[0].clone())),
        ("PW", Some(sheet.names[1].clone())),
        ("EV", sheet.event.clone()),
        ("GN", sheet.id.clone()),
        ("TY", Some(size.to_string())),
        ("RE", Some(end.map_or("?".into(), result))),
        ("RN", end.map(|end| end.reason.to_string())),
        ("RD", end.and_then(|end| end.detail.clone())),
    ] {
        if let Some(value) = value {
            // GGF has no escape syntax, so its special characters are written as `\u{5d}` and the
            // like.
            write!(to, "{name}[{}]", escaped(&value, "[];\\"))?;
        }
    }
    write!(to, "BO[{size}")?;
    for square in squares(sheet.game()) {
        let sign = match sheet.opening.piece_at(square) {
            Some(Piece::Amazon(color)) => SIGNS[color.index()],
            Some(_) => '#',
            None => '-',
        };
        write!(to, "{}{sign}", if square.file() == 0 { " " } else { "" })?;
    }
    write!(to, " {}]", SIGNS[sheet.opening.side_to_move().index()])?;
    for (side, played) in sheet.turns() {
        let played = played.to_string().to_ascii_uppercase().replace('/', "-");
        write!(to, "{}[{played}]", LETTERS[side.index()])?;
    }
    to.write_all(b";)\n")
}

/// The value of the `RE` property. GGF shows the winner only by the sign of the margin, so a win
/// without a score is written as a win by one.
fn result(end: &GameEnd) -> String {
    let unscored = match end.result {
        Outcome::WhiteWins => 1.0,
        Outcome::Draw => 0.0,
        Outcome::BlackWins => -1.0,
    };
    let how = match end.reason {
        Reason::Time => ":t",
        reason if reason == Reason::Resign || reason.is_forfeit() => ":r",
        _ if end.score.is_none() => ":s",
        _ => "",
    };
    format!("{:+.2}{how}", end.score.map_or(unscored, |score| score.as_f64()))
}

pub fn read(tree: &SgfTree, draft: &mut Draft) {
    let star_color = read_board(tree, draft);
    let text = |name: &str| unescape(tree.raw(name)).into_owned();
    draft.names[star_color.index()] = text("PB");
    draft.names[(!star_color).index()] = text("PW");
    (draft.event, draft.detail) = (text("EV"), text("RD"));
    draft.date = match (text("DT"), tree.raw("TS")) {
        (moment, "") => moment,
        (moment, time) => date::join(moment.split('_').next().unwrap_or_default().into(), time),
    };
    read_result(tree.raw("RE"), star_color, draft);
    draft.set_reason(tree.raw("RN"));
    // In agon's own files, this marks a win that has no score.
    if draft.has_agon_reason && tree.raw("RE").ends_with(":s") {
        draft.margin = None;
    }
    for mv in tree.moves() {
        // A move may be followed by an evaluation and a time, each after a `/`. But a `/` that is
        // followed by a letter is part of the move, and introduces the arrow's square.
        let is_extra = |&at: &usize| !mv.raw[at + 1..].starts_with(char::is_alphabetic);
        let end = mv.raw.match_indices('/').map(|(at, _)| at).find(is_extra);
        draft.push(mv.at, mv.raw[..end.unwrap_or(mv.raw.len())].trim());
    }
}

/// Reads the opening from the `BO` property. Returns the colour that agon gives to GGF's `*`.
fn read_board(tree: &SgfTree, draft: &mut Draft) -> Color {
    let board = tree.raw("BO");
    let Some((size, signs)) = board.split_once(char::is_whitespace) else {
        return Color::White;
    };
    let mut setup = BoardSetup::of_size(size, draft);
    let signs: Vec<char> = signs.chars().filter(|sign| !sign.is_whitespace()).collect();
    let color =
        |sign: char| Color::ALL.into_iter().find(|c| SIGNS[c.index()].eq_ignore_ascii_case(&sign));
    let is_whole = signs.len() == squares(setup.game).count() + 1;
    let Some(first) = signs.last().copied().and_then(color).filter(|_| is_whole) else {
        draft.reject(draft.at, "BO needs the size, a sign for each square, and * or O to move");
        return Color::White;
    };
    // In other programs' files, whichever side moves first becomes agon's White. In agon's own
    // files, `*` is always agon's White, even if `O` moves first.
    let is_own = tree.raw("PC") == "agon";
    let (star_color, side) = if is_own { (Color::White, first) } else { (first, Color::White) };
    for (square, &sign) in squares(setup.game).zip(&signs).filter(|(_, sign)| **sign != '-') {
        let amazon =
            |owner| Piece::Amazon(if owner == Color::White { star_color } else { !star_color });
        setup.put(square, Some(color(sign).map_or(Piece::Arrow, amazon)));
    }
    draft.set_opening(setup.game.as_str(), &setup.diagram(side, false));
    star_color
}

fn read_result(text: &str, star_color: Color, draft: &mut Draft) {
    let (margin, how) = text.split_once(':').unwrap_or((text, ""));
    match margin.trim().parse::<f64>().ok().filter(|margin| margin.is_finite()) {
        Some(0.0) if matches!(how, "r" | "t") => {}
        Some(0.0) => draft.result = Some(Outcome::Draw),
        Some(margin) => {
            draft.result = Some(win_for(if margin > 0.0 { star_color } else { !star_color }));
            match how {
                "r" => draft.reason = Some(Reason::Resign),
                "t" => draft.reason = Some(Reason::Time),
                _ => draft.set_margin(margin.abs()),
            }
        }
        None if matches!(margin, "" | "?") => {}
        None => {
            let text = excerpt(text);
            draft.reject_with_remedy(
                draft.at,
                format!("RE[{text}] is not a result"),
                "write a margin, or ?",
            );
        }
    }
}
