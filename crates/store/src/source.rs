//! Opens what a user points a command at: an event's folder, a folder of event folders, or a file
//! of results.

use std::path::{Path, PathBuf};

use agon_interchange::{ResultsFile, Wanted, read_results};
use agon_model::FileError;
use agon_rules::GameName;
use agon_tournament::JournalIndex;

use crate::{
    event_folder::{Location, has_nonempty_journal, is_folder_of_events, locate},
    journal_reader::read_index,
    loose_files::results_in,
};

/// Something that holds games: the events in a folder, or a file of results.
#[derive(Debug)]
pub enum Source {
    /// One or more events, ordered by the start of their first game and then by name.
    Events(Vec<JournalIndex>),
    /// A table of results, or the results in a record file.
    Table(Box<ResultsFile>),
}

impl Source {
    /// Opens an event's folder or journal, a folder of event folders, or a file of results. If
    /// `game` is given, events and records of other board games are left out.
    pub fn open(path: &Path, game: Option<GameName>) -> Result<Self, FileError> {
        let source = Self::read(path, Wanted { game, dates: false })?;
        if matches!(&source, Self::Events(indexes) if indexes.is_empty()) {
            return Err(no_event(path, game));
        }
        check_one_game(source.indexes().iter().map(game_of))?;
        Ok(source)
    }

    fn read(path: &Path, wanted: Wanted) -> Result<Self, FileError> {
        let game = wanted.game;
        let folders = match locate(path)? {
            Location::Events(folders) => folders,
            Location::OtherFile if path.extension().is_some_and(|it| it == "toml") => {
                let remedy = "give the folder of its results, such as results/NAME";
                return Err(FileError::in_file(path, "is an event file", remedy));
            }
            Location::OtherFile => return read_results(path, wanted).map(Self::from_file),
        };
        // An import of several games keeps each further one in a folder inside the first one's.
        let inner = folders.iter().filter_map(|folder| Some(folder.join(game?.as_str())));
        let inner = Vec::from_iter(inner.filter(|folder| has_nonempty_journal(folder)));
        let mut indexes: Vec<_> =
            folders.iter().chain(&inner).map(|f| read_index(f)).collect::<Result<_, _>>()?;
        indexes.retain(|index| game.is_none_or(|game| index.event().game == game));
        Ok(Self::from_events(indexes))
    }

    /// Opens each of `paths`, which must all be of one board game. A folder that is not an event's
    /// gives its files of results, by name, and then its events. With `is_rated_only`, events with
    /// `rated = false` are left out. `warnings` gets what the user should know about the files.
    pub fn open_all(
        paths: &[PathBuf],
        wanted: Wanted,
        is_rated_only: bool,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Self>, FileError> {
        let mut sources = Vec::new();
        for path in paths {
            let before = sources.len();
            if is_folder_of_events(path) {
                sources
                    .extend(results_in(path, wanted, warnings)?.into_iter().map(Self::from_file));
            }
            match Self::read(path, wanted)? {
                Self::Events(indexes) if indexes.is_empty() && sources.len() == before => {
                    return Err(no_event(path, wanted.game));
                }
                source => sources.push(source),
            }
        }
        warnings.extend(sources.iter().flat_map(Self::warnings).cloned());
        for source in sources.iter_mut().filter(|_| is_rated_only) {
            if let Self::Events(indexes) = source {
                indexes.retain(|index| index.event().rated);
            }
        }
        check_one_game(sources.iter().flat_map(|source| {
            let of_file = source.file().and_then(|file| Some((file.game?, file.path.as_path())));
            source.indexes().iter().map(game_of).chain(of_file)
        }))?;
        Ok(sources)
    }

    fn from_file(file: ResultsFile) -> Self {
        Self::Table(file.into())
    }

    /// A source that holds `indexes`, sorted by the start of their first game and then by name.
    pub fn from_events(mut indexes: Vec<JournalIndex>) -> Self {
        indexes.sort_by_cached_key(|index| (index.started(), index.event().name.clone()));
        Self::Events(indexes)
    }

    /// The journal of each event. The slice is empty for a file of results.
    pub fn indexes(&self) -> &[JournalIndex] {
        match self {
            Self::Events(indexes) => indexes,
            Self::Table(_) => &[],
        }
    }

    /// The file of results, if the source is one.
    pub fn file(&self) -> Option<&ResultsFile> {
        match self {
            Self::Events(_) => None,
            Self::Table(file) => Some(file),
        }
    }

    /// Whether it is known who moved first in every game. If not, nothing may be said of White or
    /// Black.
    pub fn has_colours(&self) -> bool {
        self.file().is_none_or(|file| file.has_colours)
    }

    /// What the user should know about how the source was read, such as a file's encoding.
    pub fn warnings(&self) -> &[String] {
        self.file().map_or(&[], |file| &file.warnings)
    }
}

/// The error for a folder that has no event, or none of `game`.
pub fn no_event(path: &Path, game: Option<GameName>) -> FileError {
    let of_game = game.map_or(String::new(), |game| format!(" of {game}"));
    FileError::in_file(
        path,
        format!("holds no event{of_game}"),
        "give a folder that `agon run` wrote, the folder above it, or a file of results",
    )
}

fn game_of(index: &JournalIndex) -> (GameName, &Path) {
    (index.event().game, index.folder())
}

/// Refuses sources of different board games, since strength in one says nothing about another.
fn check_one_game<'a>(
    mut games: impl Iterator<Item = (GameName, &'a Path)>,
) -> Result<(), FileError> {
    let Some((game, first)) = games.next() else { return Ok(()) };
    games.find(|&(other, _)| other != game).map_or(Ok(()), |(other, path)| {
        let cause = format!("is {other}, but {} is {game}", first.display());
        Err(FileError::in_file(path, cause, "choose one with --game"))
    })
}
