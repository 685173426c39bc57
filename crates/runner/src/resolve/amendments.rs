//! Applies amendments. An amendment is an `[[engine]]` table with the same name as a submission (an
//! entrant from an `each` pattern). Its keys replace those of the pattern's table, for that one.

use std::{borrow::Cow, mem};

use agon_config::SpecProblem;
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
        amend(first, &listing);
    }
    Ok(kept)
}

fn amend(submission: &mut Listing, amendment: &Listing) {
    submission.table = Cow::Owned(amendment.table.or(&submission.table));
    submission.key.amendment = Some((amendment.key.table.clone(), amendment.table.given_keys()));
    let entrant = &mut submission.entrant;
    entrant.withdrawn |= amendment.entrant.withdrawn;
    entrant.hero = amendment.table.hero.unwrap_or(entrant.hero);
    entrant.version = amendment.table.version.clone().or(entrant.version.take());
}

/// A warning for each amendment that `is_checked`, and matches no submission. Either the submission was removed
/// or has yet to arrive, or the name is misspelt.
pub fn unmatched_amendments(
    listings: &[Listing],
    is_checked: impl Fn(&Listing) -> bool,
) -> Vec<String> {
    let warning = |amendment: &Listing| {
        let name = &amendment.entrant.name;
        let meant = nearest_submission(name, listings)?;
        Some(match amendment.entrant.withdrawn {
            true => format!(
                "`{name}` is withdrawn, but no folder has that name; unless you removed it, check \
                 the spelling. The nearest is `{meant}`, which plays"
            ),
            false => format!(
                "`{name}` has keys of its own, but no hand-in has that name; the nearest is `{meant}`"
            ),
        })
    };
    listings.iter().filter(|it| it.has_no_program() && is_checked(it)).filter_map(warning).collect()
}

/// The playing submission whose name is most like `name`.
pub fn nearest_submission<'a>(name: &str, listings: &'a [Listing]) -> Option<&'a str> {
    let playing = listings.iter().filter(|it| it.submission.is_some() && !it.entrant.withdrawn);
    nearest(name, playing.map(|it| it.entrant.name.as_str()))
}
