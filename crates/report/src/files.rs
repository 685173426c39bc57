//! Writes the tables of an event's folder, and the rating list across events.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use agon_rating::ratings;
use agon_record::{Error, Ledger, Source};
use agon_rules::GameName;

use crate::{Tables, csv, rating_options, sprt};

/// Replaces the file at `path` in one step: a reader sees the old one or the new, never half.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".draft");
    let written = File::create(&draft).and_then(|file| {
        let mut buffered = BufWriter::with_capacity(1 << 16, &file);
        write(&mut buffered)?;
        buffered.flush()?;
        file.sync_data()?;
        fs::rename(&draft, path)
    });
    written.map_err(|cause| {
        let _ = fs::remove_file(&draft);
        // What was being read may be at fault, and not the disk.
        cause.downcast::<Error>().unwrap_or_else(Error::writing(path))
    })
}

/// Writes every table of an event into its folder. The caller holds the journal's lock.
pub fn event(tables: &Tables) -> Result<(), Error> {
    let path = |name: &str| tables.tally.ledger.folder().join(name);
    replace(&path("games.csv"), |to| csv::games(&tables.tally, to))?;
    replace(&path("standings.csv"), |to| csv::standings(&tables.standings, to))?;
    replace(&path("crosstable.csv"), |to| csv::crosstable(tables, to))?;
    if let Ok(ratings) = &tables.ratings {
        replace(&path("ratings.csv"), |to| csv::ratings(ratings, to))?;
    }
    if let Some(trial) = tables.tally.trial() {
        replace(&path("sprt.json"), |to| writeln!(to, "{:#}", sprt::json(&trial)))?;
    }
    Ok(())
}

/// Where the list across the events of `game` in the folder `results` is kept.
pub fn rating_list_path(results: &Path, game: GameName) -> PathBuf {
    results.join(format!("ratings-{game}.csv"))
}

/// Makes the list again from every rated event of `game` in `results`, and returns any warnings.
pub fn rating_list(results: &Path, game: GameName) -> Result<Vec<String>, Error> {
    // Two runs that end together must not each write a list without the other's last games.
    let folder = File::open(results).map_err(Error::reading(results))?;
    let _ = folder.lock();

    let path = rating_list_path(results, game);
    let (mut ledgers, mut warnings) = (Vec::new(), Vec::new());
    for folder in Source::event_folders(results)? {
        match Ledger::read(&folder) {
            Ok(ledger) if ledger.event().rated && ledger.event().game == game => {
                ledgers.push(ledger)
            }
            Ok(_) => {}
            Err(error) => warnings.push(format!("{} lacks an event: {error}", path.display())),
        }
    }
    if ledgers.is_empty() && !path.exists() {
        return Ok(warnings);
    }
    let source = [Source::from_events(ledgers)];
    warnings.extend(
        Source::doubts(&source).iter().map(|doubt| format!("in {}, {doubt}", path.display())),
    );
    let results = Source::for_ratings(&source);
    match ratings(
        &results,
        &rating_options(source[0].ledgers().iter().map(Ledger::event), &results),
    ) {
        Ok(ratings) => replace(&path, |to| csv::ratings(&ratings, to))?,
        Err(error) => warnings.push(format!("{} is not up to date: {error}", path.display())),
    }
    Ok(warnings)
}
