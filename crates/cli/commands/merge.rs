//! `agon merge`: joins the folders of an event's shards.

use std::path::{Path, PathBuf};

use agon_model::units::counted;
use agon_process::{real_path, shell};
use agon_report::{Tables, files, users_files::check_folder};
use agon_store::merge::{self, Merged};
use anyhow::Result;

use crate::{
    console,
    exit::Exit,
    final_tables::{print_event, rating_list_of, update_rating_list},
    results_folder::RESULTS,
};

/// Joins the folders of an event's shards, and writes the whole event's tables
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon merge results/cup.shards --out results/cup")]
pub struct MergeCommand {
    /// Folders of one event, in any order, or a folder of such folders
    #[arg(value_name = "DIR", required = true)]
    sources: Vec<PathBuf>,
    /// The folder that gets the games; it may hold some already
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl MergeCommand {
    pub fn execute(self) -> Result<Exit> {
        check_folder(&self.out, &[])?;
        let Merged { journal, folders, added, dropped } = merge::merge(&self.sources, &self.out)?;
        let (index, tables) = (journal.index(), Tables::of(journal.index()));
        files::event(&tables)?;
        let above = real_path(self.out.join(".."))?;
        if let Some(game) = rating_list_of(index)
            && real_path(RESULTS).is_ok_and(|results| results == above)
        {
            update_rating_list(Path::new(RESULTS), game)?;
        }
        print_event(&tables)?;
        let out = self.out.display();
        console::note(&format!(
            "{} from {} added to {out}; {dropped} dropped as repeated or set aside.",
            counted(added, "game"),
            counted(folders.len(), "folder"),
        ));
        let Some(missing) = merge::describe_missing(tables.state(), &folders) else {
            return Ok(Exit::Done);
        };
        console::error(&format!(
            "{missing}. Merge a folder that has them, or play the rest with `agon run EVENT \
             --out {}`",
            shell::quote(&out.to_string())
        ));
        Ok(Exit::Failed)
    }
}
