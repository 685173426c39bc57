//! Reads a row that is one game.

use agon_model::{Problem, escape::from_cell, normalize_name, parse_default, parse_outcome};
use agon_rating::Outcome;
use csv::StringRecord;

use super::{
    column_names::{ColumnNames, plain_name},
    player_columns::{PlayerColumns, Sides},
    row::{cell, check_names, is_blank, is_one_of},
    score::{parse_margin, parse_score},
};
use crate::{
    bye::is_bye,
    results_builder::{Loss, ResultsBuilder},
};

const WINS: [Outcome; 2] = [Outcome::WhiteWins, Outcome::BlackWins];
const FORFEITS: [&str; 7] = ["time", "illegal", "crash", "memory", "processes", "disk", "forfeit"];

/// The columns that say how a game ended. An [`Outcome`]'s White is the row's first player.
pub struct GameColumns {
    result: Option<usize>,
    winner: Option<usize>,
    /// In a table of winners and losers, a column that says whether the game was drawn after all.
    draw: Option<usize>,
    /// White's margin.
    score: Option<usize>,
    /// The winner's margin.
    margin: Option<usize>,
    reason: Option<usize>,
    /// The warnings about columns that look as if they would be read, and are not.
    unread: Vec<Problem>,
    /// Whether a column gives the first player's colour, so that `1-0` may be from either side.
    has_own_colour: bool,
    /// Whether this is a round's sheet, where a bye has no Black and the margin is the winner's.
    is_sheet: bool,
}

impl GameColumns {
    pub fn find(names: &ColumnNames, sides: Sides) -> Option<Self> {
        let (has_colours, is_winner_first) = (sides == Sides::Colours, sides == Sides::WinnerFirst);
        let (score, margin) = (names.find(&["score"]), names.find(&["margin"]));
        let is_sheet =
            has_colours && ["round", "board"].iter().all(|it| names.find(&[it]).is_some());
        let columns = Self {
            is_sheet,
            result: names.find(&["result", "outcome"]),
            winner: names.find(&["winner", "winnername", "winnerid"]).filter(|_| !is_winner_first),
            draw: names.find(&["draw", "drawn", "isdraw", "tie"]).filter(|_| is_winner_first),
            score: score.filter(|_| has_colours),
            margin: margin.filter(|_| !has_colours || is_sheet && score.is_none()),
            reason: names.find(&["reason"]),
            unread: unread_columns(names, has_colours, is_sheet),
            has_own_colour: names.find(&["colour", "color", "side"]).is_some(),
        };
        (is_winner_first || columns.result.or(columns.winner).is_some()).then_some(columns)
    }

    pub fn has_result(&self) -> bool {
        self.result.is_some()
    }

    pub fn used(&self) -> Vec<usize> {
        let columns =
            [self.result.or(self.winner), self.draw, self.score, self.margin, self.reason];
        columns.into_iter().flatten().collect()
    }

    pub fn warn_of_unread_columns(&self, results: &mut ResultsBuilder) {
        self.unread.iter().for_each(|problem| results.warn(None, problem.clone()));
    }

