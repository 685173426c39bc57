//! A round's pairings, laid out to be pinned on a wall.

use agon_model::escape::printable;
use agon_tournament::{
    EventState, RoundSheet, SheetGame,
    format::{properties_of, rules_of},
};

use super::table::Columns;

/// Leaves room to write a result by hand.
const BLANK: &str = "_______";

/// The round's title, its boards with any results so far, and who does not play.
pub fn round(state: &EventState, sheet: &RoundSheet) -> String {
    let (index, event) = (state.index, state.index.event());
    let of_all = match properties_of(event).can_draw_ahead {
        true => String::new(),
        false => format!(" of {}", rules_of(event).last_round(event)),
    };
    let games = &sheet.games;
    let result = |game: &SheetGame| game.played.map_or(BLANK.into(), |it| it.result_as_typed());
    let margin = |game: &SheetGame| match game.played {
        None if event.has_scores() => BLANK.into(),
        played => played.and_then(|it| it.margin()).map_or(String::new(), |it| it.to_string()),
    };
    let mut table = Columns::default();
    table.numbers("Board", games.iter().map(|game| game.board));
    table.text("White", games.iter().map(|game| index.name(game.key.players[0])));
    table.text("Black", games.iter().map(|game| index.name(game.key.players[1])));
    table.text("Result", games.iter().map(result));
    table.numbers("Margin", games.iter().map(margin));

    let mut text =
        format!("{}: round {}{of_all}\n\n{}", printable(&event.name), sheet.number, table.render());
    for (label, players) in [("Bye", &sheet.byes), ("Absent", &sheet.absent)] {
        if !players.is_empty() {
            let names = Vec::from_iter(players.iter().map(|&player| printable(index.name(player))));
            text += &format!("{label}: {}\n", names.join(", "));
        }
    }
    text
}
