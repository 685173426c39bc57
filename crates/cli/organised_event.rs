//! Opens an event for a command that an organiser gives between games, such as `agon pair`.

use std::{
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use agon_model::FileError;
use agon_process::{own_program, shell};
use agon_report::{Tables, users_files::check_folder};
use agon_runner::{Plan, load_event, update_event};
use agon_store::Journal;
use agon_tournament::format::properties_of;
use anyhow::Result;

use crate::{
    console,
    exit::refusal,
    final_tables,
    results_folder::{RESULTS, event_folder},
};

/// How often a journal that is in use is tried again.
const RETRY: Duration = Duration::from_millis(100);

/// The arguments that say which event is meant.
#[derive(clap::Args)]
pub struct EventArguments {
    /// The event file
    pub event: PathBuf,
    /// The event's folder [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

impl EventArguments {
    /// Reads the event file.
    pub fn load(&self) -> Result<Plan> {
        if self.event.is_dir() {
            let cause = format!("{} is a folder", self.event.display());
            return Err(refusal(cause, "give the event file, such as club.toml"));
        }
        Ok(load_event(&self.event, &own_program()?, &console::note)?)
    }

    /// Locks the event's journal, and records in it any change to the event file.
    pub fn open(&self, plan: &mut Plan) -> Result<Journal> {
        let folder = event_folder(&plan.event.name, self.out.as_deref());
        if self.out.is_some() {
            check_folder(&folder, properties_of(&plan.event).files)?;
        }
        let mut journal = lock_when_free(&folder)?;
        update_event(plan, &mut journal)?;
        plan.warnings.drain(..).for_each(|warning| console::warn(&warning));
        Ok(journal)
    }

    /// Writes the event's tables, and the rating list as a run would.
    pub fn write_tables(&self, tables: &Tables) -> Result<()> {
        let list = self.out.is_none().then_some(Path::new(RESULTS));
        final_tables::write_after_change(tables, list)
    }

    /// The command line of another command on this event.
    pub fn command(&self, name: &str) -> String {
        let out = self.out.iter().flat_map(|out| ["--out".into(), out.to_string_lossy()]);
        shell::join(
            ["agon".into(), name.into(), self.event.to_string_lossy()].into_iter().chain(out),
        )
    }
}

/// Waits for any other agon that is writing to `folder`, so that a result is not turned away.
pub fn lock_when_free(folder: &Path) -> Result<Journal, FileError> {
    let mut tries = 0;
    loop {
        match Journal::open(folder) {
            Err(FileError::Locked(_)) => thread::sleep(RETRY),
            opened => return opened,
        }
        tries += 1;
        if tries == 5 {
            console::note(&format!(
                "Waiting for the other agon that is using {}.",
                folder.display()
            ));
        }
    }
}
