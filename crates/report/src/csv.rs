//! Writes the CSV tables. Users' scripts depend on the order of the columns, so add any new column
//! at the end.

use std::io::{self, Write};

use agon_model::escape::cell;
use agon_rating::{Rating, Ratings};
use agon_store::GameReader;
use agon_tournament::{
    Entry, EventState, JournalIndex, RoundSheet, StandingsTable, format::view::VersionTable,
};
use csv::Writer;

use crate::{listed_ratings::ListedRatings, tables::Tables};

/// Writes a table. Any text in `rows` must have been escaped with [`cell`].
pub fn table<Row: IntoIterator<Item = String>>(
    to: &mut dyn Write,
    header: impl IntoIterator<Item: AsRef<[u8]>>,
    rows: impl IntoIterator<Item = io::Result<Row>>,
) -> io::Result<()> {
    let mut writer = Writer::from_writer(to);
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(row?)?;
    }
    writer.flush()
}

pub(crate) fn or_empty(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

pub(crate) fn in_hundredths(value: Option<f64>) -> String {
    or_empty(value.map(|value| format!("{value:.2}")))
}

/// Writes `games.csv`, with a row for each game that counts, in the order of the schedule. If
/// people play, it has each game's round and day too.
pub fn games(state: &EventState, to: &mut dyn Write) -> io::Result<()> {
    let mut games = GameReader::of(state.index).map_err(io::Error::other)?;
    let has_people = state.index.event().has_people();
    let header = "id,white,black,result,score,reason,turns,opening,moves".split(',');
    let header = header.chain(has_people.then_some(["round", "date"]).into_iter().flatten());
    let rows = state.games.iter().map(|summary| {
        let game = games.outline(summary).map_err(io::Error::other)?;
        let (round, started) = (game.id.round, game.started);
        let end =
            has_people.then(|| [round.to_string(), or_empty(started.map(|it| it.strftime("%F")))]);
        Ok([
            game.id.to_string(),
            cell(&game.id.white),
            cell(&game.id.black),
            game.result.to_string(),
            or_empty(game.score),
            game.reason.to_string(),
            game.turns().to_string(),
            cell(&game.opening),
            cell(&game.moves),
        ]
        .into_iter()
        .chain(end.into_iter().flatten()))
    });
    table(to, header, rows)
}

/// Writes a row for each game and each bye of `rounds`, with any results so far.
pub fn round_sheets(
    index: &JournalIndex,
    rounds: &[&RoundSheet],
    to: &mut dyn Write,
) -> io::Result<()> {
    let name = |player| cell(index.name(player));
    let mut rows = Vec::new();
    for RoundSheet { number, games, byes, .. } in rounds {
        for game in games {
            let [white, black] = game.key.players.map(name);
            let result = or_empty(game.played.map(|played| played.result_as_typed()));
            let margin = or_empty(game.played.and_then(|played| played.margin()));
            rows.push([number.to_string(), game.board.to_string(), white, black, result, margin]);
        }
        for (board, &player) in (games.last().map_or(0, |game| game.board) + 1..).zip(byes) {
            let [black, result, margin] = Default::default();
            rows.push([number.to_string(), board.to_string(), name(player), black, result, margin]);
        }
    }
    table(to, "round,board,white,black,result,margin".split(','), rows.into_iter().map(Ok))
}

/// Writes `standings.csv`.
pub fn standings(standings: &StandingsTable, to: &mut dyn Write) -> io::Result<()> {
    let header = "rank,engine,games,points,wins,draws,losses,forfeits,score,direct,\
                  sonneborn_berger,buchholz,unplayed,status";
    let unranked = standings.unranked();
    let rows = standings.rows.iter().chain(&unranked).map(|row| {
        let start = [
            row.rank.to_string(),
            cell(&row.engine),
            row.games.to_string(),
            row.points.to_string(),
        ];
        let counts = [row.wins, row.draws, row.losses, row.forfeits].map(|n| n.to_string());
        let tiebreaks =
            [row.score, row.direct, row.sonneborn_berger, row.buchholz].map(|n| n.to_string());
        let Entry { unplayed, status } = standings.entry(row);
        let end = [unplayed.to_string(), status.to_string()];
        Ok(start.into_iter().chain(counts).chain(tiebreaks).chain(end))
    });
    table(to, header.split(','), rows)
}

/// Writes `ratings.csv`.
pub fn ratings<'a>(
    rows: impl IntoIterator<Item = &'a Rating>,
    to: &mut dyn Write,
) -> io::Result<()> {
    table(to, RATING_COLUMNS.split(','), rows.into_iter().map(|row| Ok(rating_cells(row))))
}

