use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use agon_record::{
    Error, Source,
    interchange::{Target, export},
};
use agon_rules::GameName;
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::exit::{Exit, refusal};

/// Writes the games of an event to standard output, in another program's format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon export results/spring-cup --to pgn > spring-cup.pgn")]
pub struct Export {
    /// An event's folder, or a folder of those
    source: PathBuf,
    /// sgf and ggf hold Amazons, and pgn any game; jsonl is a row a position, for training
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["sgf", "ggf", "pgn", "jsonl"]).map(target))]
    to: Target,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
}

fn target(name: String) -> Target {
    match name.to_ascii_lowercase().as_str() {
        "sgf" => Target::Sgf,
        "ggf" => Target::Ggf,
        "pgn" => Target::Pgn,
        _ => Target::Jsonl,
    }
}

impl Export {
    pub fn execute(self) -> Result<Exit> {
        if self.source.is_file() && !self.source.ends_with(agon_record::JOURNAL) {
            let message = "is not an event's folder; to convert a record, `agon import` it first";
            return Err(Error::in_file(&self.source, message).into());
        }
        let source = Source::open(&self.source, self.game)?;
        let mut games = source.ledgers().iter().map(|ledger| ledger.event().game);
        if let Some(game) = games.find(|&game| !self.to.holds(game)) {
            return Err(refusal(format!("this format cannot hold {game}; use --to pgn")));
        }
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match export(source.ledgers(), self.to, &mut output).and_then(|()| output.flush()) {
            Ok(()) => Ok(Exit::Done),
            Err(error) => Err(error.downcast::<Error>().map_or_else(Into::into, Into::into)),
        }
    }
}
