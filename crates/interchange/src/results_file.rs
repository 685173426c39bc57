//! The results that one file gives, and what is known about them.

use std::path::PathBuf;

use agon_rating::Results;
use agon_rules::GameName;

use crate::reasons::Reasons;

/// The results in a table or in a record file.
#[derive(Debug)]
pub struct ResultsFile {
    /// The file.
    pub path: PathBuf,
    /// The games and byes, in the file's order.
    pub results: Results,
    /// How the games ended, as far as the file says.
    pub reasons: Reasons,
    /// When the games were played, if that was asked for. Each game is in one section.
    pub sections: Vec<Section>,
    /// Whether the file says who moved first in every game. If not, a game's White is only the
    /// player that the file names first.
    pub has_colours: bool,
    /// The board game, if the file shows that it is one of agon's.
    pub game: Option<GameName>,
    /// What the user should know about how the file was read, such as its encoding.
    pub warnings: Vec<String>,
}

/// Games that follow each other in a file, and have one date and one event.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// The line of its first game.
    pub line: u64,
    /// The number of its games.
    pub games: usize,
    /// The date, as it is written. It is empty if the file gives none.
    pub date: String,
    /// The event's name, or nothing.
    pub event: String,
}
