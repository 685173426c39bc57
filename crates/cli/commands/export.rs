//! `agon export`: writes games in the file formats of other programs.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use agon_interchange::records::FileType;
use agon_model::FileError;
use agon_rules::GameName;
use agon_store::{Location, Source, export, locate};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::exit::{Exit, refusal};

/// Writes the games of an event to standard output, in another program's format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon export results/spring-cup --to pgn > spring-cup.pgn")]
pub struct ExportCommand {
    /// An event's folder, or a folder of those
    source: PathBuf,
    /// sgf and ggf hold only Amazons, pgn any game; jsonl has a row per position, for training
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["sgf", "ggf", "pgn", "jsonl"]).map(file_type))]
    to: FileType,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
}

fn file_type(name: String) -> FileType {
    match name.to_ascii_lowercase().as_str() {
        "sgf" => FileType::Sgf,
        "ggf" => FileType::Ggf,
        "pgn" => FileType::Pgn,
        _ => FileType::Jsonl,
    }
}

impl ExportCommand {
    pub fn execute(self) -> Result<Exit> {
        if let Location::OtherFile = locate(&self.source)? {
            let remedy = "to convert a record, `agon import` it first";
            return Err(FileError::in_file(&self.source, "is not an event's folder", remedy).into());
        }
        let source = Source::open(&self.source, self.game)?;
        let mut games = source.indexes().iter().map(|index| index.event().game);
        if let Some(game) = games.find(|&game| !self.to.holds(game)) {
            return Err(refusal(format!("this format cannot hold {game}"), "use --to pgn"));
        }
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match export(source.indexes(), self.to, &mut output).and_then(|()| output.flush()) {
            Ok(()) => Ok(Exit::Done),
            Err(error) => Err(error.downcast::<FileError>().map_or_else(Into::into, Into::into)),
        }
    }
}
