//! Loads the openings that the `[openings]` table asks for.

use agon_config::{KeyPath, OpeningsSpec, SpecProblem};
use agon_engines::{FairOpenings, RandomOpenings};
use agon_interchange::read_book;
use agon_model::{Event, Openings, SettingsSource, rng::derive_seed, units::counted};
use agon_tournament::format::{
    interface::{Length, OpeningOrder},
    properties_of,
};

use super::{
    context::{Context, ResolveError},
    paths::expand_path,
};
use crate::opening_book::{Book, book_digest, per_round};

/// A test of a small gain takes some thousands of pairs.
const FEWEST_TO_HOLD_OUT: u64 = 4000;

/// Returns the event's openings, and sets `event.openings` to say which they are.
pub fn load_openings(context: &mut Context, event: &mut Event) -> Result<Book, ResolveError> {
    let [file_key, turns_key, builtin_key] =
        ["file", "random_turns", "builtin"].map(|key| KeyPath::of("openings").key(key));
    let OpeningsSpec { random_turns, file, builtin } =
        context.spec.openings.clone().unwrap_or_default();
    let other_key = file.as_ref().map(|_| &file_key).or(random_turns.map(|_| &turns_key));
    if let (Some(_), Some(other)) = (builtin, other_key) {
        let both =
            other.problem("the openings are the built-in ones", "delete one of the two keys");
        return Err(both.and(builtin_key, "named here").into());
    }
    let is_default = other_key.is_none() && context.spec.prefers_fair_openings();
    if (builtin.is_some() || is_default)
        && let Some(fair) = FairOpenings::new(event.game, derive_seed(event.seed, b"openings"))
    {
        event.openings = Openings::Fair;
        return Ok(Book::Fair(event.game, fair.into()));
    }
    if builtin.is_some() {
        let cause = format!("{} has no built-in openings", event.game);
        return Err(builtin_key.problem(cause, "delete this key, for random openings").into());
    }
    let Some(file) = file else {
        let turns = random_turns.unwrap_or(if context.spec.has_people() { 0 } else { 2 });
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
        let remedy = match context.source {
            SettingsSource::EventFile => {
                "paths start at this file's folder; `agon openings` writes a book"
            }
            SettingsSource::Flags => "`agon openings` writes a book",
        };
        return Err(file_key
            .problem(format!("there is no file {}", path.display()), remedy)
            .into());
    }
    let openings = read_book(&path, event.game, &mut context.warnings)?;
    event.openings = Openings::Book(book_digest(&openings));
    Ok(Book::shuffled(openings, event.seed))
}

/// Refuses a `max_turns` that an opening uses up, since that game would be drawn with no move
/// played.
pub fn check_max_turns(context: &Context, event: &Event, book: &Book) -> Result<(), SpecProblem> {
    if !event.game.start().can_repeat() {
        return Ok(());
    }
    let (longest, max_turns) = (book.longest_opening(), event.max_turns);
    if longest < max_turns as usize {
        return Ok(());
    }
    let cause = format!(
        "a game is drawn after {}, and an opening takes {longest}, so the engines would have no move",
        counted(max_turns, "turn")
    );
    Err(match context.source {
        SettingsSource::EventFile => {
            let key = if context.spec.max_turns.is_some() { "max_turns" } else { "openings" };
            KeyPath::of(key).problem(cause, "raise `max_turns`, or use shorter openings")
        }
        SettingsSource::Flags => KeyPath::of("random_turns").problem(cause, "ask for fewer turns"),
    })
}

/// Returns a warning if there are so few openings that two engines would play the same one in more
/// than one pair.
pub fn few_openings_warning(event: &Event, book: &Book, source: SettingsSource) -> Option<String> {
    // People do not repeat their games, and two engines among them seldom meet twice.
    if event.has_people() && event.meeting_games() <= 2 {
        return None;
    }
    let (needed, length) = (per_round(event), properties_of(event).length);
    if properties_of(event).openings == OpeningOrder::HeldOut {
        let distinct = book.distinct().filter(|&distinct| distinct < FEWEST_TO_HOLD_OUT)?;
        return Some(format!(
            "the event has only {}, and the test of the tuned values may need thousands that the \
             tuning has not played; {}",
            counted(distinct, "different opening"),
            source.more_openings(&event.openings)
        ));
    }
    // A format that chooses its pairs stops when a pairing has used its openings, unless it has one.
    let fewest = if length == Length::Open { 2 } else { needed };
    let distinct = book.distinct().filter(|&distinct| distinct < fewest.min(needed))?;
    let verb = if length == Length::Exact { "needs" } else { "may need" };
    Some(format!(
        "each pairing {verb} {needed} openings and has {}, so engines that always play alike will \
         repeat their games; {}",
        counted(distinct, "different one"),
        source.more_openings(&event.openings)
    ))
}
