//! Loads the openings that the `[openings]` table asks for.

use agon_config::{KeyPath, OpeningsSpec};
use agon_engines::RandomOpenings;
use agon_interchange::read_book;
use agon_model::{Event, Openings, rng::derive_seed, units::counted};
use agon_tournament::format::{interface::Length, properties_of};

use super::{
    context::{Context, ResolveError},
    paths::expand_path,
};
use crate::opening_book::{Book, book_digest};

/// Returns the event's openings, and sets `event.openings` to the number of random turns or the
/// digest of the book.
pub fn load_openings(context: &mut Context, event: &mut Event) -> Result<Book, ResolveError> {
    let [file_key, turns_key] =
        ["file", "random_turns"].map(|key| KeyPath::of("openings").key(key));
    let OpeningsSpec { random_turns, file } = context.spec.openings.clone().unwrap_or_default();
    let Some(file) = file else {
        let turns = random_turns.unwrap_or(2);
        event.openings = Openings::RandomTurns(turns);
        let random = RandomOpenings::new(event.game, turns, derive_seed(event.seed, b"openings"));
        let random =
            random.map_err(|cause| turns_key.problem(cause.to_string(), "ask for fewer turns"))?;
        return Ok(Book::Random(event.game, Box::new(random.into())));
    };
    if random_turns.is_some() {
        let cause = "openings are either random or from a file";
        let both = turns_key.problem(cause, "delete one of the two keys");
        return Err(both.and(file_key, "the file").into());
    }
    let path = expand_path(context.folder, &file);
    if !path.is_file() {
        let remedy = "paths start at this file's folder; `agon openings` writes a book";
        return Err(file_key
            .problem(format!("there is no file {}", path.display()), remedy)
            .into());
    }
    let openings = read_book(&path, event.game, &mut context.warnings)?;
    event.openings = Openings::Book(book_digest(&openings));
    Ok(Book::shuffled(openings, event.seed))
}

/// Returns a warning if there are so few openings that two engines would play the same one in more
/// than one pair.
pub fn few_openings_warning(event: &Event, book: &Book) -> Option<String> {
    let needed = u64::from(event.pairs);
    let distinct = book.distinct().filter(|&distinct| distinct < needed)?;
    let verb = if properties_of(event).length == Length::AtMost { "may need" } else { "needs" };
    Some(format!(
        "each pairing {verb} {needed} openings and has {}, so engines that always play alike will \
         repeat their games; raise `random_turns`, or use a larger book from `agon openings`",
        counted(distinct, "different one")
    ))
}
