use std::{
    fs,
    path::{Path, PathBuf},
    slice,
};

use agon_rating::{Results, StandingsRules};
use agon_rules::GameName;

use crate::{Entrant, Error, JOURNAL, Ledger, Tally, copies::Copies, journal::ASIDE, results_csv};

/// Something that holds games: the events in a folder, or a CSV file of results.
#[derive(Debug)]
pub enum Source {
    /// One event or more, by the start of their first game and then by name.
    Events(Vec<Ledger>),
    /// A file with a row a game.
    Table(Results),
}

impl Source {
    /// Opens an event's folder or journal, a folder of such folders, or a CSV file.
    /// Of a folder's events, only those of `game` are kept if that is given.
    pub fn open(path: &Path, game: Option<GameName>) -> Result<Self, Error> {
        let is_folder = fs::metadata(path).map_err(Error::reading(path))?.is_dir();
        let folders = match path.parent() {
            _ if is_folder && path.join(JOURNAL).exists() => vec![path.into()],
            _ if is_folder => Self::event_folders(path)?,
            Some(folder) if path.ends_with(JOURNAL) => vec![folder.into()],
            _ => return results_csv::read(path).map(Self::Table),
        };
        let mut ledgers: Vec<_> =
            folders.iter().map(|f| Ledger::read(f)).collect::<Result<_, _>>()?;
        ledgers.retain(|ledger| game.is_none_or(|game| ledger.event().game == game));
        if ledgers.is_empty() {
            let of_game = game.map_or(String::new(), |game| format!(" of {game}"));
            let message = format!(
                "holds no event{of_game}; give a folder that `agon run` wrote, the folder above \
                 it, or a CSV file of results"
            );
            return Err(Error::in_file(path, message));
        }
        of_one_game(&ledgers)?;
        Ok(Self::from_events(ledgers))
    }

    /// Opens each of `paths`. Their events must all be of one game.
    pub fn open_all(paths: &[PathBuf], game: Option<GameName>) -> Result<Vec<Self>, Error> {
        let sources: Vec<Self> =
            paths.iter().map(|path| Self::open(path, game)).collect::<Result<_, _>>()?;
        of_one_game(sources.iter().flat_map(Self::ledgers))?;
        Ok(sources)
    }

    /// The events, put in order.
    pub fn from_events(mut ledgers: Vec<Ledger>) -> Self {
        ledgers.sort_by_cached_key(|ledger| (ledger.started(), ledger.event().name.clone()));
        Self::Events(ledgers)
    }

    /// The events' folders directly inside `parent`, but for those that were set aside.
    pub fn event_folders(parent: &Path) -> Result<Vec<PathBuf>, Error> {
        let mut folders = Vec::new();
        for child in fs::read_dir(parent).map_err(Error::reading(parent))? {
            let child = child.map_err(Error::reading(parent))?;
            let has_journal = fs::metadata(child.path().join(JOURNAL)).is_ok_and(|m| m.len() > 0);
            if has_journal && !child.file_name().to_string_lossy().contains(ASIDE) {
                folders.push(child.path());
            }
        }
        folders.sort();
        Ok(folders)
    }

    /// The events; none for a CSV file.
    pub fn ledgers(&self) -> &[Ledger] {
        match self {
            Self::Events(ledgers) => ledgers,
            Self::Table(_) => &[],
        }
    }

    /// The results for the standings, and how to rank them: by the latest event's tie-breaks.
    pub fn for_standings(&self) -> (Results, StandingsRules) {
        match self.ledgers() {
            [only] => Tally::of(only).for_standings(),
            [.., latest] => {
                (merge(slice::from_ref(self), |e| e.name.clone()), Tally::of(latest).rules())
            }
            [] => {
                let results = merge(slice::from_ref(self), Entrant::rated_name);
                let scored = results.games().iter().any(|game| game.score().is_some());
                (results, StandingsRules::default().scored(scored))
            }
        }
    }

    /// The games of `sources` in order, under rated names. Copies of one game count once.
    pub fn for_ratings(sources: &[Self]) -> Results {
        merge(sources, Entrant::rated_name)
    }
}

/// Strength in one game says nothing of another, so one table never holds two.
fn of_one_game<'a>(ledgers: impl IntoIterator<Item = &'a Ledger>) -> Result<(), Error> {
    let mut ledgers = ledgers.into_iter();
    let Some(first) = ledgers.next() else { return Ok(()) };
    let (game, folder) = (first.event().game, first.folder().display());
    ledgers.find(|other| other.event().game != game).map_or(Ok(()), |other| {
        let message =
            format!("is {}, but {folder} is {game}; choose one with --game", other.event().game);
        Err(Error::in_file(other.folder(), message))
    })
}

fn merge(sources: &[Source], name: fn(&Entrant) -> String) -> Results {
    let mut results = Results::new();
    let mut copies = Copies::among(sources.iter().flat_map(Source::ledgers));
    for source in sources {
        if let Source::Table(table) = source {
            append(&mut results, table);
        }
        for ledger in source.ledgers() {
            Tally::of(ledger).add_to(&mut results, name, copies.is_new(ledger));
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
