//! Checks typed results against the pairings, and holds them until all are known to be right.

use std::time::Duration;

use agon_interchange::dates::day_of;
use agon_model::{Decision, FileError, GameRecord, Problem, Reason, Ruling};
use agon_tournament::{
    EventState, GameSummary, JournalIndex, PlayerId, SheetGame,
    format::{interface::Length, properties_of},
};
use jiff::{Timestamp, civil::Date, tz::Offset};
use rustc_hash::FxHashSet;

use super::{
    ending::{Evidence, make_record, parse_result},
    names::find_player,
    pairing::{Choice, Pairings},
};
use crate::{game_reader::GameReader, journal::Journal, journal_line::JournalLine};

/// A result as it was typed.
#[derive(Clone, Debug)]
pub struct TypedResult {
    /// The players, in either order.
    pub names: [String; 2],
    /// The round, if it is not the current one.
    pub round: Option<u16>,
    /// Which game of the meeting it is, from 1, if the names do not say.
    pub game: Option<usize>,
    /// The result. A position or a record may give it instead.
    pub result: Option<String>,
    /// Whether the game was lost by default, even if `result` does not say so.
    pub is_default: bool,
    /// What comes with it.
    pub evidence: Evidence,
}

/// A result that has been accepted.
#[derive(Clone, Debug)]
pub struct Entered {
    /// The game's board.
    pub board: usize,
    /// The game as it now counts.
    pub game: GameRecord,
    /// The result that it corrects, in words.
    pub replaces: Option<String>,
    /// Whether the journal lacks it.
    pub is_new: bool,
}

/// The results of one command.
pub struct Batch<'a> {
    pub(super) pairings: Pairings<'a>,
    played_at: Option<Timestamp>,
    people: FxHashSet<PlayerId>,
    /// The results so far.
    pub entered: Vec<Entered>,
}

impl<'a> Batch<'a> {
    /// An empty batch for games that were played on `day`, or else just now.
    pub fn new(index: &'a JournalIndex, day: Option<Date>) -> Self {
        let rounds = EventState::of(index).round_sheets();
        // Games without moves are told from copies of each other by their times, so a day gets the
        // present time of day.
        let time = Offset::UTC.to_datetime(Timestamp::now()).time();
        let played_at = day.and_then(|day| Offset::UTC.to_timestamp(day.to_datetime(time)).ok());
        Self {
            pairings: Pairings { index, rounds, taken: Default::default() },
            played_at,
            people: index.people(),
            entered: Vec::new(),
        }
    }

    /// Adds a result. If its game has another one, this corrects it.
    pub fn add(&mut self, typed: &TypedResult) -> Result<(), Problem> {
        let (game, first) = self.take_game(
            &typed.names,
            typed.round,
            typed.game.map_or(Choice::Plain, Choice::Numbered),
        )?;
        self.enter(game, first, typed, false)
    }

    /// The game between the players of these `names`, and the player who is named first.
    pub(super) fn take_game(
        &mut self,
        [first, second]: &[String; 2],
        round: Option<u16>,
        choice: Choice,
    ) -> Result<(SheetGame<'a>, PlayerId), Problem> {
        let index = self.pairings.index;
        let players = [find_player(index, first)?, find_player(index, second)?];
        if players[0] == players[1] {
            let cause = format!("`{first}` and `{second}` are both {}", index.name(players[0]));
            return Err(Problem::new(cause, "name the two players"));
        }
        let game = self.pairings.game(players, round, choice)?;
        self.pairings.taken.insert(game.key);
        Ok((game, players[0]))
    }

