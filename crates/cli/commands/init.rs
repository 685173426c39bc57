//! `agon init`: writes a first event file and engine.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::PathBuf,
};

use agon_model::FileError;
use anyhow::Result;

use crate::{console, exit::Exit};

const STARTER: (&str, &str) =
    ("starter.py", include_str!("../../../tournaments/engines/starter.py"));

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// A round robin of built-in engines
    Tournament,
    /// A league, which rates each new build of an engine
    League,
}

impl Template {
    /// The name and the text of its event file.
    fn event_file(self) -> (&'static str, &'static str) {
        match self {
            Self::Tournament => ("tournament.toml", include_str!("init/tournament.toml")),
            Self::League => ("league.toml", include_str!("init/league.toml")),
        }
    }
}

/// Writes an event file that is ready to run, and an engine in Python to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon init cup && agon run cup/tournament.toml")]
pub struct InitCommand {
    /// The folder for the two files [default: the current folder]
    dir: Option<PathBuf>,
    /// The kind of event
    #[arg(long, value_name = "T", value_enum, ignore_case = true, default_value = "tournament")]
    template: Template,
}

impl InitCommand {
    pub fn execute(self) -> Result<Exit> {
        let folder = self.dir.unwrap_or_default();
        fs::create_dir_all(&folder).map_err(FileError::writing(&folder))?;
        let event_file = self.template.event_file();
        for (name, text) in [event_file, STARTER] {
            let path = folder.join(name);
            // Half a file would be taken for the user's own, and left as it is, by the next try.
            let write = |mut file: File| {
                file.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path))
            };
            match File::create_new(&path).and_then(write) {
                Ok(()) => console::note(&format!("Wrote {}.", path.display())),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    console::note(&format!("{} exists, and is left as it is.", path.display()));
                }
                Err(error) => return Err(FileError::writing(&path)(error).into()),
            }
        }
        let event = folder.join(event_file.0);
        console::note(&format!("Next: agon run {}", shell_words::quote(&event.to_string_lossy())));
        Ok(Exit::Done)
    }
}
