//! Tells a record file's type from its text, and reads its games.

use agon_model::Problem;

use super::{
    botzone, championship, draft::Draft, encoding, pgn, replay, score_sheet::ScoreSheet,
    sgf_family, typed_moves,
};

/// The most problems that are reported for one file.
const MOST_PROBLEMS: usize = 1000;

/// What a file holds.
#[derive(Debug, Default)]
pub struct ReadGames {
    /// The games that replay, in the file's order.
    pub games: Vec<ScoreSheet>,
    /// How many games do not replay.
    pub rejected: usize,
    /// The errors in rejected games, and the warnings about kept ones. At most a thousand.
    pub problems: Vec<ReadProblem>,
}

/// An error or a warning about one game.
#[derive(Debug)]
pub struct ReadProblem {
    /// The line of the file, from 1.
    pub line: u64,
    /// Which game and which move, the cause and the remedy.
    pub problem: Problem,
    /// Whether this is only a warning, and the game is kept.
    pub is_kept: bool,
}

/// A file type that can be recognised. Any other text is read as a typed list of moves.
struct FileReader {
    /// Finds the offset of the first text that only this file type has.
    find: fn(&str) -> Option<usize>,
    read: ReadDrafts,
}

/// Passes a draft of each game in a text to the callback.
type ReadDrafts = fn(&str, &mut dyn FnMut(Draft));

const READERS: [FileReader; 4] = [
    FileReader { find: pgn::find, read: pgn::read },
    FileReader { find: sgf_family::find, read: sgf_family::read },
    FileReader { find: championship::find, read: championship::read },
    FileReader { find: botzone::find, read: botzone::read },
];

/// Reads and replays the games of a file, whatever its type and encoding.
pub fn read(bytes: &[u8]) -> ReadGames {
    let text = encoding::decode(bytes);
    // The earliest match decides, since a later one may be inside a name or a comment.
    let found = READERS.iter().filter_map(|reader| Some(((reader.find)(&text)?, reader.read)));
    let read =
        found.min_by_key(|(at, _)| *at).map_or(typed_moves::read as ReadDrafts, |(_, read)| read);
    let mut games_read = ReadGames::default();
    let (mut counted_to, mut line) = (0, 1);
    read(&text, &mut |draft| {
        let number = games_read.games.len() + games_read.rejected + 1;
        let (start, players) = (draft.at, draft.players());
        let (at, cause, is_kept) = match replay::replay(draft) {
            Ok((sheet, warning)) => {
                games_read.games.push(sheet);
                let Some(warning) = warning else { return };
                (start, warning, true)
            }
            Err(fault) => {
                games_read.rejected += 1;
                (fault.at, fault.problem, false)
            }
        };
        if games_read.problems.len() < MOST_PROBLEMS {
            let passed = text.as_bytes().get(counted_to..at).unwrap_or_default();
            line += memchr::memchr_iter(b'\n', passed).count() as u64;
            counted_to = counted_to.max(at);
            let problem = cause.within(format_args!("game {number}{players}"));
            games_read.problems.push(ReadProblem { line, problem, is_kept });
        }
    });
    games_read
}
