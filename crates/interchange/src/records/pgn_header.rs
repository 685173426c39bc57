//! Reads the tags before a PGN game's moves.

use agon_model::{Problem, Reason, escape::unescape};

use super::{
    date,
    draft::Draft,
    move_tokens,
    pgn_tag::{is_meant_as_tag, tag},
    scanning::{excerpt, offset},
};

/// Reads a game's tags into `draft`, and advances `rest` past them. Returns whether there were any
/// tags.
pub fn read_tags(text: &str, rest: &mut &str, draft: &mut Draft) -> bool {
    let mut score = None;
    let [mut game, mut position, mut day, mut time] = [const { String::new() }; 4];
    let is_at_tag = |rest: &str| rest.starts_with('[') || is_meant_as_tag(rest);
    let has_tags = is_at_tag(rest);
    let mut seen = [false; 3];
    let (mut is_cutegames, mut sides_to_come) = (false, [].iter());
    while is_at_tag(rest) {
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
        let name =
            sides_to_come.next().copied().map_or_else(|| name.to_ascii_lowercase(), String::from);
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
            "event" if value != "*" => draft.event = value,
            "site" => is_cutegames = value == "CuteGames",
            // The user of cutegames names the players' tags, but the first is always the first
            // mover.
            "round" if is_cutegames => sides_to_come = ["white", "black"].iter(),
            "date" if day.is_empty() => day = value,
            "time" if time.is_empty() => time = value,
            "utcdate" => day = value,
            "utctime" => time = value,
            "variant" | "game" => game = value,
            "fen" => position = value,
            "result" => draft.set_result(at, &value),
            "score" => score = value.parse::<f64>().ok(),
            "terminationdetails" => draft.detail = value,
            "termination" | "adjudicated" => read_reason(&value, draft),
            _ => {}
        }
    }
    // Other programs mean other things by this tag.
    if let Some(score) = score.filter(|_| draft.has_agon_reason) {
        draft.set_margin(score.abs());
    }
    let [_, has_white, has_black] = seen;
    if has_white != has_black {
        let missing = if has_white { "Black" } else { "White" };
        let remedy = format!("add [{missing} \"name\"], or mend its spelling");
        draft.warning = Some(Problem::new(format!("it has no {missing} tag"), remedy));
    }
    draft.set_opening(&game, &position);
    draft.date = date::join(day, &time);
    has_tags
}

/// Reads how the game ended, in the words of agon, of PGN's standard or of cutegames.
fn read_reason(words: &str, draft: &mut Draft) {
    draft.reason = Some(match words.to_lowercase().as_str() {
        "time forfeit" | "out of time" => Reason::Time,
        "rules infraction" | "illegal move" => Reason::Illegal,
        "crashed" => Reason::Crash,
        "resignation" | "resigned" => Reason::Resign,
        "maximum game length" => Reason::MaxTurns,
        word => return draft.set_reason(word),
    });
}
