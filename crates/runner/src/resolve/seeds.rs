//! Gives the entrants the ratings by which they are seeded, from the list that `seeds` names.

use agon_config::KeyPath;
use agon_interchange::read_rating_list;
use agon_model::{Event, keyword::is_near};
use rustc_hash::FxHashMap;

use super::{
    context::{Context, ResolveError},
    paths::expand_path,
};

/// An entrant's own `rating` comes before the list's. Whoever has neither is seeded last.
pub fn apply_seeds(context: &mut Context, event: &mut Event) -> Result<(), ResolveError> {
    let Some(file) = &context.spec.seeds else { return Ok(()) };
    let path = expand_path(context.folder, file);
    if !path.is_file() {
        let remedy = "paths start at this file's folder; `agon ratings --csv` writes such a list";
        let cause = format!("there is no file {}", path.display());
        return Err(KeyPath::of("seeds").problem(cause, remedy).into());
    }
    let list = read_rating_list(&path, &mut context.warnings)?;
    let mut ratings = FxHashMap::from_iter(list.iter().map(|it| (it.engine.as_str(), it.elo)));
    for entrant in &mut event.engines {
        entrant.rating = entrant.rating.or(ratings.remove(entrant.rated_name().as_str()));
    }
    const MOST_COMPARED: usize = 100;
    for entrant in event.engines.iter().filter(|it| it.rating.is_none()).take(MOST_COMPARED) {
        let mut others =
            list.iter().map(|it| &it.engine).filter(|it| ratings.contains_key(it.as_str()));
        if let Some(other) = others.find(|other| is_near(&entrant.name, other)) {
            context.warnings.push(format!(
                "{file} has no `{}`, who is seeded last; if that is `{other}`, spell them alike",
                entrant.name
            ));
        }
    }
    Ok(())
}
