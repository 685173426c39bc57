//! Applies amendments. An amendment is an `[[engine]]` table with the same name as a submission (an
//! entrant from an `each` pattern). It withdraws the submission, or sets its `hero` or `version`.

use std::mem;

use agon_config::{EngineSpec, SpecProblem};
use agon_model::keyword::nearest;
use rustc_hash::FxHashMap;

use super::listing::{Listing, same_name};

/// Merges each amendment into the submission of the same name. Any other two entrants with the same
/// name are an error.
pub fn apply_amendments(listings: Vec<Listing>) -> Result<Vec<Listing>, SpecProblem> {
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

/// Warns of each withdrawal whose name matches no submission. Either the submission's folder was
/// removed, or the name is misspelt.
pub fn misspelt_withdrawals(listings: &[Listing]) -> Vec<String> {
    let playing = listings.iter().filter(|it| it.submission.is_some() && !it.entrant.withdrawn);
    let warning = |withdrawal: &Listing| {
        let name = &withdrawal.entrant.name;
        let meant = nearest(name, playing.clone().map(|it| it.entrant.name.as_str()))?;
        Some(format!(
            "`{name}` is withdrawn, but no folder has that name; unless you removed it, check the \
             spelling. The nearest is `{meant}`, which plays"
        ))
    };
    listings
        .iter()
        .filter(|it| it.entrant.withdrawn && it.has_no_program())
        .filter_map(warning)
        .collect()
}
