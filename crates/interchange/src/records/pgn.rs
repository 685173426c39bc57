//! Reads and writes PGN: tags, then the moves in agon's notation. PGN can hold every kind of game
//! that agon plays.

use std::io::{self, Write};

use agon_model::{Reason, escape::unescape};
use agon_rules::Color;

use super::{
    date,
    draft::Draft,
    move_tokens::{self, Token},
    pgn_tag::{is_tag, tag},
    scanning::{escaped, excerpt, is_move_like, lines, offset},
    score_sheet::ScoreSheet,
};

const LINE_WIDTH: usize = 79;

/// Writes one game, and an empty line after it.
pub fn write(sheet: &ScoreSheet, to: &mut dyn Write) -> io::Result<()> {
    let end = sheet.end.as_ref();
    let result = end.map_or("*".into(), |end| end.result.to_string());
    let day = sheet.started.map(|moment| moment.strftime("%Y.%m.%d").to_string());
    let opening = (sheet.opening != sheet.game().start()).then(|| sheet.opening.to_string());
    for (name, value) in [
        ("Event", sheet.event.clone().or(Some("?".into()))),
        ("Site", Some("?".into())),
        ("Date", day.or(sheet.date.clone()).or(Some("????.??.??".into()))),
        ("Round", Some("?".into())),
        ("White", Some(sheet.names[0].clone())),
        ("Black", Some(sheet.names[1].clone())),
        ("Result", Some(result.clone())),
        ("Variant", Some(sheet.game().to_string())),
        ("SetUp", opening.as_ref().map(|_| "1".into())),
        ("FEN", opening),
        ("UTCTime", sheet.started.and_then(date::time_of)),
        ("Termination", end.map(|end| end.reason.to_string())),
        ("TerminationDetails", end.and_then(|end| end.detail.clone())),
        ("Score", end.and_then(|end| Some(end.score?.to_string()))),
        ("GameId", sheet.id.clone()),
    ] {
        if let Some(value) = value {
            // In PGN a lone `?` means an unknown name, so a player who is really called `?` is
            // escaped.
            let also = if matches!(name, "White" | "Black") && value == "?" { "?" } else { "" };
            let value = escaped(&value, also).replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(to, "[{name} \"{value}\"]")?;
        }
    }
    let mut number = 1;
    let turns = sheet.turns().enumerate().map(|(turn, (side, played))| {
        number += usize::from(side == Color::White && turn > 0);
        match side {
            Color::White => format!("{number}. {played}"),
            Color::Black if turn == 0 => format!("{number}... {played}"),
            Color::Black => played.to_string(),
        }
    });
    let mut width = LINE_WIDTH;
    for word in turns.chain([result]) {
        let fits = width + 1 + word.len() <= LINE_WIDTH;
        write!(to, "{}{word}", if fits { ' ' } else { '\n' })?;
        width = word.len() + if fits { width + 1 } else { 0 };
    }
    to.write_all(b"\n\n")
}

/// The offset of the first line that begins with a PGN tag.
pub fn find(text: &str) -> Option<usize> {
    lines(text).find(|(_, line)| is_tag(line)).map(|(at, _)| at)
}

pub fn read(text: &str, take: &mut dyn FnMut(Draft)) {
    let mut rest = &text[find(text).unwrap_or(0)..];
    while !rest.is_empty() {
        let mut draft = Draft::at(offset(text, rest));
        let has_tags = read_tags(text, &mut rest, &mut draft);
        let mut has_moves = false;
        while let Some((from, token)) = move_tokens::next(&mut rest) {
            let at = offset(text, from);
            match token {
                Token::Number(_) => has_moves = true,
                Token::Word(word) => draft.push(at, word),
                Token::Unclosed(mark) => draft.reject_unclosed(at, mark),
                Token::Result(result) => {
                    draft.set_result(at, &result);
                    break;
                }
            }
        }
        // Words between games, such as a signature, are not a game.
        if has_tags || has_moves && draft.words.iter().any(|(_, word)| is_move_like(word)) {
            take(draft);
        }
        rest = rest.trim_start();
    }
}

/// Reads a game's tags into `draft`, and advances `rest` past them. Returns whether there were any
/// tags.
fn read_tags(text: &str, rest: &mut &str, draft: &mut Draft) -> bool {
    let [mut game, mut position, mut day, mut time] = [const { String::new() }; 4];
    let has_tags = rest.starts_with('[');
    let mut seen = [false; 3];
    while rest.starts_with('[') {
        let at = offset(text, rest);
        let Some((name, value, after)) = tag(rest) else {
            let (line, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
            draft.reject_with_remedy(
                at,
                format!("`{}` is not a tag", excerpt(line)),
                "write [Name \"value\"]",
            );
            *rest = after.trim_start();
            continue;
        };
        let name = name.to_ascii_lowercase();
        // A second `Event`, `White` or `Black` tag belongs to the next game, so the current game
        // has no moves.
        let once = ["event", "white", "black"].iter().position(|once| *once == name);
        if once.is_some_and(|index| std::mem::replace(&mut seen[index], true)) {
            break;
        }
        // Comments may stand between tags.
        let mut ahead = after;
        *rest = if move_tokens::next(&mut ahead).is_none() { ahead } else { after.trim_start() };
        if value == "?" && name != "terminationdetails" {
            continue;
        }
        let value = unescape(&value).into_owned();
        match name.as_str() {
            "white" => draft.names[0] = value,
            "black" => draft.names[1] = value,
            "event" => draft.event = value,
            "date" if day.is_empty() => day = value,
            "time" if time.is_empty() => time = value,
            "utcdate" => day = value,
            "utctime" => time = value,
            "variant" | "game" => game = value,
            "fen" => position = value,
            "result" => draft.set_result(at, &value),
            "terminationdetails" => draft.detail = value,
            "termination" => match value.to_lowercase().as_str() {
                "time forfeit" => draft.reason = Some(Reason::Time),
                "rules infraction" | "illegal move" => draft.reason = Some(Reason::Illegal),
                "resignation" => draft.reason = Some(Reason::Resign),
                word => draft.set_reason(word),
            },
            _ => {}
        }
    }
    draft.set_opening(&game, &position);
    draft.date = date::join(day, &time);
    has_tags
}
