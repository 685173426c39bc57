//! Lists who is in the event, and under which names. An `each` gives an entrant for each folder.

use std::{
    mem,
    path::{Path, PathBuf},
};

use agon_config::{EngineSpec, KeyPath, SpecProblem, parse_name};
use agon_model::{Entrant, Event, keyword::nearest};
use rustc_hash::FxHashMap;

use super::{context::Context, paths::matching_paths};

/// One entrant, and the `[[engine]]` table that says how to run it.
pub struct Listing<'a> {
    /// It has no build yet.
    pub entrant: Entrant,
    pub table: &'a EngineSpec,
    /// Where `table` is in the spec.
    pub key: KeyPath,
    /// Its folder, if it is one of an `each`.
    pub submission: Option<PathBuf>,
    /// Whether another table has changed its `withdrawn`, `hero` or `version`.
    is_amended: bool,
}

impl Listing<'_> {
    /// Whether the table does not say how to start an engine, and so can only amend another.
    fn is_bare(&self) -> bool {
        self.table.each.is_none() && self.table.command.is_none() && self.table.builtin.is_none()
    }

    /// Whether this may amend `other`, which has the same name.
    fn amends(&self, other: &Self) -> bool {
        let is_amendment = self.is_bare() || self.entrant.withdrawn && self.submission.is_none();
        is_amendment && other.submission.is_some() && !other.is_amended
    }

    /// The key that gives the entrant its name.
    fn name_key(&self) -> KeyPath {
        self.key.key(if self.submission.is_some() { "each" } else { "name" })
    }
}

/// The entrants, in the order of the spec.
pub fn list_entrants<'a>(context: &mut Context<'a>) -> Result<Vec<Listing<'a>>, SpecProblem> {
    let mut listings = Vec::new();
    for (index, table) in context.spec.engine.iter().flatten().enumerate() {
        let key = KeyPath::of("engine").item(index);
        for (name, submission) in names_in(table, &key, context.folder)? {
            let entrant = Entrant {
                name,
                version: table.version.clone(),
                hero: table.hero.unwrap_or(false),
                withdrawn: table.withdrawn.unwrap_or(false),
                build: None,
            };
            let listing =
                Listing { entrant, table, key: key.clone(), submission, is_amended: false };
            if listings.len() == Event::MOST_ENGINES {
                let cause = format!("more engines than the limit of {}", Event::MOST_ENGINES);
                return Err(listing.name_key().problem(cause, "split the event"));
            }
            listings.push(listing);
        }
    }
    let listings = apply_amendments(listings)?;

    let mut rated_names = FxHashMap::default();
    for listing in &listings {
        if let Some(first) = rated_names.insert(listing.entrant.rated_name(), listing) {
            return Err(same_name(&listing.entrant.rated_name(), listing, first));
        }
    }
    context.warnings.extend(misspelt_withdrawals(&listings));
    Ok(listings)
}

/// The name of the engine of `table`; or with `each`, the name and the path of every folder.
fn names_in(
    table: &EngineSpec,
    key: &KeyPath,
    folder: &Path,
) -> Result<Vec<(String, Option<PathBuf>)>, SpecProblem> {
    let Some(pattern) = &table.each else {
        let name = table.name.clone().or(table.builtin.map(|builtin| builtin.to_string()));
        let name =
            name.ok_or_else(|| key.problem("this engine has no name", "add name = \"mine\""))?;
        return Ok(vec![(name, None)]);
    };
    let given = table.given_keys();
    if let Some(extra) = ["name", "dir", "builtin"].into_iter().find(|it| given.contains(it)) {
        let cause = "with `each`, the folders are the engines and name them";
        return Err(key.key(extra).problem(cause, "delete this key"));
    }

    let each = key.key("each");
    let mut folders = matching_paths(folder, pattern).map_err(|problem| each.blame(problem))?;
    folders.retain(|folder| folder.is_dir());
    if folders.is_empty() {
        let remedy = "write a pattern such as \"submissions/*\"; paths start at this file's folder";
        return Err(each.problem("no folder fits this pattern", remedy));
    }
    let named = |folder: PathBuf| {
        let name = parse_name(&folder.file_name().unwrap_or_default().to_string_lossy());
        Ok((name.map_err(|problem| each.blame(problem))?, Some(folder)))
    };
    folders.into_iter().map(named).collect()
}

/// Refuses two entrants of one name, unless one is a submission and the other only amends it.
fn apply_amendments(listings: Vec<Listing>) -> Result<Vec<Listing>, SpecProblem> {
    let (mut kept, mut places) = (Vec::<Listing>::new(), FxHashMap::default());
    for mut listing in listings {
        let at = *places.entry(listing.entrant.name.clone()).or_insert(kept.len());
        let Some(first) = kept.get_mut(at) else {
            kept.push(listing);
            continue;
        };
        if first.amends(&listing) {
            mem::swap(first, &mut listing);
        } else if !listing.amends(first) {
            return Err(same_name(&listing.entrant.name, &listing, first));
        }
        amend(first, &listing)?;
    }
    Ok(kept)
}

fn amend(submission: &mut Listing, amendment: &Listing) -> Result<(), SpecProblem> {
    let mut given = amendment.table.given_keys().into_iter();
    let other = given.find(|key| !EngineSpec::IDENTITY_KEYS.contains(key));
    if let Some(other) = other.filter(|_| !amendment.entrant.withdrawn) {
        return Err(amendment.key.key(other).problem(
            "one engine of an `each` can be given only `withdrawn`, `hero` and `version`",
            "move its folder out of the pattern, and give it a `command` and a `dir` here",
        ));
    }
    let entrant = &mut submission.entrant;
    entrant.withdrawn |= amendment.entrant.withdrawn;
    entrant.hero = amendment.table.hero.unwrap_or(entrant.hero);
    entrant.version = amendment.table.version.clone().or(entrant.version.take());
    submission.is_amended = true;
    Ok(())
}

/// Warns of each withdrawal that names no folder. Either the folder is gone, or the name is a typo.
fn misspelt_withdrawals(listings: &[Listing]) -> Vec<String> {
    let playing = listings.iter().filter(|it| it.submission.is_some() && !it.entrant.withdrawn);
    let warning = |withdrawal: &Listing| {
        let name = &withdrawal.entrant.name;
        let meant = nearest(name, playing.clone().map(|it| it.entrant.name.as_str()))?;
        Some(format!(
            "`{name}` is withdrawn, but no folder has that name; unless you removed it, check the \
             spelling. The nearest is `{meant}`, which plays"
        ))
    };
    listings.iter().filter(|it| it.entrant.withdrawn && it.is_bare()).filter_map(warning).collect()
}

fn same_name(name: &str, second: &Listing, first: &Listing) -> SpecProblem {
    let cause = format!("two engines are called `{name}`");
    let problem = second.name_key().problem(cause, "give each a `name` of its own");
    problem.and(first.name_key(), "the first")
}
