//! The `[openings]` table.

use std::path::{Path, PathBuf};

use agon_engines::{RandomOpenings, derive_seed};
use agon_record::{Event, Format, Openings, units::counted};

use super::{File, Problem, Table, keys};
use crate::{Book, book};

impl<'a> File<'a> {
    pub(super) fn openings(&self) -> Result<Table<'a>, Problem> {
        Ok(self.top.read("openings", |value| value.table(keys::OPENINGS))?.unwrap_or_default())
    }

    pub(super) fn book_path(&self) -> Result<Option<PathBuf>, Problem> {
        let table = self.openings()?;
        let Some(file) = table.get("file") else { return Ok(None) };
        if let Some(turns) = table.get("random_turns") {
            let both = turns
                .problem("openings are either random or from a file", "delete one of the two keys");
            return Err(both.and(file.place(), "the file"));
        }
        let path = self.path(&file.text()?);
        if !path.is_file() {
            let cause = format!("there is no file {}", path.display());
            return Err(file.problem(
                cause,
                "paths start at this file's folder; `agon openings` writes a book",
            ));
        }
        Ok(Some(path))
    }

    pub(super) fn listed_openings(
        &mut self,
        path: &Path,
        event: &mut Event,
    ) -> Result<Book, agon_record::Error> {
        let openings = Book::read(path, event.game, &mut self.warnings)?;
        event.openings = Openings::Book(book::digest(&openings));
        Ok(Book::shuffled(openings, event.seed))
    }

    pub(super) fn random_openings(&self, event: &mut Event) -> Result<Book, Problem> {
        let table = self.openings()?;
        let turns = table.read("random_turns", |value| value.integer(0..=1000))?.unwrap_or(2);
        event.openings = Openings::RandomTurns(turns);
        match RandomOpenings::new(event.game, turns, derive_seed(event.seed, b"openings")) {
            Ok(random) => Ok(Book::Random(event.game, Box::new(random.into()))),
            Err(cause) => Err(match table.get("random_turns") {
                Some(value) => value.refusal(cause, "ask for fewer turns"),
                None => table.problem(cause.to_string(), "ask for fewer turns"),
            }),
        }
    }

    pub(super) fn warn_of_few_openings(&mut self, event: &Event, book: &Book) {
        let (needed, verb) = match event.format {
            Format::Sprt(_) => (u64::from(event.pairs), "may need"),
            _ => (u64::from(event.pairs), "needs"),
        };
        if let Some(distinct) = book.distinct().filter(|&distinct| distinct < needed) {
            self.warnings.push(format!(
                "each pairing {verb} {needed} openings and has {}, so engines that always play \
                 alike will repeat their games; raise `random_turns`, or use a larger book from \
                 `agon openings`",
                counted(distinct, "different one")
            ));
        }
    }
}