    pub fn add(
        &self,
        row: &StringRecord,
        names: [&str; 2],
        players: &PlayerColumns,
        results: &mut ResultsBuilder,
    ) -> Result<(), Problem> {
        let ((result, remark), winner) =
            (split_remark(cell(row, self.result)), cell(row, self.winner));
        let is_one_name = names[0].is_empty() != names[1].is_empty();
        if is_bye(names[0]) || is_bye(names[1]) || is_one_name && (self.is_sheet || is_bye(result))
        {
            let is_unstated = |text: &str| is_blank(text) || is_bye(text) || text == "*";
            let is_stated = !is_unstated(result) || !is_unstated(winner);
            let outcome = is_stated
                .then(|| self.outcome(row, [result, winner], names, players))
                .transpose()?;
            let points = outcome.map(Outcome::white_points).map(|first| [first, 1.0 - first]);
            return results.add_bye(names, points);
        }
        if players.sides == Sides::WinnerFirst && is_one_of(names[0], &["draw", "tie"]) {
            let remedy = "name both players, and write draw in a column called result";
            return Err(Problem::new("the row does not say who drew", remedy));
        }
        check_names(names)?;
        if self.is_sheet && is_one_of(result, &["void"]) {
            return Ok(());
        }
        // A table may have millions of rows, so the usual results skip the search for a default.
        let is_plain = matches!(cell(row, self.result), "1-0" | "0-1" | "" | "1/2-1/2");
        if !is_plain && players.sides != Sides::WinnerFirst {
            match parse_default(cell(row, self.result)) {
                Some(Outcome::Draw) if self.is_sheet => return Ok(()),
                Some(Outcome::Draw) | None => {}
                Some(outcome) => {
                    return results.add_game(names, outcome, None, Loss::Default, "default");
                }
            }
        }
        let outcome = self.outcome(row, [result, winner], names, players)?;
        let score = match self.margin {
            None => parse_score(cell(row, self.score), outcome)?,
            margin => parse_margin(cell(row, margin), outcome)?,
        };
        let reason = Some(cell(row, self.reason)).filter(|it| !it.is_empty());
        let loss = match reason.unwrap_or_default() {
            reason if is_one_of(reason, &["default"]) => Loss::Default,
            reason if is_one_of(reason, &FORFEITS) || is_one_of(remark, &FORFEITS) => Loss::Forfeit,
            _ => Loss::Played,
        };
        results.add_game(names, outcome, score, loss, reason.unwrap_or(remark.trim()))
    }

    fn outcome(
        &self,
        row: &StringRecord,
        [result, winner]: [&str; 2],
        names: [&str; 2],
        players: &PlayerColumns,
    ) -> Result<Outcome, Problem> {
        let by_winner = || parse_winner(winner, names, players);
        let has_winner = || self.result.is_none() || !is_blank(winner);
        match players.sides {
            Sides::Colours => match parse_outcome(result) {
                Ok(stated) if !is_blank(winner) && by_winner().is_ok_and(|won| won != stated) => {
                    let cause = format!("the winner `{winner}` contradicts the result {stated}");
                    Err(Problem::new(cause, "mend one of them"))
                }
                Ok(stated) => Ok(stated),
                Err(_) if has_winner() => by_winner(),
                Err(problem) => win_by_name(result, names).ok_or(problem),
            },
            Sides::WinnerFirst => match cell(row, self.draw) {
                mark if is_one_of(mark, &["1", "true", "yes", "y", "x", "draw"]) => {
                    Ok(Outcome::Draw)
                }
                _ => parse_result_beside_winner(result, names),
            },
            _ if has_winner() => by_winner(),
            _ => self.parse_own_result(result, names),
        }
    }

    /// Reads a result from the first player's side, in a table that has no colours.
    fn parse_own_result(&self, text: &str, names: [&str; 2]) -> Result<Outcome, Problem> {
        let words = "write win, draw or loss for the first player, or the winner's name";
        // Players may be numbered, but a result of 1 is still a point.
        if let Some(win) = win_by_name(text, names).filter(|_| text.parse::<f64>().is_err()) {
            return Ok(win);
        }
        match plain_name(text).as_str() {
            "win" | "won" | "w" => Ok(Outcome::WhiteWins),
            "loss" | "lost" | "lose" | "l" => Ok(Outcome::BlackWins),
            word if word.starts_with("white") || word.starts_with("black") => Err(Problem::new(
                format!("the result is `{text}`, but no column says who that was"),
                words,
            )),
            "10" | "01" if self.has_own_colour && text.parse::<f64>().is_err() => {
                Err(Problem::new(
                    format!("`{text}` may be from White's side or the first player's"),
                    words,
                ))
            }
            _ => parse_outcome(text),
        }
    }
}

fn unread_columns(names: &ColumnNames, has_colours: bool, is_sheet: bool) -> Vec<Problem> {
    let has = |name| names.find(&[name]).is_some();
    let score = Problem::new(
        "the column `score` is not read, as the table has no White",
        "if it is the winner's margin, call it `margin`",
    );
    let margin = Problem::new(
        "the column `margin` is not read, as it may be White's or the winner's",
        "give White's margin in a column called `score`",
    );
    let games = Problem::new(
        "the column `games` is not read, so each row is one game",
        "for several games in a row, give columns of wins and losses",
    );
    let cases = [
        (!has_colours && has("score") && !has("margin"), score),
        (has_colours && !is_sheet && has("margin") && !has("score"), margin),
        (has("games"), games),
    ];
    cases.into_iter().filter_map(|(applies, problem)| applies.then_some(problem)).collect()
}

