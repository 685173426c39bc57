//! Prints results to standard output, and notes, warnings and errors to standard error. A closed
//! pipe, as with `agon ... | head`, is not treated as an error.

use std::io::{self, Write};

use agon_model::escape::{inert_json, printable_lines};
use clap::builder::styling::{AnsiColor, Style};

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Calls `write`, and sends what it writes to standard output.
pub fn write(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // The output goes to a buffer first. Otherwise `write` could wrap a closed pipe's error in
    // another error, which would not be recognised below.
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    let mut output = io::stdout().lock();
    match output.write_all(&bytes).and_then(|()| output.flush()) {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        written => written,
    }
}

/// Prints `text` to standard output. The caller must already have escaped any control characters in
/// names. Colours and other styles are removed if the output does not support them.
pub fn print(text: &str) -> io::Result<()> {
    // Making the stream also switches colours on, in a console that has them off.
    let choice = anstream::stdout().current_choice();
    write(|to| match choice {
        anstream::ColorChoice::AlwaysAnsi => to.write_all(text.as_bytes()),
        _ => write!(to, "{}", anstream::adapter::strip_str(text)),
    })
}

/// Prints `value` on one line.
pub fn print_json(value: &serde_json::Value) -> io::Result<()> {
    write(|to| writeln!(to, "{}", inert_json(&value.to_string())))
}

/// Prints those of `parts` that are not empty, with an empty line between them.
pub fn print_parts(parts: impl IntoIterator<Item = String>) -> io::Result<()> {
    print(&parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"))
}

pub fn note(text: &str) {
    labelled("", Style::new(), text);
}

pub fn warn(text: &str) {
    labelled("warning: ", AnsiColor::Yellow.on_default().bold(), text);
}

pub fn error(text: &str) {
    labelled("error: ", AnsiColor::Red.on_default().bold(), text);
}

fn labelled(label: &str, style: Style, text: &str) {
    let line = format!("{style}{label}{style:#}{}\n", printable_lines(text));
    let _ = anstream::stderr().write_all(line.as_bytes());
}