/// Like [`ratings`], with a column `change` if the list follows an earlier one.
pub fn listed_ratings(list: &ListedRatings, to: &mut dyn Write) -> io::Result<()> {
    let Some(changes) = &list.changes else { return ratings(&list.rows, to) };
    let rows = list.rows.iter().zip(changes);
    let rows =
        rows.map(|(row, &change)| Ok(rating_cells(row).into_iter().chain([in_hundredths(change)])));
    table(to, RATING_COLUMNS.split(',').chain(["change"]), rows)
}

const RATING_COLUMNS: &str = "rank,engine,elo,error95,games,points,group,bound";

fn rating_cells(row: &Rating) -> [String; 8] {
    [
        row.rank.to_string(),
        cell(&row.engine),
        in_hundredths(Some(row.elo)),
        in_hundredths(row.error95),
        row.games.to_string(),
        row.points.to_string(),
        row.group.to_string(),
        or_empty(row.bound),
    ]
}

/// Writes `history.csv`, with a row for each version of a league, in order of arrival.
pub fn history(versions: &VersionTable, to: &mut dyn Write) -> io::Result<()> {
    let rows = versions.rows.iter().map(|row| {
        let rating = row.rating.as_ref();
        let change = row.change.as_ref();
        Ok([
            cell(&row.name),
            cell(&row.player),
            row.is_current.to_string(),
            format!("{:.0}", row.added),
            in_hundredths(rating.map(|it| it.elo).or(row.fixed)),
            in_hundredths(rating.and_then(|it| it.error95).or(row.fixed.map(|_| 0.0))),
            rating.map_or(0, |it| it.games).to_string(),
            rating.map_or(0.0, |it| it.points).to_string(),
            or_empty(rating.and_then(|it| it.bound)),
            or_empty(change.map(|it| cell(&it.from))),
            in_hundredths(change.map(|it| it.elo)),
            or_empty(change.and_then(|it| it.estimate).map(|it| format!("{:.4}", it.los))),
        ])
    });
    let header = "engine,player,current,added,elo,error95,games,points,bound,replaced,change,los";
    table(to, header.split(','), rows)
}

/// Writes `crosstable.csv`. Each cell has the points that the row's engine scored against the
/// column's engine. A league's has only its current versions.
pub fn crosstable(tables: &Tables, to: &mut dyn Write) -> io::Result<()> {
    let names: Vec<&str> = match &tables.versions {
        Some(versions) => versions.current().iter().map(|row| row.name.as_str()).collect(),
        None => tables.standings.rows.iter().map(|row| row.engine.as_str()).collect(),
    };
    engine_matrix(to, &names, |a, b| {
        or_empty(tables.crosstable.get(a, b).map(|(points, _)| points))
    })
}

/// Writes a table in which each cell has the likelihood that the row's engine is stronger than the
/// column's engine.
pub fn likelihoods(ratings: &Ratings, rows: &[Rating], to: &mut dyn Write) -> io::Result<()> {
    let names: Vec<&str> = rows.iter().map(|row| row.engine.as_str()).collect();
    engine_matrix(to, &names, |a, b| or_empty(ratings.los(a, b).map(|los| format!("{los:.4}"))))
}

/// Writes a table with a row and a column for each engine.
fn engine_matrix(
    to: &mut dyn Write,
    names: &[&str],
    value: impl Fn(&str, &str) -> String,
) -> io::Result<()> {
    let header = ["engine"].iter().chain(names).map(|name| cell(name));
    let rows =
        names.iter().map(|a| Ok([cell(a)].into_iter().chain(names.iter().map(|b| value(a, b)))));
    table(to, header, rows)
}
