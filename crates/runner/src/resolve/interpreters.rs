//! Tells an interpreter, which belongs to the machine, from a program that is part of an engine.

use std::path::Path;

/// Programs that run other programs, without any version at the end of their names.
const INTERPRETERS: &[&str] = &[
    "bash",
    "bun",
    "cargo",
    "cmd",
    "cscript",
    "dart",
    "dash",
    "deno",
    "docker",
    "dotnet",
    "elixir",
    "env",
    "erl",
    "escript",
    "fish",
    "go",
    "groovy",
    "guile",
    "java",
    "javaw",
    "julia",
    "kotlin",
    "lua",
    "luajit",
    "mono",
    "nice",
    "node",
    "nodejs",
    "ocaml",
    "ocamlrun",
    "octave",
    "perl",
    "php",
    "podman",
    "powershell",
    "pwsh",
    "py",
    "pypy",
    "python",
    "pythonw",
    "pyw",
    "racket",
    "rscript",
    "ruby",
    "runghc",
    "runhaskell",
    "sbcl",
    "scala",
    "sh",
    "ssh",
    "stdbuf",
    "swipl",
    "taskset",
    "tclsh",
    "timeout",
    "uv",
    "valgrind",
    "wasmer",
    "wasmtime",
    "wine",
    "wsl",
    "zsh",
];

/// Whether `program` is a known interpreter that is installed: one that was found on `PATH`, or
/// that is in a folder of programs. An engine that merely has such a name is not.
pub fn is_interpreter(program: &Path, is_on_path: bool) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name =
        name.trim_end_matches(".exe").trim_end_matches(|c| matches!(c, '0'..='9' | '.' | '-'));
    let folder = program.parent().and_then(Path::file_name).unwrap_or_default();
    INTERPRETERS.contains(&name) && (is_on_path || folder == "bin" || folder == "Scripts")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interpreter_has_a_known_name_and_is_installed() {
        for (program, is_on_path, expected) in [
            ("/usr/bin/python3.12", true, true),
            ("/home/ann/shims/node", true, true),
            ("/home/ann/venv/bin/python", false, true),
            ("/home/ann/engines/python", false, false),
            ("/usr/bin/amazons3", true, false),
        ] {
            assert_eq!(is_interpreter(Path::new(program), is_on_path), expected, "{program}");
        }
    }
}
