//! Lists the event's entrants and their names. A table with `each` gives one entrant for each
//! hand-in that matches its pattern, and one with a list in `options` gives one for each value.

use std::{borrow::Cow, path::PathBuf, ptr};

use agon_config::{EngineSpec, KeyPath, SpecProblem};
use agon_model::{Entrant, Event};
use rustc_hash::FxHashMap;

use super::{
    amendments::{apply_amendments, nearest_submission, unmatched_amendments},
    context::Context,
    hand_ins::list_hand_ins,
    listing::{Listing, TableKey, same_name},
    option_lists::with_each_option_value,
};

/// The entrants, in the order of the spec.
pub fn list_entrants<'a>(context: &mut Context<'a>) -> Result<Vec<Listing<'a>>, SpecProblem> {
    let mut listings = Vec::new();
    for (index, table) in context.spec.engine.iter().flatten().enumerate() {
        let key = KeyPath::of("engine").item(index);
        for (name, submission) in names_in(context, table, &key)? {
            let entrant = Entrant {
                name,
                version: table.version.clone(),
                hero: table.hero.unwrap_or(false),
                withdrawn: table.withdrawn.unwrap_or(false),
                ..Entrant::default()
            };
            let (table, key) = (Cow::Borrowed(table), TableKey::new(key.clone()));
            listings.push(Listing { entrant, table, key, submission, options: Vec::new() });
        }
    }
    let listings = match context.spec.roles_of_one_entry() {
        Some(roles) => in_each_role(&with_option_values(listings)?, roles)?,
        None => amended(context, listings)?,
    };

    let mut rated_names = FxHashMap::default();
    for listing in &listings {
        if let Some(first) = rated_names.insert(listing.entrant.rated_name(), listing) {
            return Err(same_name(&listing.entrant.rated_name(), listing, first));
        }
    }
    Ok(listings)
}

/// An amendment may name a submission, or one of the engines that its lists of options make.
fn amended<'a>(
    context: &mut Context,
    listings: Vec<Listing<'a>>,
) -> Result<Vec<Listing<'a>>, SpecProblem> {
    let mut listings = apply_amendments(with_option_values(apply_amendments(listings)?)?)?;
    let has_pattern = context.spec.engine.iter().flatten().any(|table| table.each.is_some());
    // In a league, a withdrawal may name a version, and is checked against the journal.
    let is_checked = |it: &Listing| {
        it.entrant.withdrawn != context.keeps_versions && context.only_entry.is_none()
    };
    context.warnings.extend(unmatched_amendments(&listings, is_checked));
    // In a league, the hand-in that a table amends may have yet to arrive.
    if has_pattern && context.keeps_versions || context.only_entry.is_some() {
        listings.retain(|it| it.entrant.withdrawn || !it.has_no_program());
    }
    if let Some(stray) = listings.iter().find(|it| it.has_no_program() && !it.entrant.withdrawn)
        && let Some(meant) = nearest_submission(&stray.entrant.name, &listings)
    {
        let cause = format!("no hand-in is called `{}`", stray.entrant.name);
        return Err(stray.name_key().problem(cause, format!("did you mean `{meant}`?")));
    }
    Ok(listings)
}

fn with_option_values(listings: Vec<Listing>) -> Result<Vec<Listing>, SpecProblem> {
    let mut all = Vec::new();
    for listing in listings {
        let name_key = listing.name_key();
        all.extend(with_each_option_value(listing)?);
        if all.len() > Event::MOST_ENGINES {
            let cause = format!("more engines than the limit of {}", Event::MOST_ENGINES);
            return Err(name_key.problem(cause, "split the event"));
        }
    }
    Ok(all)
}

/// The only one of `listings`, once under each of the names in `roles`.
fn in_each_role<'a>(
    listings: &[Listing<'a>],
    roles: &[&str],
) -> Result<Vec<Listing<'a>>, SpecProblem> {
    let [only] = listings else {
        let key = listings.get(1).map_or(KeyPath::of("format"), |second| second.key.table.clone());
        let cause =
            format!("in this format one engine plays itself, and there are {}", listings.len());
        return Err(key.problem(cause, "give one [[engine]], with no list among its options"));
    };
    let in_role = |role: &&str| {
        let entrant = Entrant { name: (*role).into(), ..only.entrant.clone() };
        Listing { entrant, ..only.clone() }
    };
    Ok(roles.iter().map(in_role).collect())
}

/// Returns the name of each entrant that `table` gives. With `each`, every name comes with the path
/// of its hand-in.
fn names_in(
    context: &mut Context,
    table: &EngineSpec,
    key: &KeyPath,
) -> Result<Vec<(String, Option<PathBuf>)>, SpecProblem> {
    let Some(pattern) = &table.each else {
        let name = table.name.clone().or(table.builtin.map(|builtin| builtin.to_string()));
        let name = name.or(context.spec.roles_of_one_entry().map(|roles| roles[0].into()));
        let name =
            name.ok_or_else(|| key.problem("this engine has no name", "add name = \"mine\""))?;
        return Ok(vec![(name, None)]);
    };
    let given = table.given_keys();
    if let Some(extra) =
        ["name", "dir", "builtin", "kept"].into_iter().find(|it| given.contains(it))
    {
        let cause = "with `each`, the folders are the engines and name them";
        return Err(key.key(extra).problem(cause, "delete this key"));
    }

    let tables = context.spec.engine.iter().flatten();
    let has_own_build = |name: &str| {
        tables.clone().any(|it| it.name.as_deref() == Some(name) && it.build.is_some())
    };
    let is_built = |name: &str| table.build.is_some() || has_own_build(name);
    let is_first = tables.clone().find(|it| it.each.is_some()).is_some_and(|it| ptr::eq(it, table));
    if context.only_entry.is_some() && !is_first {
        return Ok(Vec::new());
    }
    let hand_ins = list_hand_ins(context, pattern, &key.key("each"), &is_built)?;
    Ok(hand_ins.into_iter().map(|(name, path)| (name, Some(path))).collect())
}
