//! The `[[engine]]` tables, as a whole: who is in the event, and under which names.

use std::{ops::Range, path::PathBuf};

use agon_record::{Entrant, Event};
use rustc_hash::FxHashMap;

use super::{File, Problem, Table, Value, abilities::Starts, keys, program};
use crate::{Book, Contestant};

const LONGEST_NAME: usize = 100;

/// One engine's table, and what tells it from others that share the table.
pub struct Listing<'t, 'a> {
    pub table: &'t Table<'a>,
    pub name: String,
    /// Its folder, if it is one of an `each`.
    pub submission: Option<PathBuf>,
    place: Range<usize>,
    withdrawn: bool,
}

pub fn name(value: Value) -> Result<String, Problem> {
    checked_name(&value.text()?, value)
}

fn checked_name(text: &str, value: Value) -> Result<String, Problem> {
    match agon_record::text::name(text).trim() {
        name if (1..=LONGEST_NAME).contains(&name.chars().count()) => Ok(name.into()),
        _ => Err(value.problem(
            "this name is empty or too long",
            format!("use 1 to {LONGEST_NAME} characters"),
        )),
    }
}

impl File<'_> {
    /// Enters the engines in `event`, and returns those that play.
    pub(super) fn field(
        &mut self,
        event: &mut Event,
        book: &Book,
    ) -> Result<Vec<Contestant>, Problem> {
        let values = self.top.get("engine").map(Value::list).unwrap_or_default();
        let tables =
            values.iter().map(|value| value.table(keys::ENGINE)).collect::<Result<Vec<_>, _>>()?;
        let mut listings = Vec::new();
        for table in &tables {
            self.list(table, &mut listings)?;
        }
        let listings = distinct(listings)?;
        if listings.iter().filter(|listing| !listing.withdrawn).count() < 2 {
            let place = tables.last().map_or(0..0, |table| table.place.clone());
            let remedy =
                "add an [[engine]], such as one with name = \"greedy\" and builtin = \"greedy\"";
            return Err(Problem::new(
                place,
                "an event needs at least two engines that play",
                remedy,
            ));
        }

        let starts = Starts::of(book);
        let mut contestants = Vec::new();
        let mut rated_names = FxHashMap::default();
        for listing in &listings {
            let table = listing.table;
            let mut entrant = Entrant {
                name: listing.name.clone(),
                version: table.read("version", name)?,
                hero: table.read("hero", Value::boolean)?.unwrap_or(false),
                withdrawn: listing.withdrawn,
                build: None,
            };
            if let Some(first) = rated_names.insert(entrant.rated_name(), listing.place.clone()) {
                return Err(twice(&entrant.rated_name(), listing.place.clone(), first));
            }
            if !entrant.withdrawn {
                let (contestant, build) = self.engine(listing, event, starts)?;
                contestants.push(contestant);
                entrant.build = Some(build);
            }
            event.engines.push(entrant);
        }
        Ok(contestants)
    }

    /// Adds the engine of `table`, or one for each of its folders.
    fn list<'t, 'a>(
        &self,
        table: &'t Table<'a>,
        all: &mut Vec<Listing<'t, 'a>>,
    ) -> Result<(), Problem> {
        let withdrawn = table.read("withdrawn", Value::boolean)?.unwrap_or(false);
        let mut add = |name, submission, value: Value| {
            if all.len() == Event::MOST_ENGINES {
                let cause = format!("more engines than the limit of {}", Event::MOST_ENGINES);
                return Err(value.problem(cause, "split the event"));
            }
            all.push(Listing { table, name, submission, place: value.place(), withdrawn });
            Ok(())
        };
        let Some(each) = table.get("each") else {
            let value = table.get("name").or(table.get("builtin"));
            let value = value
                .ok_or_else(|| table.problem("this engine has no name", "add name = \"mine\""))?;
            return add(name(value)?, None, value);
        };
        if let Some(own) = ["name", "dir", "builtin"].into_iter().find_map(|key| table.get(key)) {
            return Err(own.problem(
                "with `each`, the folders are the engines and name them",
                "delete this key",
            ));
        }
        let mut folders = program::matching(&self.folder, each)?;
        folders.retain(|folder| folder.is_dir());
        if folders.is_empty() {
            let remedy =
                "write a pattern such as \"submissions/*\"; paths start at this file's folder";
            return Err(each.problem("no folder fits this pattern", remedy));
        }
        folders.into_iter().try_for_each(|folder| {
            let name =
                checked_name(&folder.file_name().unwrap_or_default().to_string_lossy(), each)?;
            add(name, Some(folder), each)
        })
    }
}

/// Refuses two engines of one name, unless one of them only withdraws the other, a submission.
fn distinct<'t, 'a>(listings: Vec<Listing<'t, 'a>>) -> Result<Vec<Listing<'t, 'a>>, Problem> {
    let (mut kept, mut places) = (Vec::<Listing>::new(), FxHashMap::default());
    for listing in listings {
        let at = *places.entry(listing.name.clone()).or_insert(kept.len());
        let withdraws = |a: &Listing, b: &Listing| {
            a.withdrawn && a.submission.is_none() && b.submission.is_some()
        };
        match kept.get_mut(at) {
            None => kept.push(listing),
            Some(first) if withdraws(first, &listing) || withdraws(&listing, first) => {
                first.withdrawn = true
            }
            Some(first) => return Err(twice(&listing.name, listing.place, first.place.clone())),
        }
    }
    Ok(kept)
}

fn twice(name: &str, place: Range<usize>, first: Range<usize>) -> Problem {
    Problem::new(place, format!("two engines are called `{name}`"), "give each a `name` of its own")
        .and(first, "the first")
}
