//! The `[[engine]]` tables, as a whole: who is in the event, and under which names.

use std::{ops::Range, path::PathBuf};

use agon_record::{Entrant, Event, escape};
use rustc_hash::FxHashMap;

use super::{File, Problem, Table, Value, abilities::Starts, keys, program};
use crate::{Book, Contestant};

const LONGEST_NAME: usize = 100;

/// What may be set for one engine of an `each`.
const AMENDABLE: [&str; 4] = ["name", "withdrawn", "hero", "version"];

/// One engine's table, and what tells it from others that share the table.
pub struct Listing<'t, 'a> {
    pub table: &'t Table<'a>,
    pub name: String,
    /// Its folder, if it is one of an `each`.
    pub submission: Option<PathBuf>,
    /// A table that names this one of an `each`, to set it apart.
    amendment: Option<&'t Table<'a>>,
    place: Range<usize>,
    withdrawn: bool,
}

impl<'t, 'a> Listing<'t, 'a> {
    /// Whether it says nothing of how to start an engine, and so can only speak of another.
    fn is_bare(&self) -> bool {
        ["each", "command", "builtin"].iter().all(|key| self.table.get(key).is_none())
    }

    /// The table that decides `key`.
    fn deciding(&self, key: &str) -> &'t Table<'a> {
        self.amendment.filter(|table| table.get(key).is_some()).unwrap_or(self.table)
    }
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
        self.warnings.extend(misspelt_withdrawals(&listings));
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
            let mut entrant = Entrant {
                name: listing.name.clone(),
                version: listing.deciding("version").read("version", name)?,
                hero: listing.deciding("hero").read("hero", Value::boolean)?.unwrap_or(false),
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
            let (place, amendment) = (value.place(), None);
            all.push(Listing { table, name, submission, amendment, place, withdrawn });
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

/// Refuses two engines of one name, unless one of them only amends the other, a submission.
fn distinct<'t, 'a>(listings: Vec<Listing<'t, 'a>>) -> Result<Vec<Listing<'t, 'a>>, Problem> {
    let (mut kept, mut places) = (Vec::<Listing>::new(), FxHashMap::default());
    let amends = |a: &Listing, b: &Listing| {
        let is_amendment = a.is_bare() || a.withdrawn && a.submission.is_none();
        is_amendment && b.submission.is_some() && b.amendment.is_none()
    };
    for mut listing in listings {
        let at = *places.entry(listing.name.clone()).or_insert(kept.len());
        let Some(first) = kept.get_mut(at) else {
            kept.push(listing);
            continue;
        };
        if amends(first, &listing) {
            std::mem::swap(first, &mut listing);
        } else if !amends(&listing, first) {
            return Err(twice(&listing.name, listing.place, first.place.clone()));
        }
        if let Some(other) = listing.table.other_than(&AMENDABLE).filter(|_| !listing.withdrawn) {
            return Err(other.problem(
                "one engine of an `each` can be given only `withdrawn`, `hero` and `version`",
                "move its folder out of the pattern, and give it a `command` and a `dir` here",
            ));
        }
        first.withdrawn |= listing.withdrawn;
        first.amendment = Some(listing.table);
    }
    Ok(kept)
}

/// A withdrawal that fits no folder is right if that folder is gone, and else a slip.
fn misspelt_withdrawals(listings: &[Listing]) -> Vec<String> {
    let playing = listings.iter().filter(|one| one.submission.is_some() && !one.withdrawn);
    let warning = |lone: &Listing| {
        let meant = escape::nearest(&lone.name, playing.clone().map(|one| one.name.as_str()))?;
        Some(format!(
            "`{}` is withdrawn, but no folder has that name; unless you removed it, check the \
             spelling. The nearest is `{meant}`, which plays",
            lone.name
        ))
    };
    listings.iter().filter(|one| one.withdrawn && one.is_bare()).filter_map(warning).collect()
}

fn twice(name: &str, place: Range<usize>, first: Range<usize>) -> Problem {
    Problem::new(place, format!("two engines are called `{name}`"), "give each a `name` of its own")
        .and(first, "the first")
}