/// Splits a result from a remark after it, as in `1-0 (time)` or `0-1, resigned`.
fn split_remark(text: &str) -> (&str, &str) {
    let parts = text.strip_suffix(')').and_then(|text| text.split_once('('));
    let is_result = |(result, _): &(&str, &str)| parse_outcome(result).is_ok();
    // A comma after a lone digit, or with no space after it, is a decimal comma.
    let before_comma = || {
        let (result, rest) = text.split_once(',').filter(|(result, _)| result.len() > 1)?;
        Some((result, rest.strip_prefix(' ')?))
    };
    parts.filter(is_result).or_else(|| before_comma().filter(is_result)).unwrap_or((text, ""))
}

/// Reads the result in a row that names its winner first. Such a cell may still say that the game
/// was drawn, or never played, so only a known kind of win is taken as one.
fn parse_result_beside_winner(text: &str, names: [&str; 2]) -> Result<Outcome, Problem> {
    const DRAWS: [&str; 5] = ["draw", "drawn", "tie", "tied", "stalemate"];
    const WINNING_WORDS: [&str; 6] = ["win", "won", "w", "resign", "resigned", "resignation"];
    let word = text.split([' ', ',', '(']).next().unwrap_or_default();
    let numbers = word.split_once(['-', '–', ':']).map(|(a, b)| [a, b].map(str::parse::<u32>));
    let outcome = parse_outcome(text).ok();
    if outcome == Some(Outcome::Draw) || is_one_of(word, &DRAWS) {
        return Ok(Outcome::Draw);
    }
    // The numbers may be in the order of the colours, so either may be the winner's.
    let is_win = matches!(numbers, Some([Ok(a), Ok(b)]) if a != b)
        || outcome == Some(Outcome::WhiteWins)
        || is_blank(text)
        || is_one_of(word, &WINNING_WORDS)
        || is_one_of(word, &FORFEITS)
        || is_one_of(text, &["black"])
        || win_by_name(text, names) == Some(Outcome::WhiteWins);
    is_win.then_some(Outcome::WhiteWins).ok_or_else(|| {
        Problem::new(
            format!("the result `{text}` does not say that {} won", names[0]),
            "write win or draw, or delete the row; if the column means something else, rename it",
        )
    })
}

/// Reads a cell that names the winner, or the winner's column, or says that the game was drawn.
fn parse_winner(text: &str, names: [&str; 2], players: &PlayerColumns) -> Result<Outcome, Problem> {
    let word = plain_name(text);
    let is_side = |&side: &usize| {
        let mark = players.marks[side];
        let is_initial = players.sides == Sides::Colours && word == mark[..1];
        word == players.names[side] || text.eq_ignore_ascii_case(mark) || is_initial
    };
    let by_side = || (0..2).find(is_side).map(|side| WINS[side]);
    let drawn = || parse_outcome(text).ok().filter(|&outcome| outcome == Outcome::Draw);
    win_by_name(text, names).or_else(by_side).or_else(drawn).ok_or_else(|| {
        let cause = match is_blank(text) {
            true => "the game has no winner".into(),
            false => format!("the winner `{text}` is neither of the row's players"),
        };
        Problem::new(cause, "write a player's name or draw, or delete the row")
    })
}

/// A win for the player that `text` names. Letter case matters only if it tells the two apart.
fn win_by_name(text: &str, names: [&str; 2]) -> Option<Outcome> {
    let name = normalize_name(text);
    let name = from_cell(&name);
    let is_alike = |own: &&str| own.to_lowercase() == name.to_lowercase();
    let side =
        names.iter().position(|own| *own == name).or_else(|| names.iter().position(is_alike));
    side.filter(|_| !name.is_empty()).map(|side| WINS[side])
}
