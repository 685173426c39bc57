//! `agon rule`: records an organiser's ruling.

use std::{path::PathBuf, slice};

use agon_model::{Decision, FileError, Ruling, parse_outcome};
use agon_rating::Outcome;
use agon_report::{Tables, files, terminal};
use agon_store::{Journal, JournalLine, find_game, has_journal};
use agon_tournament::format::properties_of;
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal},
    final_tables,
};

/// Records an organiser's ruling on one game; the game itself stays in the journal
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  agon rule results/cup alpha~beta~2 --replay --note \"power cut\""
)]
pub struct RuleCommand {
    /// The event's folder
    source: PathBuf,
    /// The game's id, or a part that no other id has
    #[arg(value_name = "GAME-ID")]
    game: String,
    #[command(flatten)]
    action: RulingFlags,
    /// The reason, which is shown with the standings
    #[arg(long, value_name = "TEXT")]
    note: String,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct RulingFlags {
    /// The next run plays the game again
    #[arg(long)]
    replay: bool,
    /// The game counts in no table, and is not played again
    #[arg(long)]
    void: bool,
    /// The game counts with this result: 1-0, 0-1 or 1/2-1/2
    #[arg(long, value_name = "R", value_parser = parse_outcome)]
    result: Option<Outcome>,
}

impl RuleCommand {
    pub fn execute(self) -> Result<Exit> {
        if !has_journal(&self.source) {
            let remedy = "give the one that holds the game's journal";
            return Err(FileError::in_file(&self.source, "is not an event's folder", remedy).into());
        }
        let mut journal = Journal::open(&self.source)?;
        let (index, game) = find_game(slice::from_ref(journal.index()), &self.game, &self.source)?;
        let game = index.id(game.key);
        if self.action.replay && properties_of(index.event()).is_collection {
            return Err(refusal(
                format!("{game} was not played by a run of agon, so no run can play it again"),
                "take it out of the tables with --void, or correct it with --result",
            ));
        }
        let decision = match self.action {
            RulingFlags { result: Some(result), .. } => Decision::Overrule { game, result },
            RulingFlags { void: true, .. } => Decision::Void(game),
            RulingFlags { .. } => Decision::Replay(game),
        };
        journal.append(JournalLine::Ruling(&Ruling::now(decision, self.note)))?;
        journal.sync()?;

        let (index, tables) = (journal.index(), Tables::of(journal.index()));
        files::event(&tables)?;
        let results = self.source.join("..");
        if let Some(game) = final_tables::rating_list_of(index)
            && files::rating_list_path(&results, game).is_file()
        {
            final_tables::update_rating_list(&results, game)?;
        }
        let (table, outcome) = match &tables.versions {
            Some(versions) => (terminal::current_versions(versions), String::new()),
            None => {
                (terminal::standings(&tables.standings), terminal::format_outcome(tables.state()))
            }
        };
        console::print_parts([table + &terminal::rulings(index), outcome])?;
        if tables.state().missing().next().is_some() {
            console::note("The event has games to play now; run it again.");
        }
        Ok(Exit::Done)
    }
}
