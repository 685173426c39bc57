//! Refuses an event that asks more of an engine than its dialect can say.

use agon_protocol::Protocol;
use agon_record::TimeControl;
use agon_rules::{Game, GameName};

use super::{File, Problem, Value, field::Listing};
use crate::Book;

/// The most that it takes to tell an engine how the event's games begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starts {
    Plain,
    Moves,
    Positions,
}

impl Starts {
    pub fn of(book: &Book) -> Self {
        let openings = match book {
            Book::Listed(all) => &all[..],
            Book::Random(..) => &[book.get(0)],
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

impl File<'_> {
    pub(super) fn check_abilities(
        &self,
        listing: &Listing,
        protocol: Protocol,
        game: GameName,
        starts: Starts,
        time: TimeControl,
    ) -> Result<(), Problem> {
        let (table, abilities) = (listing.table, protocol.abilities());
        let Some(stated) = table.get("protocol") else { return Ok(()) };
        let refuse = |culprit: Option<Value>, lack: &str, remedy: &str| {
            let cause = format!("{} speaks {protocol}, which {lack}", listing.name);
            Err(match culprit {
                Some(value) => value.problem(cause, remedy).and(stated.place(), "its protocol"),
                None => stated.problem(cause, remedy),
            })
        };
        let openings = self.openings()?;
        let opening_key = openings.get("file").or(openings.get("random_turns"));
        let options = table.get("options");

        if !abilities.games.contains(&game) {
            let games = abilities.games.iter().map(|game| format!("game = \"{game}\""));
            let remedy = format!("write {}", games.collect::<Vec<_>>().join(" or "));
            refuse(self.top.get("game"), &format!("cannot play {game}"), &remedy)
        } else if starts != Starts::Plain && !abilities.takes_opening_moves {
            let remedy = "play from the start position: under [openings], write random_turns = 0";
            refuse(opening_key, "cannot be given an opening", remedy)
        } else if starts == Starts::Positions && !abilities.takes_positions {
            let remedy = "write each opening as moves from the start, as `agon openings` does";
            refuse(opening_key, "cannot be given a position", remedy)
        } else if matches!(time, TimeControl::Nodes(_) | TimeControl::Depth(_))
            && !abilities.takes_search_limits
        {
            let remedy = "give this engine a time of its own, such as time = \"1/move\"";
            let key = table.get("time").or(self.top.get("time"));
            refuse(key, "cannot be told a limit in nodes or depth", remedy)
        } else if options.is_some_and(|options| options.pairs().is_ok_and(|all| !all.is_empty()))
            && !abilities.takes_options
        {
            refuse(options, "has no options", "pass them in its `command` or `env`")
        } else {
            Ok(())
        }
    }
}
