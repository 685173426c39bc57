//! `agon import`: replays game records and stores them.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use agon_interchange::{
    records::{self, ScoreSheet},
    text,
};
use agon_model::{FileError, escape::printable, units::counted};
use agon_process::shell;
use agon_report::{Tables, files, users_files::check_folder};
use agon_rules::GameName;
use agon_store::{ImportCounts, ImportFolder};
use anyhow::Result;

use crate::{console, exit::Exit};

/// Replays game records and keeps them in a folder, which can then be rated like any event
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon import games/*.sgf --out results/club\n\n\
    A game that does not replay is reported and the rest are kept; the exit code is then 2.")]
pub struct ImportCommand {
    /// GGF, Little Golem, SGF, PGN, championship text, Botzone logs or lists of moves
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the games, made if missing. Games already in it are not added again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl ImportCommand {
    pub fn execute(self) -> Result<Exit> {
        let mut exit = Exit::Done;
        let files: Vec<Vec<ScoreSheet>> =
            self.files.iter().map(|path| read(path, &mut exit)).collect();
        let games: BTreeSet<GameName> = files.iter().flatten().map(ScoreSheet::game).collect();
        let folders = games.iter().map(|&game| ImportFolder::folder(&self.out, game, &games));
        let folders = folders.collect::<Result<Vec<_>, _>>()?;
        folders.iter().try_for_each(|folder| check_folder(folder, &[]))?;
        for (&game, folder) in games.iter().zip(folders) {
            let coming = files.iter().flatten().filter(|sheet| sheet.game() == game);
            let mut imported = ImportFolder::open(&folder, game, coming)?;
            let stored = self.files.iter().zip(&files).try_for_each(|(path, sheets)| {
                let sheets: Vec<&ScoreSheet> = sheets.iter().filter(|s| s.game() == game).collect();
                if sheets.is_empty() {
                    return Ok(());
                }
                print_import_counts(path, &imported.add(&sheets)?, &folder)
            });
            // The games that were stored get their tables, even if a later file failed.
            let journal = imported.finish()?;
            let tables = Tables::of(journal.index());
            let written = files::event(&tables);
            stored?;
            written?;
            let (games, folder) = (counted(tables.state().games.len(), "game"), folder.display());
            console::note(&format!("The tables in {folder} count {games} of {game}."));
        }
        Ok(exit)
    }
}

/// Returns the games in the file at `path` that replay without error. If a game does not replay, or
/// the file is unreadable or has no games, prints an error and sets `exit` to [`Exit::Refused`].
fn read(path: &Path, exit: &mut Exit) -> Vec<ScoreSheet> {
    let mut refuse = |error: FileError| {
        console::error(&error.to_string());
        *exit = Exit::Refused;
    };
    let mut warnings = Vec::new();
    let text = match path.is_dir() {
        true => Err(FileError::in_file(path, "is a folder", "give the files in it, as in games/*")),
        false => text::read(path, records::LARGEST_FILE_MIB, &mut warnings),
    };
    warnings.iter().for_each(|warning| console::warn(warning));
    let Ok(reading) = text.map(|text| records::read(&text)).map_err(&mut refuse) else {
        return Vec::new();
    };
    let mut unlisted = reading.rejected;
    for found in reading.problems {
        let error = FileError::at_line(path, found.line, found.problem);
        if found.is_kept {
            console::warn(&error.to_string());
        } else {
            refuse(error);
            unlisted -= 1;
        }
    }
    if reading.rejected > 0 {
        let listed = if unlisted > 0 { format!(" ({unlisted} not listed)") } else { String::new() };
        let games = counted(reading.rejected, "game");
        let cause = format!("{games} left out{listed}");
        refuse(FileError::in_file(path, cause, "mend the file, and import it again"));
    } else if reading.games.is_empty() {
        let remedy = "agon reads GGF, Little Golem, SGF, PGN, championship text, Botzone logs and \
                      lists of moves such as `1. d1-d7/g7`, once unpacked. A table of results needs no import: give it to `agon standings`";
        refuse(FileError::in_file(path, "holds no game", remedy));
    }
    reading.games
}

/// Prints how many games of the file at `path` were added to `folder`, and why any others do not
/// count.
fn print_import_counts(path: &Path, added: &ImportCounts, folder: &Path) -> Result<()> {
    let mut line = format!("{}: {} added", path.display(), counted(added.rated, "game"));
    for (games, what) in [
        (added.unfinished, "with no result kept outside the tables"),
        (added.against_itself, "of a player against itself kept outside the tables"),
        (added.byes, "against BYE kept outside the tables"),
        (added.known, "there already"),
    ] {
        if games > 0 {
            line += &format!(", {games} {what}");
        }
    }
    console::print(&format!("{}\n", printable(&line)))?;
    if added.unfinished > 0 {
        console::note(
            "To rate a game that has no result, add one to its file and import it again.",
        );
    }
    for (id, result) in &added.changed {
        let folder = shell::quote(&folder.to_string_lossy()).into_owned();
        console::warn(&format!(
            "{}: {id} is there already with another result, which stands; to change it, use \
             `agon rule {folder} {id} --result {result} --note TEXT`",
            path.display()
        ));
    }
    Ok(())
}
