use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use agon_record::{
    Error,
    escape::printable,
    interchange::{self, Added, Archive, Sheet},
    text,
    units::counted,
};
use agon_report::{Tables, files};
use agon_rules::GameName;
use anyhow::Result;

use crate::{console, exit::Exit};

const LARGEST_FILE_MIB: u64 = 1024;

/// Replays game records and keeps them in a folder, which can then be rated like any event
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon import games/*.sgf --out results/club\n\n\
    A game that does not replay is reported and the rest are kept; the exit code is then 2.")]
pub struct Import {
    /// GGF, Little Golem, SGF, PGN, championship text, Botzone logs or lists of moves
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder, which is made if it is missing. Games that it holds are not added again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Import {
    pub fn execute(self) -> Result<Exit> {
        let mut exit = Exit::Done;
        let files: Vec<Vec<Sheet>> = self.files.iter().map(|path| read(path, &mut exit)).collect();
        let games: BTreeSet<GameName> = files.iter().flatten().map(Sheet::game).collect();
        let folders = games.iter().map(|&game| Archive::folder(&self.out, game, &games));
        for (&game, folder) in games.iter().zip(folders.collect::<Result<Vec<_>, _>>()?) {
            let mut archive = Archive::open(&folder, game)?;
            let stored = self.files.iter().zip(&files).try_for_each(|(path, sheets)| {
                let sheets: Vec<&Sheet> = sheets.iter().filter(|s| s.game() == game).collect();
                if sheets.is_empty() {
                    return Ok(());
                }
                tell(path, &archive.add(&sheets)?, &folder)
            });
            // What is stored gets its tables, even if a later file could not be.
            let journal = archive.finish()?;
            let tables = Tables::of(journal.ledger());
            let written = files::event(&tables);
            stored?;
            written?;
            let (games, folder) = (counted(tables.tally.games.len(), "game"), folder.display());
            console::note(&format!("The tables in {folder} count {games} of {game}."));
        }
        Ok(exit)
    }
}

/// The games of a file that replay. The others are reported.
fn read(path: &Path, exit: &mut Exit) -> Vec<Sheet> {
    let mut refuse = |error: Error| {
        console::error(&error.to_string());
        *exit = Exit::Refused;
    };
    let bytes = match path.is_dir() {
        true => Err(Error::in_file(path, "is a folder; give the files in it, as in games/*")),
        false => text::read_bytes(path, LARGEST_FILE_MIB),
    };
    let Ok(reading) = bytes.map(|bytes| interchange::read(&bytes)).map_err(&mut refuse) else {
        return Vec::new();
    };
    let mut untold = reading.rejected;
    for remark in reading.remarks {
        let error = Error::at_line(path, remark.line, remark.message);
        if remark.is_kept {
            console::warn(&error.to_string());
        } else {
            refuse(error);
            untold -= 1;
        }
    }
    if reading.rejected > 0 {
        let listed = if untold > 0 { format!(" ({untold} not listed)") } else { String::new() };
        let games = counted(reading.rejected, "game");
        let message = format!("{games} left out{listed}; mend the file, and import it again");
        refuse(Error::in_file(path, message));
    } else if reading.games.is_empty() {
        let message = "holds no game; agon reads GGF, Little Golem, SGF, PGN, championship text, \
                       Botzone logs and lists of moves such as `1. d1-d7/g7`, once unpacked";
        refuse(Error::in_file(path, message));
    }
    reading.games
}

fn tell(path: &Path, added: &Added, folder: &Path) -> Result<()> {
    let mut line = format!("{}: {} added", path.display(), counted(added.rated, "game"));
    for (games, what) in [
        (added.unfinished, "with no result kept outside the tables"),
        (added.alone, "of a player against itself kept outside the tables"),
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
        let folder = shell_words::quote(&folder.to_string_lossy()).into_owned();
        console::warn(&format!(
            "{}: {id} is there already with another result, which stands; to change it, use \
             `agon rule {folder} {id} --result {result} --note TEXT`",
            path.display()
        ));
    }
    Ok(())
}
