use csv::ByteRecord;

use crate::text::utf8_or_windows;

/// The columns that agon reads. The first three must be there.
const COLUMNS: [&str; 5] = ["white", "black", "result", "score", "reason"];

/// The row that names the columns.
pub struct Header {
    /// The bytes before it: a title, say.
    pub offset: usize,
    /// The lines before it.
    pub lines: u64,
    pub delimiter: u8,
    /// How many columns it has.
    pub width: usize,
    /// Where each of [`COLUMNS`] is.
    pub places: [Option<usize>; 5],
}

impl Header {
    /// Looks for the header among the first lines of a file.
    pub fn find(start: &[u8]) -> Result<Self, (Option<u64>, String)> {
        let mut offset = 0;
        for (lines, line) in (0..).zip(start.split(|&byte| byte == b'\n').take(100)) {
            for delimiter in *b",;\t|" {
                let names: Vec<String> = line.split(|&byte| byte == delimiter).map(plain).collect();
                let places = COLUMNS.map(|column| names.iter().position(|name| name == column));
                if places[..3].contains(&None) {
                    continue;
                }
                let twice =
                    |column: &&&str| names.iter().filter(|name| name == *column).count() > 1;
                if let Some(column) = COLUMNS.iter().find(twice) {
                    let message = format!("two columns are called `{column}`; rename one");
                    return Err((Some(lines + 1), message));
                }
                return Ok(Self { offset, lines, delimiter, width: names.len(), places });
            }
            offset += line.len() + 1;
        }
        let message = if start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xd0\xcf\x11") {
            "is a spreadsheet or an archive; save the table as CSV"
        } else {
            "has no header row with the columns white, black and result; add one, or give an \
             event's folder"
        };
        Err((None, message.into()))
    }

    /// Takes the columns from the header as the CSV reader saw it, with its quotes understood.
    pub fn refine(&mut self, row: &ByteRecord) {
        self.width = row.len();
        self.places = COLUMNS.map(|column| row.iter().position(|cell| plain(cell) == column));
    }

    /// Whether `row` is a header again, as where two files were joined.
    pub fn is_repeated(row: &ByteRecord) -> bool {
        COLUMNS[..3].iter().all(|column| row.iter().any(|cell| plain(cell) == *column))
    }
}

fn plain(cell: &[u8]) -> String {
    utf8_or_windows(cell).trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}
