//! `agon rule`: records an organiser's ruling.

use std::{path::PathBuf, slice};

use agon_model::{
    Decision, FileError, Reason, Ruling, parse_outcome, score_from_margin, units::parse_number,
};
use agon_rating::Outcome;
use agon_report::{Tables, terminal};
use agon_store::{Journal, JournalLine, find_game, find_ruled_game, has_journal};
use agon_tournament::{JournalIndex, format::properties_of};
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal},
    final_tables,
    next_step::next_step,
};

/// Records an organiser's ruling on one game, or takes one back; the game stays in the journal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    agon rule results/cup alpha~beta~2 --replay --note \"power cut\"\n  \
    agon rule results/cup alpha~beta~2 --undo")]
pub struct RuleCommand {
    /// The event's folder
    source: PathBuf,
    /// The game's id, or a part that no other id has
    #[arg(value_name = "GAME-ID", required_unless_present = "undo")]
    game: Option<String>,
    #[command(flatten)]
    action: RulingFlags,
    /// The reason, which is shown with the standings
    #[arg(long, value_name = "TEXT", required_unless_present = "undo")]
    note: Option<String>,
}

#[derive(clap::Args)]
#[group(required = true)]
struct RulingFlags {
    /// The next run plays the game again
    #[arg(long, conflicts_with_all = ["void", "result", "margin", "undo"])]
    replay: bool,
    /// The game counts in no table, and is not played again
    #[arg(long, conflicts_with_all = ["result", "margin", "undo"])]
    void: bool,
    /// The game counts with this result: 1-0, 0-1 or 1/2-1/2
    #[arg(long, value_name = "R", value_parser = parse_outcome)]
    result: Option<Outcome>,
    /// The game counts as won by this margin
    #[arg(long, value_name = "M", value_parser = parse_number, allow_negative_numbers = true)]
    margin: Option<f64>,
    /// Takes back the latest ruling on the game, or with no GAME-ID the latest of all
    #[arg(long, conflicts_with_all = ["result", "margin"])]
    undo: bool,
}

impl RuleCommand {
    pub fn execute(self) -> Result<Exit> {
        if !has_journal(&self.source) {
            let remedy = "give the one that holds the game's journal";
            return Err(FileError::in_file(&self.source, "is not an event's folder", remedy).into());
        }
        let mut journal = Journal::open(&self.source)?;
        let decisions = match self.action.undo {
            true => self.undo(journal.index())?,
            false => vec![self.decide(journal.index())?],
        };
        let note = self.note.unwrap_or_default();
        let rulings = Vec::from_iter(decisions.into_iter().map(|it| Ruling::now(it, note.clone())));
        journal.append_all(rulings.iter().map(JournalLine::Ruling))?;

        let (index, tables) = (journal.index(), Tables::of(journal.index()));
        final_tables::write_after_change(&tables, None)?;
        let (table, outcome) = match &tables.versions {
            Some(versions) => (terminal::current_versions(versions), String::new()),
            None => {
                (terminal::standings(&tables.standings), terminal::format_outcome(tables.state()))
            }
        };
        console::print_parts([table + &terminal::rulings(index), outcome])?;
        if index.event().has_people() {
            console::note(&next_step(tables.state(), &|name| format!("agon {name} EVENT")));
        } else if tables.state().missing().next().is_some() {
            console::note("The event has games to play now; run it again.");
        }
        Ok(Exit::Done)
    }

    fn decide(&self, index: &JournalIndex) -> Result<Decision> {
        let typed = self.game.as_deref().unwrap_or_default();
        let (_, summary) = find_game(slice::from_ref(index), typed, &self.source)?;
        let game = index.id(summary.key);
        Ok(match self.action {
            RulingFlags { replay: true, .. } if properties_of(index.event()).is_collection => {
                return Err(refusal(
                    format!("{game} was not played by a run of agon, so no run can play it again"),
                    "take it out of the tables with --void, or correct it with --result",
                ));
            }
            RulingFlags { replay: true, .. } => Decision::Replay(game),
            RulingFlags { void: true, .. } => Decision::Void(game),
            RulingFlags { result: None, .. } if summary.reason == Reason::Default => {
                let cause = format!("{game} was lost by default, and so has no margin");
                return Err(refusal(cause, "if it was played after all, give --result too"));
            }
            RulingFlags { result, margin, .. } => {
                let result = result.unwrap_or(summary.result);
                let score = margin.map(|it| score_from_margin(it, result, index.event().game));
                Decision::Overrule { game, result, score: score.transpose()?.flatten() }
            }
        })
    }

    /// A decision for each game that is to be put back. The replay of an engine has many.
    fn undo(&self, index: &JournalIndex) -> Result<Vec<Decision>> {
        let undone = match &self.game {
            Some(typed) => Vec::from_iter(index.last_ruling_on(find_ruled_game(index, typed)?)),
            None => {
                let last = index.games_before_rulings().next_back().map(|(ruling, _)| ruling);
                index.games_before_rulings().filter(|&(ruling, _)| Some(ruling) == last).collect()
            }
        };
        if undone.is_empty() {
            let cause = format!("{} has no ruling in force", self.source.display());
            return Err(refusal(
                cause,
                "to take away a result, and have the game played again, use --replay",
            ));
        }
        let decisions = undone.into_iter().map(|(ruling, before)| {
            let game = index.id(before.key);
            match index.rebuilt_since(before) {
                None => Ok(Decision::Undo { game, made: ruling.at }),
                Some(player) => Err(refusal(
                    format!("{game} was played by another build of {}", index.name(player)),
                    "to count that build, put it back and run the event with --replay",
                )),
            }
        });
        decisions.collect()
    }
}
