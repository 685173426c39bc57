//! Keeps, in a changed event, what its rounds so far were based on.

use agon_model::Event;

use crate::{event_state::EventState, journal_index::JournalIndex, round_sheet::RoundSheet};

/// Once the event in `index` has games, its entrants keep their seeding ratings in `new`. A person
/// also stays absent from a past round that they missed, so that it does not open again.
pub fn keep_the_past(index: &JournalIndex, new: &mut Event) {
    let old = index.event();
    let sheets = if old.has_people() { EventState::of(index).round_sheets() } else { Vec::new() };
    let current = RoundSheet::current(&sheets).map_or(0, |sheet| sheet.number);
    let has_ratings = old.engines.iter().chain(&new.engines).any(|it| it.rating.is_some());
    if index.games().is_empty() || sheets.is_empty() && !has_ratings {
        return;
    }
    for entrant in &mut new.engines {
        let Some(before) = old.entrant(&entrant.name) else { continue };
        entrant.rating = before.rating;
        let (Some(person), Some(player)) = (&mut entrant.person, index.player(&entrant.name))
        else {
            continue;
        };
        let is_back = before.has_left() && !person.withdrawn;
        for sheet in sheets.iter().filter(|sheet| sheet.number < current) {
            let has_part = sheet.byes.contains(&player)
                || sheet.games.iter().any(|game| game.key.players.contains(&player));
            if !has_part && (is_back || before.is_absent(sheet.number)) {
                person.absent.insert(sheet.number);
            }
        }
    }
}
