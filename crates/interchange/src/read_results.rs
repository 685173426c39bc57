//! Reads the results in a file, which may be a table or a file of game records.

use std::{
    fs::File,
    io::{BufReader, Read},
    path::Path,
};

use agon_model::{FileError, Problem};
use agon_rules::GameName;

use crate::{
    records::{self, LARGEST_FILE_MIB},
    results_builder::ResultsBuilder,
    results_file::ResultsFile,
    tables::TableStart,
    text::{TextReader, read_error, read_rest},
};

const LARGEST_TABLE_GIB: u64 = 64;
/// A table's header must be within this many bytes of the start of its file.
const HEADER_WITHIN: u64 = 1 << 16;

/// What to take from a file of results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// If it is given, records of other games are left out. A table does not say which game it is
    /// of.
    pub game: Option<GameName>,
    /// Whether to keep the games' dates.
    pub dates: bool,
}

/// Why a file gives no results, although nothing is wrong with it.
#[derive(Debug)]
pub enum NoResults {
    /// It is neither a table of results nor a record file.
    OtherFile,
    /// It has no record of this game, which was wanted.
    OtherGame(GameName),
}

/// Reads the results in the file at `path`.
pub fn read_results(path: &Path, wanted: Wanted) -> Result<ResultsFile, FileError> {
    read_results_if_any(path, wanted, true)?.map_err(|none| none.refusal(path))
}

/// Like [`read_results`], for a file that may well hold something else. Unless it `may_be_records`,
/// only a table is looked for, since the cells of another table can pass for moves.
pub fn read_results_if_any(
    path: &Path,
    wanted: Wanted,
    may_be_records: bool,
) -> Result<Result<ResultsFile, NoResults>, FileError> {
    let file = File::open(path).map_err(FileError::reading(path))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    if size > LARGEST_TABLE_GIB << 30 {
        let cause = format!("is larger than the limit of {LARGEST_TABLE_GIB} GiB");
        return Err(FileError::in_file(path, cause, "split the file"));
    }
    read(file, size, path, wanted, may_be_records)
}

/// Like [`read_results`], but reads `input`. `path` is used only in errors and warnings.
pub fn parse_results(
    input: impl Read,
    path: &Path,
    wanted: Wanted,
) -> Result<ResultsFile, FileError> {
    read(input, 0, path, wanted, true)?.map_err(|none| none.refusal(path))
}

impl NoResults {
    fn refusal(self, path: &Path) -> FileError {
        match self {
            Self::OtherFile => no_results(path, "holds no game record, and has no header".into()),
            Self::OtherGame(game) => {
                FileError::in_file(path, format!("holds no game of {game}"), "leave out --game")
            }
        }
    }
}

/// `size` is the input's size in bytes, or 0 if that is unknown.
fn read(
    input: impl Read,
    size: u64,
    path: &Path,
    Wanted { game, dates }: Wanted,
    may_be_records: bool,
) -> Result<Result<ResultsFile, NoResults>, FileError> {
    let (mut text, mut start) = (TextReader::new(input, path), Vec::new());
    text.by_ref().take(HEADER_WITHIN).read_to_end(&mut start).map_err(read_error(path))?;
    let table = TableStart::find(&String::from_utf8_lossy(&start));
    let whole = start.chain(&mut text);
    let mut results = ResultsBuilder::new(path, dates);
    match table {
        Some(table) => table.read(&mut BufReader::new(whole), path, &mut results)?,
        None if !may_be_records => return Ok(Err(NoResults::OtherFile)),
        None if size > LARGEST_FILE_MIB << 20 => {
            let cause = format!(
                "is past the limit of {LARGEST_FILE_MIB} MiB for records, and has no header"
            );
            return Err(no_results(path, cause));
        }
        None => {
            let whole = read_rest(whole, path, LARGEST_FILE_MIB)?;
            if !records::add_results(&whole, path, game, &mut results)? {
                return Ok(Err(NoResults::OtherFile));
            }
        }
    }
    if let Some(game) = results.lacks {
        return Ok(Err(NoResults::OtherGame(game)));
    }
    let mut file = results.finish();
    file.warnings.splice(..0, text.warning());
    Ok(Ok(file))
}

fn no_results(path: &Path, cause: String) -> FileError {
    let remedy = "name a table's columns white, black and result; or winner and loser; or player1, \
                  player2, wins, draws and losses";
    FileError::bad_file(path, Problem::new(cause + " row that agon knows", remedy))
}
