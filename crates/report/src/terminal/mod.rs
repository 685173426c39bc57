//! Text for a terminal. Every name in it is made printable.

mod board;
mod event;
mod game;
mod ratings;
mod standings;

use agon_record::escape::printable;
pub use board::{board, territories};
use comfy_table::{CellAlignment, Table, presets};
pub use event::{conduct, progress, rulings};
pub use game::game;
pub use ratings::{likelihoods, ratings};
pub use standings::standings;

/// A table that is built a column at a time, so that one with nothing to show can be left out.
#[derive(Default)]
struct Columns(Vec<(CellAlignment, String, Vec<String>)>);

impl Columns {
    fn text(&mut self, header: &str, cells: impl Iterator<Item: ToString>) {
        self.add(CellAlignment::Left, header, cells);
    }

    fn numbers(&mut self, header: &str, cells: impl Iterator<Item: ToString>) {
        self.add(CellAlignment::Right, header, cells);
    }

    /// Adds a column of counts, unless all are 0.
    fn counts(&mut self, header: &str, cells: impl Iterator<Item: Into<u64>> + Clone) {
        if cells.clone().any(|count| count.into() > 0) {
            self.numbers(header, cells.map(Into::into));
        }
    }

    fn add(
        &mut self,
        alignment: CellAlignment,
        header: &str,
        cells: impl Iterator<Item: ToString>,
    ) {
        let cells: Vec<String> = cells.map(|cell| printable(&cell.to_string()).into()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.0.push((alignment, printable(header).into(), cells));
        }
    }

    fn render(&self) -> String {
        let Some((.., first)) = self.0.first() else { return String::new() };
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(self.0.iter().map(|(_, header, _)| header));
        table.add_rows(
            (0..first.len()).map(|row| self.0.iter().map(move |(.., cells)| &cells[row])),
        );
        for (index, (column, (alignment, ..))) in table.column_iter_mut().zip(&self.0).enumerate() {
            column.set_cell_alignment(*alignment);
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        }
        table.trim_fmt() + "\n"
    }
}

/// Numbers with as many decimals as the finest of them needs, so that a column lines up.
fn aligned(numbers: impl Iterator<Item = f64> + Clone) -> impl Iterator<Item = String> {
    let suffice = |decimals: &usize| {
        numbers.clone().all(|n| (n * 10f64.powi(*decimals as i32)).fract() == 0.0)
    };
    let decimals = (0..2).find(suffice).unwrap_or(2);
    numbers.map(move |number| format!("{number:.decimals$}"))
}
