//! `agon init`: writes a first event file and engine.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::PathBuf,
};

use agon_model::FileError;
use agon_process::{shell, why_no_sandbox};
use anyhow::Result;

use crate::{console, exit::Exit};

const SANDBOX: &str = "sandbox = true";

macro_rules! example {
    ($name:literal) => {
        include_str!(concat!("../../../tournaments/engines/", $name))
    };
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// A round robin of built-in engines
    Tournament,
    /// A league, which rates each new build of an engine
    League,
    /// A class, whose hand-ins are built and marked against a baseline
    Class,
    /// A club's Swiss, in which people play
    Club,
}

impl Template {
    /// The name and the text of each of its files. The first is the event file.
    fn files(self) -> Vec<(&'static str, &'static str)> {
        let starter = ("starter.py", example!("starter.py"));
        match self {
            Self::Tournament => {
                vec![("tournament.toml", include_str!("init/tournament.toml")), starter]
            }
            Self::League => vec![("league.toml", include_str!("init/league.toml")), starter],
            Self::Club => vec![("club.toml", include_str!("init/club.toml"))],
            Self::Class => vec![
                ("class.toml", include_str!("init/class.toml")),
                ("handin/example.py", example!("first_bot.py")),
                ("adapter.py", example!("adapter.py")),
            ],
        }
    }
}

/// Writes an event file that is ready to run, and any engine that it needs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon init cup && agon run cup/tournament.toml")]
pub struct InitCommand {
    /// The folder for the files [default: the current folder]
    dir: Option<PathBuf>,
    /// The kind of event
    #[arg(long, value_name = "T", value_enum, ignore_case = true, default_value = "tournament")]
    template: Template,
}

impl InitCommand {
    pub fn execute(self) -> Result<Exit> {
        let folder = self.dir.unwrap_or_default();
        let files = self.template.files();
        let why_no_sandbox = why_no_sandbox().filter(|_| files[0].1.contains(SANDBOX));
        for (name, text) in &files {
            let text =
                why_no_sandbox.as_ref().map_or(text.to_string(), |why| without_sandbox(text, why));
            let path = PathBuf::from_iter(folder.join(name).components());
            let parent = path.parent().unwrap_or(&folder);
            fs::create_dir_all(parent).map_err(FileError::writing(parent))?;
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
        if let Some(why) = why_no_sandbox {
            console::warn(&format!(
                "this machine cannot give a sandbox ({why}), so the template has sandbox = false. \
                 A hand-in can then do all that you can; run only those that you trust"
            ));
        }
        let event = folder.join(files[0].0);
        let next = match self.template {
            Template::Class => "put the hand-ins into `handin`, and then: agon check",
            Template::Club => "put in your players' names, and then: agon pair",
            _ => "agon run",
        };
        console::note(&format!("Next: {next} {}", shell::quote(&event.to_string_lossy())));
        Ok(Exit::Done)
    }
}

fn without_sandbox(text: &str, why: &str) -> String {
    let off =
        format!("sandbox = false         # {why}; without it, an entry can do all that you can");
    let lines = text.lines().map(|line| if line.starts_with(SANDBOX) { &off } else { line });
    lines.flat_map(|line| [line, "\n"]).collect()
}
