//! Lays out a table to fit the terminal's width. Names may be shortened, but numbers never are.

use std::{env, io};

use agon_model::escape::printable;
use comfy_table::{CellAlignment, Table, presets};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const GAP: usize = 2;

/// A table that is built one column at a time. A column whose cells are all empty is left out.
#[derive(Default)]
pub struct Columns(Vec<Column>);

#[derive(Clone)]
struct Column {
    alignment: CellAlignment,
    header: String,
    cells: Vec<String>,
}

impl Column {
    fn width(&self) -> usize {
        self.cells.iter().chain([&self.header]).map(|text| text.width()).max().unwrap_or_default()
    }
}

impl Columns {
    pub fn text(&mut self, header: &str, cells: impl Iterator<Item: ToString>) {
        self.add(CellAlignment::Left, header, cells);
    }

    pub fn numbers(&mut self, header: &str, cells: impl Iterator<Item: ToString>) {
        self.add(CellAlignment::Right, header, cells);
    }

    /// Adds a column of counts, unless all are 0.
    pub fn counts(&mut self, header: &str, cells: impl Iterator<Item: Into<u64>> + Clone) {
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
            self.0.push(Column { alignment, header: printable(header).into(), cells });
        }
    }

    /// Renders the table within the width in the environment variable `COLUMNS`, or else within the
    /// width of the terminal on standard output. If there is neither, the width is unlimited.
    pub fn render(&self) -> String {
        let from_env =
            env::var("COLUMNS").ok().and_then(|text| text.parse().ok()).filter(|&n| n > 0);
        let measured = || Some(terminal_size::terminal_size_of(io::stdout())?.0.0.into());
        self.render_within(from_env.or_else(measured).unwrap_or(usize::MAX))
    }

    /// If the table is too wide, long names are shortened. Columns that still do not fit go into a
    /// further table, which repeats the names.
    fn render_within(&self, width: usize) -> String {
        let total_width = |columns: &[Column]| {
            columns.iter().map(|column| column.width() + GAP).sum::<usize>().saturating_sub(GAP)
        };
        let name_column = self.0.iter().position(|column| column.alignment == CellAlignment::Left);
        let Some(name_column) = name_column.filter(|_| total_width(&self.0) > width) else {
            return draw(&self.0);
        };

        let mut repeated = self.0[..=name_column].to_vec();
        let room = repeated[name_column]
            .width()
            .saturating_sub(total_width(&self.0) - width)
            .max(width / 3)
            .max(8);
        repeated[name_column].cells.iter_mut().for_each(|name| *name = elided(name, room));
        let (mut tables, mut table) = (Vec::new(), repeated.clone());
        for column in &self.0[name_column + 1..] {
            if table.len() > repeated.len() && total_width(&table) + GAP + column.width() > width {
                tables.push(draw(&table));
                table.truncate(repeated.len());
            }
            table.push(column.clone());
        }
        tables.push(draw(&table));
        tables.join("\n")
    }
}

fn draw(columns: &[Column]) -> String {
    let Some(first) = columns.first() else { return String::new() };
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(columns.iter().map(|column| &column.header));
    table.add_rows((0..first.cells.len()).map(|row| columns.iter().map(move |c| &c.cells[row])));
    for (index, (drawn, column)) in table.column_iter_mut().zip(columns).enumerate() {
        drawn.set_cell_alignment(column.alignment);
        drawn.set_padding((if index == 0 { 0 } else { GAP as u16 }, 0));
    }
    table.trim_fmt() + "\n"
}

/// Shortens `name` to at most `width` terminal columns. The middle is cut out, because the names of
/// an engine's versions usually differ at the end.
pub fn elided(name: &str, width: usize) -> String {
    fn within(chars: impl Iterator<Item = char>, room: usize) -> Vec<char> {
        let fits = |used: &mut usize, c: char| {
            *used += c.width().unwrap_or_default();
            (*used <= room).then_some(c)
        };
        chars.scan(0, fits).collect()
    }
    if name.width() <= width {
        return name.into();
    }
    let start = within(name.chars(), width / 2);
    let end = within(name.chars().rev(), width.saturating_sub(1) / 2);
    start.into_iter().chain(['…']).chain(end.into_iter().rev()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Columns {
        let mut table = Columns::default();
        table.numbers("#", 1..=2);
        table.text("Engine", ["亚马逊棋的一个很长的名字-2", "ash"].iter());
        table.numbers("Points", [12, 3].iter());
        table.numbers("Sonneborn-Berger", [100, 7].iter());
        table
    }

    #[test]
    fn names_give_way_first() {
        let expected = "#  Engine             Points  Sonneborn-Berger\n\
                        1  亚马逊棋…的名字-2      12               100\n\
                        2  ash                     3                 7\n";
        assert_eq!(table().render_within(46), expected);
    }

    #[test]
    fn no_line_is_too_wide_and_no_figure_is_lost() {
        for width in 32..70 {
            let text = table().render_within(width);
            assert!(text.lines().all(|line| line.width() <= width), "{width}:\n{text}");
            assert!(text.contains(" 12") && text.contains(" 100"), "{width}:\n{text}");
        }
    }
}
