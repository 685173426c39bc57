//! PGN: tags, then agon's own moves. It serves every game.

use std::io::{self, Write};

use agon_rules::Color;

use super::{
    Draft, Sheet, date, excerpt, lines,
    movetext::{self, Token},
    offset,
    replay::LONGEST_NOTE,
    spelled,
};
use crate::{Reason, escape::unspell};

const LINE_WIDTH: usize = 79;

/// Writes one game, and an empty line after it.
pub fn write(sheet: &Sheet, to: &mut dyn Write) -> io::Result<()> {
    let verdict = sheet.verdict.as_ref();
    let result = verdict.map_or("*".into(), |verdict| verdict.result.to_string());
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
        ("Termination", verdict.map(|verdict| verdict.reason.to_string())),
        ("TerminationDetails", verdict.and_then(|verdict| verdict.detail.clone())),
        ("Score", verdict.and_then(|verdict| Some(verdict.score?.to_string()))),
        ("GameId", sheet.id.clone()),
    ] {
        if let Some(value) = value {
            // A lone `?` means that the name is unknown.
            let also = if matches!(name, "White" | "Black") && value == "?" { "?" } else { "" };
            let value = spelled(&value, also).replace('\\', "\\\\").replace('"', "\\\"");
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

pub(super) fn find(text: &str) -> Option<usize> {
    lines(text).find(|(_, line)| is_tag(line)).map(|(at, _)| at)
}

pub(super) fn is_tag(text: &str) -> bool {
    tag(text).is_some()
}

/// The name and value of the tag that `text` begins with, and what follows it.
fn tag(text: &str) -> Option<(&str, String, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    // A word processor curls the quotes.
    let rest = rest.trim_start().strip_prefix(['"', '“']).filter(|_| !name.is_empty())?;
    let (mut value, mut chars) = (String::new(), rest.chars());
    loop {
        match chars.next().filter(|&c| c != '\n')? {
            '\\' if chars.as_str().starts_with(['\\', '"']) => value.extend(chars.next()),
            quote @ ('"' | '”') => match chars.as_str().trim_start_matches(' ').strip_prefix(']')
            {
                Some(after) if quote == '"' || !has_straight_end(after) => {
                    return Some((name, value, after));
                }
                _ => value.push(quote),
            },
            c => value.push(c),
        }
    }
}

/// Whether a curled quote is only a part of the value, which ends later on the line.
fn has_straight_end(rest: &str) -> bool {
    rest.chars().take(LONGEST_NOTE).find(|c| matches!(c, '"' | '\n')) == Some('"')
}

pub(super) fn read(text: &str, take: &mut dyn FnMut(Draft)) {
    let mut rest = &text[find(text).unwrap_or(0)..];
    while !rest.is_empty() {
        let mut draft = Draft::at(offset(text, rest));
        let has_tags = read_tags(text, &mut rest, &mut draft);
        let mut has_moves = false;
        while let Some((from, token)) = movetext::next(&mut rest) {
            let at = offset(text, from);
            match token {
                Token::Number(_) => has_moves = true,
                Token::Word(word) => draft.push(at, word),
                Token::Unclosed(mark) => draft.fail_unclosed(at, mark),
                Token::Result(result) => {
                    draft.set_result(at, &result);
                    break;
                }
            }
        }
        // Words between games, such as a signature, are no game.
        if has_tags || has_moves && draft.words.iter().any(|(_, word)| super::is_move_like(word)) {
            take(draft);
        }
        rest = rest.trim_start();
    }
}

/// Takes a game's tags off `rest`, and says if there were any.
fn read_tags(text: &str, rest: &mut &str, draft: &mut Draft) -> bool {
    let [mut game, mut position, mut day, mut time] = [const { String::new() }; 4];
    let has_tags = rest.starts_with('[');
    let mut seen = [false; 3];
    while rest.starts_with('[') {
        let at = offset(text, rest);
        let Some((name, value, after)) = tag(rest) else {
            let (line, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
            draft.fail(at, format!("`{}` is not a tag; write [Name \"value\"]", excerpt(line)));
            *rest = after.trim_start();
            continue;
        };
        let name = name.to_ascii_lowercase();
        // A tag that comes again belongs to the next game: this one has no moves.
        let once = ["event", "white", "black"].iter().position(|once| *once == name);
        if once.is_some_and(|index| std::mem::replace(&mut seen[index], true)) {
            break;
        }
        // Comments may stand between tags.
        let mut ahead = after;
        *rest = if movetext::next(&mut ahead).is_none() { ahead } else { after.trim_start() };
        if value == "?" && name != "terminationdetails" {
            continue;
        }
        let value = unspell(&value).into_owned();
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
