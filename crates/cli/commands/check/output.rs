//! Prints the findings of `agon check`, as text or as CSV.

use std::io;

use agon_model::{
    escape::{cell, printable, printable_lines},
    units::counted,
};
use agon_report::terminal::elided;
use agon_runner::check::{CheckResult, Grade};

use crate::{console, exit::Exit};

/// How many lines of a log are shown, if there are other engines to read about too.
const LOG_LINES_AMONG_MANY: usize = 12;
const LOG_LINE_WIDTH: usize = 200;

pub struct CheckOutput {
    /// The rows so far, if the output is CSV.
    rows: Option<Vec<[String; 3]>>,
    engines: usize,
    unfit: Vec<String>,
}

impl CheckOutput {
    /// Begins with the sentences on what is enforced.
    pub fn begin(is_csv: bool, engines: usize, enforcement: &[String]) -> io::Result<Self> {
        match enforcement {
            [] => {}
            _ if is_csv => console::note(&enforcement.join("\n")),
            _ => console::print(&(enforcement.join("\n") + "\n\n"))?,
        }
        Ok(Self { rows: is_csv.then(Vec::new), engines, unfit: Vec::new() })
    }

    pub fn add(&mut self, name: &str, results: Vec<CheckResult>) -> io::Result<()> {
        if results.iter().any(|result| result.grade == Grade::Bad) {
            self.unfit.push(printable(name).into());
        }
        let mut text = format!("{}\n", printable(name));
        for CheckResult { grade, text: finding, log } in results {
            let mark = match grade {
                Grade::Good => "ok",
                Grade::Doubtful => "note",
                Grade::Bad => "MEND",
            };
            text += &format!("  {mark:4}  {}\n", printable(&finding));
            let shown = if self.engines == 1 { usize::MAX } else { LOG_LINES_AMONG_MANY };
            let log = printable_lines(&log.replace('\t', "    "));
            let lines = log.lines().filter(|line| !line.is_empty() && !line.ends_with(&finding));
            text.extend(
                lines
                    .take(shown)
                    .map(|line| format!("        | {}\n", elided(line, LOG_LINE_WIDTH))),
            );
            self.rows
                .iter_mut()
                .for_each(|rows| rows.push([cell(name), mark.to_lowercase(), cell(&finding)]));
        }
        if self.rows.is_some() { Ok(()) } else { console::print(&text) }
    }

    pub fn end(self) -> io::Result<Exit> {
        let (engines, unfit) = (counted(self.engines, "engine"), &self.unfit);
        match self.rows {
            Some(rows) => {
                let header = ["engine", "result", "finding"];
                console::write(|to| agon_report::csv::table(to, header, rows.into_iter().map(Ok)))
            }
            None if !unfit.is_empty() => console::print(&format!(
                "\nTo mend, {} of {engines}: {}\n",
                unfit.len(),
                unfit.join(", ")
            )),
            None if self.engines == 0 => {
                console::print("The event file is sound, and has no engine to try.\n")
            }
            None if self.engines == 1 => console::print("\nIt is ready.\n"),
            None => console::print(&format!("\nAll {engines} are ready.\n")),
        }?;
        Ok(if unfit.is_empty() { Exit::Done } else { Exit::Failed })
    }
}
