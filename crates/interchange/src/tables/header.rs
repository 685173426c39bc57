//! What a table's header says its rows hold.

use agon_model::{Problem, escape::from_cell, normalize_name};
use csv::StringRecord;

use super::{
    column_names::ColumnNames,
    game_row::GameColumns,
    pairing_row::PairingColumns,
    player_columns::{PlayerColumns, Sides},
    row::{cell, holds_data, is_one_of},
};
use crate::results_builder::ResultsBuilder;

pub struct Header {
    players: PlayerColumns,
    rows: Rows,
    width: usize,
    date: Option<usize>,
    event: Option<usize>,
}

/// What one row stands for.
enum Rows {
    Game(GameColumns),
    Pairing(PairingColumns),
}

impl Header {
    /// Reads `row` as a header. Returns `None` if it is not the header of a table of results.
    pub fn of(row: &StringRecord) -> Option<Result<Self, Problem>> {
        let names = ColumnNames::of(row);
        let players = PlayerColumns::find(&names)?;
        // Beside wins and losses, a result or a winner is usually that of the whole match.
        let rows = match (
            GameColumns::find(&names, players.sides),
            PairingColumns::find(&names, &players),
        ) {
            (Some(game), _) if players.sides == Sides::Colours && game.has_result() => {
                Rows::Game(game)
            }
            (_, Some(pairing)) => Rows::Pairing(pairing),
            (game, None) => Rows::Game(game?),
        };
        let used = match &rows {
            Rows::Game(game) => game.used(),
            Rows::Pairing(pairing) => pairing.used(),
        };
        let checked = names.check_unique(players.columns.into_iter().chain(used));
        let date = names.find(&["date", "day", "played", "dateplayed", "gamedate", "datum"]);
        let event = names.find(&["event", "tournament"]);
        Some(checked.map(|()| Self { players, rows, width: row.len(), date, event }))
    }

    /// Tells `results` what kind of rows are about to be added.
    #[must_use]
    pub fn begin(self, results: &mut ResultsBuilder) -> Self {
        let sides = self.players.sides;
        results.has_colours &= sides == Sides::Colours;
        results.may_list_twice |=
            sides == Sides::OwnFirst || sides == Sides::Unordered && !self.is_per_game();
        if let Rows::Game(game) = &self.rows {
            game.warn_of_unread_columns(results);
        }
        self
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn is_per_game(&self) -> bool {
        matches!(self.rows, Rows::Game(_))
    }

    /// Whether `row` has the name of one of this header's columns of players.
    pub fn shares_a_player_column(&self, row: &StringRecord) -> bool {
        ColumnNames::of(row).find(&self.players.names.each_ref().map(String::as_str)).is_some()
    }

    /// Whether `row` is this header again.
    pub fn is_repeated_in(&self, row: &StringRecord) -> bool {
        matches!(Self::of(row), Some(Ok(other)) if other.players.columns == self.players.columns)
    }

    /// Adds the results in `row`. Another header is always an error, so the caller need look for
    /// one only then.
    pub fn add_row(
        &self,
        row: &StringRecord,
        delimiter: char,
        results: &mut ResultsBuilder,
    ) -> Result<(), Problem> {
        if !holds_data(row, self.width, delimiter)? {
            return Ok(());
        }
        let [first, second] = self.players.columns.map(|at| normalize_name(cell(row, Some(at))));
        if first.contains('\n') || second.contains('\n') || first.len().max(second.len()) > 1000 {
            let cause = "a name runs over a line end or 1,000 bytes";
            return Err(Problem::new(cause, "check its quotation marks"));
        }
        let (first, second) = (from_cell(&first), from_cell(&second));
        let names = [&*first, &*second];
        if matches!(names, ["", total] | [total, ""] if is_one_of(total, &["total", "totals"])) {
            return Ok(());
        }
        // Any two cells pass for a winner and a loser.
        let may_be_header = self.players.sides == Sides::WinnerFirst && !results.has_player(&first);
        if may_be_header && Self::of(row).is_some() {
            return Err(Problem::new("the row is another header", "delete it"));
        }
        results.label(&|| [self.date, self.event].map(|column| cell(row, column).into()));
        match &self.rows {
            Rows::Game(columns) => columns.add(row, names, &self.players, results),
            Rows::Pairing(columns) => columns.add(row, names, results),
        }
    }
}
