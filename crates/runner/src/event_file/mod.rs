//! Turns an event file into a [`Plan`], or says what is wrong with it and where.

mod abilities;
mod engine;
mod field;
mod format;
mod keys;
mod limits;
mod openings;
mod problem;
mod program;
mod schema;
mod value;

use std::path::{Path, PathBuf};

use agon_rating::Tiebreak;
use agon_record::{Event, Format, escape::nearest};
pub use schema::schema;
use toml::de::{DeTable, DeValue};

use self::{
    problem::Problem,
    value::{Table, Value},
};
use crate::{Error, Plan, Venue};

const LARGEST_MIB: u64 = 8;

/// The most games that are played at once.
pub const MOST_CONCURRENCY: usize = 1024;

/// Reads the event file at `path`. `agon` is this program, which runs built-ins and keepers.
pub fn load(path: &Path, agon: &Path) -> Result<Plan, Error> {
    parse(&agon_record::text::read(path, LARGEST_MIB)?, path, agon)
}

/// Reads `text` as if it were the file at `path`.
pub fn parse(text: &str, path: &Path, agon: &Path) -> Result<Plan, Error> {
    let text = &unpasted(text);
    let refusal = |problem: Problem| Error::Refused(problem.render(path, text));
    let root = DeTable::parse(text).map_err(|error| refusal(Problem::syntax(&error, text)))?;
    let root = toml::Spanned::new(0..0, DeValue::Table(root.into_inner()));
    let top = Value(&root).table(keys::EVENT).map_err(refusal)?;

    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let folder = folder.canonicalize().map_err(agon_record::Error::reading(folder))?;
    let mut file = File { top, folder, agon, warnings: Vec::new() };
    let mut event = file.event(path).map_err(refusal)?;
    let book = match file.book_path().map_err(refusal)? {
        Some(path) => file.listed_openings(&path, &mut event)?,
        None => file.random_openings(&mut event).map_err(refusal)?,
    };
    file.plan(event, book).map_err(refusal)
}

/// Undoes what copying from a web page adds, where it cannot be part of a value: the fence round
/// the text, and no-break spaces before a line's first quotation mark.
fn unpasted(text: &str) -> String {
    let tidy = |line: &str| {
        let (plain, quoted) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
        if line.starts_with("```") { "\n".into() } else { plain.replace('\u{a0}', " ") + quoted }
    };
    text.split_inclusive('\n').map(tidy).collect()
}

/// An event file that is being read.
struct File<'a> {
    top: Table<'a>,
    /// What its paths are relative to.
    folder: PathBuf,
    agon: &'a Path,
    warnings: Vec<String>,
}

impl File<'_> {
    /// All of the event that does not depend on its engines.
    fn event(&self, path: &Path) -> Result<Event, Problem> {
        let top = &self.top;
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = top.read("name", field::name)?.unwrap_or_else(stem);
        let game = top.read("game", Value::parse)?;
        let game = game.ok_or_else(|| {
            top.problem("the event has no `game`", "add game = \"amazons\" at the top")
        })?;
        let usual = Event::new(name, game);
        let margin = |value: Value| value.number(0.0..=1000.0);
        Ok(Event {
            seed: top.read("seed", |value| value.integer(0..=u64::MAX))?.unwrap_or(usual.seed),
            adjudicate: top.read("adjudicate", Value::boolean)?.unwrap_or(usual.adjudicate),
            max_turns: top
                .read("max_turns", |value| value.integer(1..=10_000))?
                .unwrap_or(usual.max_turns),
            forfeit_score: top.read("forfeit_score", margin)?.unwrap_or(usual.forfeit_score),
            score_cap: top.read("score_cap", margin)?,
            rated: top.read("rated", Value::boolean)?.unwrap_or(usual.rated),
            ..usual
        })
    }

    fn plan(mut self, mut event: Event, book: crate::Book) -> Result<Plan, Problem> {
        let contestants = self.field(&mut event, &book)?;
        self.format(&mut event)?;
        self.warn_of_few_openings(&event, &book);
        let top = &self.top;
        match top.read("tiebreaks", tiebreaks)? {
            Some(tiebreaks) => event.tiebreaks = tiebreaks,
            None if matches!(event.format, Format::Swiss { .. }) => {
                event.tiebreaks.push(Tiebreak::Buchholz)
            }
            None => {}
        }
        event.anchor = top.read("anchor", |value| anchor(value, &event))?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let concurrency = top.read("concurrency", |value| value.integer(1..=MOST_CONCURRENCY))?;
        Ok(Plan {
            concurrency: concurrency.unwrap_or((cores - 1).max(1)),
            pin: top.read("pin", Value::boolean)?.unwrap_or(false),
            venue: Venue::Here,
            logs_all: top.read("logs", |value| value.word(&keys::LOGS))? == Some("all"),
            warnings: self.warnings,
            event,
            contestants,
            book,
        })
    }

    /// A path of the file, which may begin with `~`.
    fn path(&self, text: &str) -> PathBuf {
        program::locate(&self.folder, text)
    }
}

fn tiebreaks(value: Value) -> Result<Vec<Tiebreak>, Problem> {
    let mut all = Vec::new();
    for item in value.list() {
        for word in item.text()?.split([',', ';']).filter(|word| !word.trim().is_empty()) {
            all.push(word.trim().parse().map_err(|cause| item.refusal(cause, "correct it"))?);
        }
    }
    Ok(all)
}

fn anchor(value: Value, event: &Event) -> Result<(String, f64), Problem> {
    let [(name, elo)] = &value.pairs()?[..] else {
        return Err(value.problem("an anchor is one engine", "write anchor = { greedy = 1000 }"));
    };
    let (place, name) = (name.span(), &*agon_record::text::name(name.get_ref().trim()));
    match event.engines.iter().find(|e| e.name == name || e.rated_name() == name) {
        Some(entrant) => Ok((entrant.name.clone(), elo.number(-1e5..=1e5)?)),
        None => {
            let nearest =
                nearest(name, event.engines.iter().map(|e| e.name.as_str())).unwrap_or_default();
            Err(Problem::new(
                place,
                format!("there is no engine `{name}`"),
                format!("did you mean `{nearest}`?"),
            ))
        }
    }
}
