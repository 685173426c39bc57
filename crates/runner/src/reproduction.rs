//! Writes the part of a log that says how to reproduce a forfeit from its `.input` file.

use std::fmt::Write;

use agon_model::{
    escape::printable,
    units::{counted, listed},
};
use agon_process::{Launch, own_program, shell};
use agon_protocol::{Engine, InputHistory};

/// What the file `input_name` holds, and the commands that give it to a new process of `engine`.
pub fn instructions(name: &str, engine: &Engine, input_name: &str) -> String {
    let (input, config) = (engine.input(), engine.config());
    let earlier = match input.earlier_games() {
        0 => String::new(),
        games => format!(", {}", counted(games, "earlier game")),
    };
    let left_out = match input.left_out() {
        0 => "Nothing is left out.".into(),
        games => format!(
            "{} before those left out, to keep within {} MiB; `restart = true` rules \
             earlier games out.",
            counted(games, "game") + if games == 1 { " is" } else { " are" },
            InputHistory::MOST_EARLIER_MIB
        ),
    };
    let mut text = format!(
        "\n{input_name} holds what the process of {} was sent: any handshake and options{earlier}, \
         and this game.\n{left_out}\n",
        printable(name)
    );

    let launch = &config.launch;
    let (folder, command) = match config.working_copy {
        // The copy is gone when the run has ended.
        Some(_) => ("ITS-FOLDER".into(), "ITS-COMMAND".into()),
        None => (shell::quote(&launch.dir.to_string_lossy()).into_owned(), command_of(launch)),
    };
    let input = shell::quote(input_name);
    let feed = |purpose: &str, before: &str| {
        let line = shell::in_folder(&folder, &format!("{before}{command}"));
        format!("{purpose}:\n  {}\n", printable(&format!("{line} < {input}")))
    };
    text += &feed("To feed it to the engine, run this in the log's folder", "");
    text += &feed("Under a debugger", "gdb -batch -ex run -ex backtrace --args ");
    if config.protocol.abilities().takes_options {
        text += &feed(
            "If the engine reads on while it thinks, send each line in its turn",
            "agon feed ",
        );
    }
    if !launch.env.is_empty() {
        // Their values may be secrets.
        let names = listed(launch.env.keys(), launch.env.len());
        let _ = writeln!(text, "First export {} as its `env` sets them.", printable(&names));
    }
    text
}

fn command_of(Launch { program, arguments, .. }: &Launch) -> String {
    // The path by which agon starts a built-in engine means nothing to another process.
    let is_agon = own_program().is_ok_and(|agon| agon == *program);
    let program = if is_agon { "agon".into() } else { program.to_string_lossy() };
    shell::join([&*program].into_iter().chain(arguments.iter().map(String::as_str)))
}
