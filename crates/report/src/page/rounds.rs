//! Lays out each round's pairings and results.

use agon_rating::Outcome;
use agon_tournament::{EventState, PlayerId, RoundSheet, SheetGame, format::properties_of};
use serde_json::{Value, json};

use super::links::game_link;

/// An event with more games than this has only its list of games.
const MOST_GAMES: u64 = 40_000;

/// The rounds of an event in which people play or a meeting is short, with the current one marked.
pub fn of(state: &EventState) -> Option<Value> {
    let (index, event) = (state.index, state.index.event());
    let is_short = event.has_people() || event.meeting_games() <= 2;
    if !properties_of(event).has_rounds || !is_short {
        return None;
    }
    let pairs = state.format.due().take(MOST_GAMES as usize).count() as u64;
    if pairs * event.meeting_games().min(2) >= MOST_GAMES {
        return None;
    }
    let sheets = state.round_sheets();
    let current = RoundSheet::current(&sheets)?;
    let names = |players: &[PlayerId]| Vec::from_iter(players.iter().map(|&it| index.name(it)));
    let game = |game: &SheetGame| {
        let counted = game.played.filter(|played| !played.void);
        let has_won = |outcome| counted.is_some_and(|played| played.result == outcome);
        json!({
            "board": game.board,
            "names": names(&game.key.players),
            "has_won": [has_won(Outcome::WhiteWins), has_won(Outcome::BlackWins)],
            "result": game.played.map(|played| played.result_as_typed()),
            "margin": game.played.and_then(|played| played.margin()).map(|it| it.to_string()),
            "link": counted.map(|_| game_link(&index.id(game.key).to_string(), None)),
        })
    };
    let round = |sheet: &RoundSheet| {
        json!({
            "number": sheet.number,
            "games": Vec::from_iter(sheet.games.iter().map(game)),
            "awaited": sheet.awaited().count(),
            "byes": names(&sheet.byes).join(", "),
            "absent": names(&sheet.absent).join(", "),
        })
    };
    let others = sheets.iter().filter(|it| it.number != current.number || it.is_complete());
    Some(json!({
        "current": (!current.is_complete()).then(|| round(current)),
        "others": Vec::from_iter(others.map(round)),
        "has_scores": event.has_scores(),
    }))
}
