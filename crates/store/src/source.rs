//! Opens what a user points a command at: an event's folder, a folder of event folders, or a CSV
//! file.

use std::{
    path::{Path, PathBuf},
    slice,
};

use agon_interchange::read_results;
use agon_model::{Entrant, FileError};
use agon_rating::{Results, StandingsRules};
use agon_rules::GameName;
use agon_tournament::{EventState, JournalIndex};

use crate::{
    duplicate_games::DuplicateFilter,
    event_folder::{Location, locate},
    journal_reader::read_index,
};

/// Something that holds games: the events in a folder, or a CSV file of results.
#[derive(Debug)]
pub enum Source {
    /// One or more events, ordered by the start of their first game and then by name.
    Events(Vec<JournalIndex>),
    /// A CSV file with a row for each game.
    Table(Results),
}

impl Source {
    /// Opens an event's folder or journal, a folder of event folders, or a CSV file. If `game` is
    /// given, events of other board games are left out.
    pub fn open(path: &Path, game: Option<GameName>) -> Result<Self, FileError> {
        let folders = match locate(path)? {
            Location::Events(folders) => folders,
            Location::OtherFile => return read_results(path).map(Self::Table),
        };
        let mut indexes: Vec<_> =
            folders.iter().map(|f| read_index(f)).collect::<Result<_, _>>()?;
        indexes.retain(|index| game.is_none_or(|game| index.event().game == game));
        if indexes.is_empty() {
            let of_game = game.map_or(String::new(), |game| format!(" of {game}"));
            return Err(FileError::in_file(
                path,
                format!("holds no event{of_game}"),
                "give a folder that `agon run` wrote, the folder above it, or a CSV file of results",
            ));
        }
        check_one_game(&indexes)?;
        Ok(Self::from_events(indexes))
    }

    /// Opens each of `paths`. Their events must all be of the same board game.
    pub fn open_all(paths: &[PathBuf], game: Option<GameName>) -> Result<Vec<Self>, FileError> {
        let sources: Vec<Self> =
            paths.iter().map(|path| Self::open(path, game)).collect::<Result<_, _>>()?;
        check_one_game(sources.iter().flat_map(Self::indexes))?;
        Ok(sources)
    }

    /// A source that holds `indexes`, sorted by the start of their first game and then by name.
    pub fn from_events(mut indexes: Vec<JournalIndex>) -> Self {
        indexes.sort_by_cached_key(|index| (index.started(), index.event().name.clone()));
        Self::Events(indexes)
    }

    /// The journal of each event. The slice is empty for a CSV file.
    pub fn indexes(&self) -> &[JournalIndex] {
        match self {
            Self::Events(indexes) => indexes,
            Self::Table(_) => &[],
        }
    }

    /// The results for the standings, and the rules that rank them. If there are several events,
    /// the latest event's rules are used.
    pub fn for_standings(&self) -> (Results, StandingsRules) {
        match self.indexes() {
            [only] => EventState::of(only).for_standings(),
            [.., latest] => (
                combined_results(slice::from_ref(self), |e| e.name.clone()),
                latest.event().standings_rules(),
            ),
            [] => {
                let results = combined_results(slice::from_ref(self), Entrant::rated_name);
                let scored = results.games().iter().any(|game| game.score().is_some());
                (results, StandingsRules::default().scored(scored))
            }
        }
    }

    /// The games of `sources` in order, under the names that rating lists use. Copies of one game
    /// count once.
    pub fn for_ratings(sources: &[Self]) -> Results {
        combined_results(sources, Entrant::rated_name)
    }
}

/// Refuses events of different board games, since strength in one says nothing about another.
fn check_one_game<'a>(
    indexes: impl IntoIterator<Item = &'a JournalIndex>,
) -> Result<(), FileError> {
    let mut indexes = indexes.into_iter();
    let Some(first) = indexes.next() else { return Ok(()) };
    let (game, folder) = (first.event().game, first.folder().display());
    indexes.find(|other| other.event().game != game).map_or(Ok(()), |other| {
        let cause = format!("is {}, but {folder} is {game}", other.event().game);
        Err(FileError::in_file(other.folder(), cause, "choose one with --game"))
    })
}

fn combined_results(sources: &[Source], name: fn(&Entrant) -> String) -> Results {
    let mut results = Results::new();
    let mut copies = DuplicateFilter::among(sources.iter().flat_map(Source::indexes));
    for source in sources {
        if let Source::Table(table) = source {
            append(&mut results, table);
        }
        for index in source.indexes() {
            EventState::of(index).add_to(&mut results, name, copies.is_new(index));
        }
    }
    results
}

fn append(results: &mut Results, table: &Results) {
    if results.is_empty() {
        return results.clone_from(table);
    }
    for game in table.games() {
        let [white, black] = [game.white(), game.black()].map(|id| results.engine(table.name(id)));
        results.push(agon_rating::Game::new(white, black, game.outcome()));
    }
}
