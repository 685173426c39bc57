//! Keeps, in a changed event, what its rounds so far were based on.

use agon_model::Event;
use rustc_hash::FxHashMap;

use crate::{event_state::EventState, journal_index::JournalIndex, round_sheet::RoundSheet};

/// Once the event in `index` has games, its entrants keep their seeding ratings in `new`, and a
/// withdrawal holds only from the round in which it is made. A person also stays absent from a past
/// round that was drawn, so that it does not open again.
pub fn keep_the_past(index: &JournalIndex, new: &mut Event) {
    let old = index.event();
    let has_ratings = old.engines.iter().chain(&new.engines).any(|it| it.rating.is_some());
    if index.games().is_empty() || !old.has_people() && !has_ratings {
        return;
    }
    let sheets = if old.has_people() { EventState::of(index).round_sheets() } else { Vec::new() };
    let current = RoundSheet::current(&sheets);
    let first_open = current.map_or(1, |sheet| sheet.number + u16::from(sheet.is_complete()));
    let last_past = current.map_or(0, |sheet| sheet.number - 1).min(index.rounds().len() as u16);
    let known = FxHashMap::from_iter(old.engines.iter().map(|entrant| (&entrant.name, entrant)));
    for entrant in &mut new.engines {
        let Some(before) = known.get(&entrant.name) else { continue };
        entrant.rating = before.rating;
        let (Some(person), Some(player)) = (&mut entrant.person, index.player(&entrant.name))
        else {
            continue;
        };
        let left = before.person.as_ref().and_then(|person| person.withdrawn_from);
        person.withdrawn_from = person.withdrawn_from.map(|_| left.unwrap_or(first_open));
        for sheet in sheets.iter().filter(|it| it.number <= last_past && !before.attends(it.number))
        {
            let has_part = sheet.byes.contains(&player)
                || sheet.games.iter().any(|game| game.key.players.contains(&player));
            if !has_part && (person.withdrawn_from.is_none() || before.is_absent(sheet.number)) {
                person.absent.insert(sheet.number);
            }
        }
    }
}
