//! Lays out each round's pairings and results.

use agon_tournament::{EventState, PlayerId, RoundSheet, SheetGame, format::properties_of};
use serde_json::{Value, json};

use super::links::{Links, id_prefix};

/// An event with more rows than this has only its list of games.
const MOST_ROWS: usize = 40_000;
const MOST_PAIRS: usize = 1_000_000;

/// The rounds of an event, with the current one apart. A row is a game if people play or a meeting
/// is short, and otherwise a whole meeting.
pub fn of(state: &EventState, links: Links) -> Option<Value> {
    let (index, event) = (state.index, state.index.event());
    if !properties_of(event).has_rounds || state.format.due().nth(MOST_PAIRS).is_some() {
        return None;
    }
    let (sheets, is_by_game) =
        (state.round_sheets(), event.has_people() || event.meeting_games() <= 2);
    let is_one_row = |a: &SheetGame, b: &SheetGame| !is_by_game && a.board == b.board;
    if sheets.iter().flat_map(|sheet| sheet.games.chunk_by(is_one_row)).nth(MOST_ROWS).is_some() {
        return None;
    }
    // A knockout is not decided by points, and some formats give points that belong to no round.
    let byes: usize = sheets.iter().map(|sheet| sheet.bye_points.len()).sum();
    let has_totals = state.format.stages().is_empty() && byes == state.format.bye_points().len();

    let names = |players: &[PlayerId]| Vec::from_iter(players.iter().map(|&it| index.name(it)));
    let mut totals = vec![0.0; index.player_count()];
    let mut round = |sheet: &RoundSheet| {
        let (before, number) = (totals.clone(), sheet.number.to_string());
        let row = |games: &[SheetGame]| {
            let (first, players) = (games[0], games[0].key.players);
            let [own, other] = points(games, players[0]);
            (totals[players[0].index()], totals[players[1].index()]) =
                (totals[players[0].index()] + own, totals[players[1].index()] + other);
            let [white, black] = players.map(|player| index.name(player));
            let (result, link) = match is_by_game {
                true => (
                    first.played.map(|played| played.result_as_typed()),
                    links.game(&format!("{}{}", id_prefix(links.event), index.id(first.key))),
                ),
                false => (
                    (own + other > 0.0).then(|| format!("{own}-{other}")),
                    links.with(&[("engine", white), ("opponent", black), ("round", &number)]),
                ),
            };
            let is_over = games.iter().all(|game| game.played.is_some());
            json!({
                "board": first.board,
                "names": [white, black],
                "before": (has_totals && sheet.number > 1).then(|| players.map(|it| before[it.index()].to_string())),
                "has_won": [is_over && own > other, is_over && other > own],
                "result": result,
                "margin": first.played.and_then(|played| played.margin()).map(|it| it.to_string()),
                "link": (own + other > 0.0).then_some(link),
            })
        };
        let rows = Vec::from_iter(sheet.games.chunk_by(is_one_row).map(row));
        sheet.bye_points.iter().for_each(|(player, points)| totals[player.index()] += points);
        json!({
            "number": sheet.number,
            "rows": rows,
            "games": sheet.games.len(),
            "awaited": sheet.awaited().count(),
            "byes": names(&sheet.byes).join(", "),
            "absent": names(&sheet.absent).join(", "),
        })
    };
    let mut others = Vec::from_iter(sheets.iter().map(&mut round));
    let current = sheets.iter().position(|sheet| !sheet.is_complete());
    let shown = current.unwrap_or(others.len()).saturating_sub(1);
    (!sheets.is_empty()).then(|| {
        json!({
            "current": current.map(|at| others.remove(at)),
            "shown": others.get(shown).map(|round| round["number"].clone()),
            "others": others,
            "is_by_game": is_by_game,
            "has_totals": has_totals && sheets.len() > 1,
            "has_scores": event.has_scores() && is_by_game,
        })
    })
}

/// The points that `player` and its opponent took from `games`.
fn points(games: &[SheetGame], player: PlayerId) -> [f64; 2] {
    let counted = games.iter().filter_map(|game| game.played).filter(|game| !game.void);
    counted.fold([0.0; 2], |[own, other], game| {
        let taken = game.loser().map_or(0.5, |loser| f64::from(loser != player));
        [own + taken, other + 1.0 - taken]
    })
}
