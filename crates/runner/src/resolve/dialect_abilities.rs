//! Refuses an event that needs something that an engine's dialect does not support.

use agon_config::{KeyPath, OpeningsSpec, SpecProblem};
use agon_model::{SettingsSource, TimeControl};
use agon_protocol::Protocol;
use agon_rules::{Game, GameName};

use super::{context::Context, listing::Listing};
use crate::opening_book::Book;

/// What the event's openings require a dialect to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStarts {
    /// Nothing: every game begins at the start position.
    Plain,
    /// A list of moves from the start position.
    Moves,
    /// A position other than the start position.
    Positions,
}

impl GameStarts {
    pub fn of(book: &Book) -> Self {
        let openings = match book {
            Book::Listed(all) => &all[..],
            Book::Random(..) | Book::Fair(..) => &[book.get(0)],
        };
        if openings.iter().any(|opening| opening.position != opening.position.name().start()) {
            Self::Positions
        } else if openings.iter().any(|opening| !opening.moves.is_empty()) {
            Self::Moves
        } else {
            Self::Plain
        }
    }
}

/// Refuses an engine whose dialect cannot express the game, the openings, `time` or its options.
pub fn check_abilities(
    Context { spec, source, .. }: &Context,
    listing: &Listing,
    protocol: Protocol,
    game: GameName,
    starts: GameStarts,
    time: TimeControl,
) -> Result<(), SpecProblem> {
    let Listing { table, key, entrant, .. } = listing;
    let refuse = |culprit: Option<KeyPath>, lack: &str, remedy: &str| {
        let cause = format!("{} speaks {protocol}, which {lack}", entrant.name);
        Err(match culprit {
            Some(culprit) => {
                culprit.problem(cause, remedy).and(key.key("protocol"), "its protocol")
            }
            None => key.key("protocol").problem(cause, remedy),
        })
    };
    let opening_key = match &spec.openings {
        Some(OpeningsSpec { file: Some(_), .. }) => Some("file"),
        Some(OpeningsSpec { random_turns: Some(_), .. }) => Some("random_turns"),
        Some(OpeningsSpec { builtin: Some(_), .. }) => Some("builtin"),
        _ => None,
    };
    let opening_key = opening_key.map(|inner| KeyPath::of("openings").key(inner));
    let has_search_limit = matches!(time, TimeControl::Nodes(_) | TimeControl::Depth(_));
    let has_options = table.options.as_ref().is_some_and(|options| !options.is_empty());

    let abilities = protocol.abilities();
    if !abilities.games.contains(&game) {
        let games = abilities.games.iter().map(|game| source.setting("game", game.as_str()));
        let remedy = format!("write {}", games.collect::<Vec<_>>().join(" or "));
        refuse(Some(KeyPath::of("game")), &format!("cannot play {game}"), &remedy)
    } else if starts != GameStarts::Plain && !abilities.takes_opening_moves {
        let remedy = match source {
            SettingsSource::EventFile => {
                "play from the start position: under [openings], write random_turns = 0"
            }
            SettingsSource::Flags => "play from the start position, with --random-turns 0",
        };
        refuse(opening_key, "cannot be given an opening", remedy)
    } else if starts == GameStarts::Positions && !abilities.takes_positions {
        let remedy = "write each opening as moves from the start, as `agon openings` does";
        refuse(opening_key, "cannot be given a position", remedy)
    } else if has_search_limit && !abilities.takes_search_limits {
        let remedy = match source {
            SettingsSource::EventFile => {
                "give this engine a time of its own, such as time = \"1/move\""
            }
            SettingsSource::Flags => "give a time, such as --time 1/move",
        };
        let time_key =
            if table.limits.time.is_some() { key.key("time") } else { KeyPath::of("time") };
        refuse(Some(time_key), "cannot be told a limit in nodes or depth", remedy)
    } else if has_options && !abilities.takes_options {
        refuse(Some(key.key("options")), "has no options", "pass them in its `command` or `env`")
    } else {
        Ok(())
    }
}
