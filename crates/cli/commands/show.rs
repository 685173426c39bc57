use std::path::{Path, PathBuf};

use agon_record::{Error, Games, Ledger, Source, units::counted};
use agon_report::terminal;
use agon_rules::GameName;
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal},
};

/// Draws a game's board at any turn, with its territories and the count
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon show results/spring-cup alpha~beta~2 --turn 30\n\n\
    On the board, ( ) marks where the last move began, [ ] where it ended, and < > its arrow.")]
pub struct Show {
    /// An event's folder, or a folder of those
    source: PathBuf,
    /// The game's id, or a part that only it has
    #[arg(value_name = "GAME-ID")]
    id: String,
    /// The turns played: 0 is the start, and -1 is one before the end [default: all]
    #[arg(long, short, value_name = "N", allow_negative_numbers = true)]
    turn: Option<isize>,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
}

impl Show {
    pub fn execute(self) -> Result<Exit> {
        let source = Source::open(&self.source, self.game)?;
        let ledger = ledger_with(&self.id, source.ledgers(), &self.source)?;
        let entry = ledger.find(&self.id)?;
        let game = Games::of(ledger)?.get(entry)?;
        let (positions, moves) =
            game.replay(ledger.event().game).map_err(|why| Error::in_file(ledger.path(), why))?;
        let turns = moves.len();
        let turn = match self.turn {
            None => Some(turns),
            Some(back @ ..0) => turns.checked_add_signed(back),
            Some(turn) => Some(turn.unsigned_abs()).filter(|&turn| turn <= turns),
        };
        let turn = turn.ok_or_else(|| {
            let (id, length) = (&game.id, counted(turns, "turn"));
            refusal(format!("{id} has {length}; give a --turn from 0 to {turns}"))
        })?;
        console::print(&terminal::game(&game, &positions, &moves, turn))?;
        if entry.void {
            console::note("A ruling made this game void, so it counts in no table.");
        }
        Ok(Exit::Done)
    }
}

/// The one event of `source` that has a game with this `id`.
pub fn ledger_with<'a>(
    id: &str,
    ledgers: &'a [Ledger],
    source: &Path,
) -> Result<&'a Ledger, Error> {
    let has_it = |ledger: &&Ledger| {
        ledger.entries().iter().any(|entry| ledger.id(entry.key).to_string().contains(id))
    };
    let found: Vec<&Ledger> = ledgers.iter().filter(has_it).collect();
    let message = match found[..] {
        [only] => return Ok(only),
        [] if ledgers.is_empty() => "holds results but no moves; give an event's folder".into(),
        [] => format!("has no game `{id}`; games.csv lists the ids"),
        [first, second, ..] => format!(
            "`{id}` fits games in {} and in {}; give one event's folder",
            first.folder().display(),
            second.folder().display()
        ),
    };
    Err(Error::in_file(source, message))
}
