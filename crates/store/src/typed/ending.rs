//! Works out how a game ended from a typed result, and from the margin, position or record with it.

use std::path::Path;

use agon_interchange::{
    records::{self, LARGEST_FILE_MIB, ScoreSheet},
    text,
};
use agon_model::{
    FileError, GameEnd, GameRecord, Opening, Problem, Reason, parse_default, parse_outcome,
    score_from_margin,
};
use agon_rating::Outcome;
use agon_rules::Game;
use agon_tournament::{GameKey, JournalIndex, PlayerId};

use super::names::find_player;

/// What comes with a result.
#[derive(Clone, Debug)]
pub enum Evidence {
    /// Perhaps the winner's margin.
    Margin(Option<f64>),
    /// The last position, which is counted.
    Position(Opening),
    /// The games of a record file. One of them is replayed and counted.
    Record(Vec<ScoreSheet>),
}

/// The games in a record file, which must all be legal.
pub fn read_record(path: &Path, warnings: &mut Vec<String>) -> Result<Evidence, FileError> {
    let read = records::read(&text::read(path, LARGEST_FILE_MIB, warnings)?);
    for found in read.problems {
        let error = FileError::at_line(path, found.line, found.problem);
        if !found.is_kept {
            return Err(error);
        }
        warnings.push(error.to_string());
    }
    if read.games.is_empty() {
        return Err(FileError::in_file(path, "holds no game record", "is it the right file?"));
    }
    Ok(Evidence::Record(read.games))
}

/// Reads a result for the game `key`. Figures such as `1-0` are for the player named `first`.
pub(super) fn parse_result(
    index: &JournalIndex,
    key: GameKey,
    first: PlayerId,
    text: &str,
    is_default: bool,
) -> Result<GameEnd, Problem> {
    let wins = [Outcome::WhiteWins, Outcome::BlackWins];
    let winner = |player| wins[usize::from(player != key.players[0])];
    let is_colour = text.trim().starts_with(['w', 'W', 'b', 'B']);
    let for_white = |outcome| match outcome {
        _ if is_colour => outcome,
        Outcome::WhiteWins => winner(first),
        Outcome::BlackWins => wins[usize::from(first == key.players[0])],
        Outcome::Draw => Outcome::Draw,
    };
    if let Some(outcome) = parse_default(text) {
        return Ok(GameEnd::new(for_white(outcome), Reason::Default));
    }
    let named = text.contains(char::is_alphabetic).then(|| find_player(index, text).ok()).flatten();
    let is_whole_name =
        |player: &PlayerId| index.name(*player).to_lowercase() == text.trim().to_lowercase();
    let outcome = match (named.filter(|it| key.players.contains(it)), parse_outcome(text)) {
        // A player may be called Black, and have White.
        (Some(player), parsed) if parsed.is_err() || is_whole_name(&player) => winner(player),
        (_, parsed) => for_white(parsed?),
    };
    if is_default && outcome == Outcome::Draw {
        return Err(Problem::new("a default is not a draw", "if neither player came, write 0-0"));
    }
    Ok(GameEnd::new(outcome, if is_default { Reason::Default } else { Reason::Reported }))
}

/// The record of the game `key`. `typed` is the result, if one was given.
pub(super) fn make_record(
    index: &JournalIndex,
    key: GameKey,
    typed: Option<GameEnd>,
    evidence: &Evidence,
) -> Result<GameRecord, Problem> {
    let (id, game) = (index.id(key), index.event().game);
    let no_result = || Problem::new("nothing says who won", "give the result, such as 1-0");
    let is_default = typed.as_ref().is_some_and(|end| end.reason == Reason::Default);
    let agree = |shown: GameEnd, what: &str, remedy: &str| match &typed {
        Some(typed) if typed.result != shown.result => {
            let result = match shown.result {
                Outcome::Draw => "a draw".into(),
                won => format!("a win for {}", id.names()[usize::from(won == Outcome::BlackWins)]),
            };
            let margin =
                shown.score.map_or(String::new(), |it| format!(" by {}", it.as_f64().abs()));
            Err(Problem::new(
                format!("the {what} is {result}{margin}, but the result says otherwise"),
                remedy,
            ))
        }
        _ => Ok(shown),
    };
    match evidence {
        Evidence::Margin(None) => {
            Ok(GameRecord::new(id, &game.start(), &[], typed.ok_or_else(no_result)?))
        }
        _ if is_default => {
            let cause = "a game that was lost by default has no margin, position or record";
            Err(Problem::new(cause, "leave that out"))
        }
        Evidence::Margin(Some(margin)) => {
            let end = typed.ok_or_else(no_result)?;
            let end = GameEnd { score: score_from_margin(*margin, end.result, game)?, ..end };
            Ok(GameRecord::new(id, &game.start(), &[], end))
        }
        Evidence::Position(opening) => {
            let end = GameEnd::on_board(&opening.reached()).ok_or_else(|| {
                let cause = "the position is still open, so it cannot be counted";
                Problem::new(cause, "check it, or give the result without it")
            })?;
            let remedy = format!("check who is to move, and that {} has White", id.white);
            let end = agree(end, "position", &remedy)?;
            Ok(GameRecord::new(id, &opening.position, &opening.moves, end))
        }
        Evidence::Record(games) => {
            let sheet = game_of(index, key, games)?;
            if sheet.opening.name() != game {
                let cause = format!("the record is of {}, and the event of {game}", sheet.game());
                return Err(Problem::new(cause, "is it the right file?"));
            }
            let remedy = format!("check both, and that {} has White", id.white);
            let end = sheet.end.clone().map(|end| agree(end, "record", &remedy)).transpose()?;
            let end = end.or(typed).ok_or_else(no_result)?;
            let record = GameRecord::new(id, &sheet.opening, &sheet.moves, end);
            Ok(GameRecord { started: sheet.started, ..record })
        }
    }
}

/// The one of `games` that has the players of `key`. A game alone in its file may have names that
/// the event does not know, such as those on a server.
fn game_of<'g>(
    index: &JournalIndex,
    key: GameKey,
    games: &'g [ScoreSheet],
) -> Result<&'g ScoreSheet, Problem> {
    let fits = |sheet: &&ScoreSheet| {
        sheet.names.iter().zip(key.players).all(|(name, player)| {
            find_player(index, name).map_or(games.len() == 1, |named| named == player)
        })
    };
    let [white, black] = key.players.map(|player| index.name(player));
    let cause = match (&Vec::from_iter(games.iter().filter(fits))[..], games) {
        ([only], _) => return Ok(only),
        ([], [ScoreSheet { names: [first, second], .. }]) => {
            format!("the record has {first} as White against {second}, not {white} against {black}")
        }
        (found, _) => {
            format!("the file has {} games of {white} as White against {black}", found.len())
        }
    };
    Err(Problem::new(cause, "give that game alone, or the result without it"))
}