    pub(super) fn enter(
        &mut self,
        SheetGame { board, key, played }: SheetGame,
        first: PlayerId,
        typed: &TypedResult,
        is_row: bool,
    ) -> Result<(), Problem> {
        let index = self.pairings.index;
        let end = typed
            .result
            .as_ref()
            .map(|text| parse_result(index, key, first, text, typed.is_default));
        let mut game = make_record(index, key, end.transpose()?, &typed.evidence)?;
        let stored = played.map(|it| GameReader::of(index)?.get(it)).transpose();
        let stored = stored.map_err(Problem::plain)?;
        let is_between_engines = key.players.iter().all(|player| !self.people.contains(player));
        let mut replaces = played.map(GameSummary::result_in_words);
        if let Some((summary, stored)) = played.zip(stored.as_ref()) {
            let has_same_moves = matches!(typed.evidence, Evidence::Margin(_))
                || (&game.opening, &game.moves) == (&stored.opening, &stored.moves);
            let (day, old_day) = (self.played_at.map(day_of), stored.started.map(day_of));
            if !(says_no_more(&game, summary) && has_same_moves) {
                self.check_correction(&game, summary, is_row)?;
            } else if let Some(old) =
                old_day.filter(|_| day.is_some() && day != old_day && !is_between_engines)
            {
                (game, replaces) = (stored.clone(), replaces.map(|it| format!("{it} on {old}")));
            } else {
                self.entered.push(Entered {
                    board,
                    game: stored.clone(),
                    replaces: None,
                    is_new: false,
                });
                return Ok(());
            }
        }
        if is_between_engines {
            let cause = format!("{} and {} are both engines", game.id.white, game.id.black);
            return Err(Problem::new(
                cause,
                "`agon run` plays their game, and `agon rule` changes it",
            ));
        }
        // A correction keeps the day of play. Its time is a few nanoseconds later, so that a merge
        // does not take it for a copy of an earlier result.
        let known = self.played_at.or(game.started).or(stored.and_then(|it| it.started));
        let earlier =
            index.set_aside().iter().filter(|it| it.key == key).count() + played.iter().len();
        let shift = Duration::from_nanos(earlier as u64);
        game.started = known.unwrap_or_else(Timestamp::now).checked_add(shift).ok();
        self.entered.push(Entered { board, game, replaces, is_new: true });
        Ok(())
    }

    /// Refuses an old sheet that would undo a later correction, and a correction that would take
    /// the later games of a knockout out of its bracket.
    fn check_correction(
        &self,
        new: &GameRecord,
        old: &GameSummary,
        is_row: bool,
    ) -> Result<(), Problem> {
        let (index, id, now) = (self.pairings.index, &new.id, old.result_in_words());
        let mut earlier = index.games_before_rulings().map(|(_, before)| before);
        if is_row && earlier.any(|before| before.key == old.key && says_no_more(new, before)) {
            return Err(Problem::new(
                format!("{id} had this result, and was then changed to {now}"),
                "mend the row; to change it back, give that result alone to `agon result`",
            ));
        }
        let goes_on = |later: &GameSummary| {
            later.key.round > id.round
                && later.key.players.iter().any(|it| old.key.players.contains(it))
        };
        let is_bracket = properties_of(index.event()).length == Length::AtLeast;
        if is_bracket && new.result != old.result && index.games().iter().any(goes_on) {
            return Err(Problem::new(
                format!("{id} was {now}, and its winner has played on"),
                "to have the later matches played anew, change it with `agon rule`",
            ));
        }
        Ok(())
    }
}

/// Whether `typed` has the result of `stored`, and either its margin or none.
fn says_no_more(typed: &GameRecord, stored: &GameSummary) -> bool {
    let [is_default, was_default] = [typed.reason, stored.reason].map(|it| it == Reason::Default);
    typed.result == stored.result
        && is_default == was_default
        && (!stored.void || was_default)
        && typed.score.is_none_or(|score| Some(score) == stored.score())
}

impl Entered {
    /// Appends the new ones of `all` to `journal`, all or none.
    pub fn store(all: &[Self], journal: &mut Journal) -> Result<(), FileError> {
        let new = all.iter().filter(|entered| entered.is_new);
        let corrections = Vec::from_iter(new.clone().map(|entered| {
            let note = format!("it was {}", entered.replaces.as_ref()?);
            Some(Ruling::now(Decision::Correct(entered.game.id.clone()), note))
        }));
        let lines = new.zip(&corrections).flat_map(|(entered, ruling)| {
            ruling.iter().map(JournalLine::Ruling).chain([JournalLine::Game(&entered.game)])
        });
        journal.append_all(lines)
    }
}
