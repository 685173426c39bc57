//! Takes only the results from a record file, so that it can be rated without being imported.

use std::{cell::Cell, collections::BTreeSet, path::Path};

use agon_model::{FileError, Problem, Reason, normalize_name, units::counted};
use agon_rating::Outcome;
use agon_rules::GameName;

use super::{
    detect_type::reader_for,
    draft::{Draft, Rejection},
    replay::check_header,
    replayed::{Ending, Replayed},
    scanning::without_invisible_marks,
};
use crate::{
    bye::is_bye,
    results_builder::{Loss, ResultsBuilder},
};

/// Adds the results of the games in `text`. Returns whether it holds any game.
pub fn add_results(
    text: &str,
    path: &Path,
    wanted: Option<GameName>,
    results: &mut ResultsBuilder,
) -> Result<bool, FileError> {
    let text = without_invisible_marks(text);
    // Games come in order, so the count goes on from the last place that was asked for.
    let known = Cell::new((0, 1));
    let line = |at: usize| {
        let (from, line) = Some(known.get()).filter(|&(from, _)| from <= at).unwrap_or((0, 1));
        let at = at.min(text.len());
        let line = line + memchr::memchr_iter(b'\n', &text.as_bytes()[from..at]).count() as u64;
        known.set((at, line));
        line
    };
    let mut reader = ResultsReader { wanted, ..ResultsReader::default() };
    let mut refusal = None;
    reader_for(&text)(&text, &mut |draft| {
        if refusal.is_none() {
            results.move_to_line(&|| line(draft.at));
            results.label(&|| [&draft.date, &draft.event].map(|text| text.trim().into()));
            refusal = reader.add(draft, results).err();
        }
    });
    if let Some(Rejection { at, problem }) = refusal {
        return Err(FileError::at_line(path, line(at), problem));
    }
    if reader.games == reader.without_names.count {
        return match reader.without_names.first {
            None => Ok(false),
            Some(Rejection { at, problem }) => Err(FileError::at_line(path, line(at), problem)),
        };
    }
    let is_other_game = !reader.kinds.is_empty() || reader.of_unknown_kind.count > 0;
    results.lacks = wanted.filter(|wanted| is_other_game && !reader.kinds.contains(wanted));
    if results.lacks.is_some() {
        return Ok(true);
    }
    results.game = reader.only_game(path)?;
    // A file in which nothing replays is of another game, and has no mistake to report.
    let not_replayed =
        if reader.kinds.is_empty() { GameWarning::default() } else { reader.not_replayed };
    for (warning, what) in [
        (reader.without_names, "left out"),
        (reader.without_result, "left out"),
        (reader.of_unknown_kind, "left out"),
        (not_replayed, "counted as stated"),
        (reader.disputed, "in doubt"),
    ] {
        if let Some(Rejection { at, problem }) = warning.first {
            let games = counted(warning.count, "game");
            let which = if warning.count > 1 { ", the first being" } else { ":" };
            results.warn(Some(line(at)), format_args!("{games} {what}{which} {problem}"));
        }
    }
    Ok(true)
}

/// The games that one warning is about.
#[derive(Default)]
struct GameWarning {
    count: usize,
    first: Option<Rejection>,
}

impl GameWarning {
    fn extend(&mut self, found: Option<Rejection>) {
        self.count += usize::from(found.is_some());
        self.first = self.first.take().or(found);
    }
}

#[derive(Default)]
struct ResultsReader {
    wanted: Option<GameName>,
    games: usize,
    /// The kinds of game that were found, whether or not they are wanted.
    kinds: BTreeSet<GameName>,
    without_names: GameWarning,
    without_result: GameWarning,
    of_unknown_kind: GameWarning,
    not_replayed: GameWarning,
    disputed: GameWarning,
}

impl ResultsReader {
    fn add(&mut self, mut draft: Draft, results: &mut ResultsBuilder) -> Result<(), Rejection> {
        self.games += 1;
        let (at, game) = (draft.at, format!("game {}{}", self.games, draft.players()));
        let in_game = |at, problem: Problem| Rejection { at, problem: problem.within(&game) };
        check_header(&mut draft).map_err(|fault| in_game(fault.at, fault.problem))?;
        let names = draft.names.each_ref().map(|name| normalize_name(name).trim().to_owned());
        let names = names.each_ref().map(String::as_str);
        if names.into_iter().any(is_bye) && draft.words.is_empty() {
            let points = draft.result.map(Outcome::white_points).map(|white| [white, 1.0 - white]);
            return results.add_bye(names, points).map_err(|problem| in_game(at, problem));
        }
        if names.contains(&"") {
            let problem = Problem::new("a player has no name", "name both White and Black");
            self.without_names.extend(Some(in_game(at, problem)));
            return Ok(());
        }
        let Replayed { kind, ending, fault, dispute } = Replayed::of(draft);
        self.kinds.extend(kind);
        let fault = fault.map(|fault| in_game(fault.at, fault.problem));
        if self.wanted.is_some() && self.wanted != kind && (kind.is_some() || fault.is_some()) {
            // A game of no known kind may be a wanted one whose first move is mistyped.
            self.of_unknown_kind.extend(fault.filter(|_| kind.is_none()));
            return Ok(());
        }
        let Some(Ending { outcome, score, reason }) = ending else {
            let problem = Problem::new("it has no result", "add one");
            self.without_result.extend(Some(in_game(at, problem)));
            return Ok(());
        };
        self.not_replayed.extend(fault);
        self.disputed.extend(dispute.map(|problem| in_game(at, problem)));
        if names[0] == names[1] {
            return Ok(());
        }
        let loss = match reason.filter(|_| outcome != Outcome::Draw) {
            Some(Reason::Default) => Loss::Default,
            Some(reason) if reason.is_forfeit() => Loss::Forfeit,
            _ => Loss::Played,
        };
        let reason = reason.map(|reason| reason.to_string()).unwrap_or_default();
        results
            .add_game(names, outcome, score, loss, &reason)
            .map_err(|problem| in_game(at, problem))
    }

    /// The kind of game that the results are of, if that is known. Several kinds are refused.
    fn only_game(&self, path: &Path) -> Result<Option<GameName>, FileError> {
        match (self.wanted, &Vec::from_iter(self.kinds.iter().copied())[..]) {
            (Some(wanted), kinds) if kinds.contains(&wanted) => Ok(Some(wanted)),
            (_, [first, second, ..]) => {
                let cause = format!("holds games of both {first} and {second}");
                Err(FileError::in_file(path, cause, "choose one with --game"))
            }
            (_, kinds) => Ok(kinds.first().copied()),
        }
    }
}
