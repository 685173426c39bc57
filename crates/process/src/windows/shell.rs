//! Commands as they are written for this system's shell.

use std::borrow::Cow;

/// The shell.
pub const PROGRAM: &str = "cmd";
/// The flag after which it takes a line to run.
pub const LINE_FLAG: &str = "/c";

/// The shell's own commands with which a build might begin.
const BUILT_IN: [&str; 15] = [
    "call", "cd", "copy", "del", "echo", "for", "if", "md", "mkdir", "move", "pushd", "ren",
    "rmdir", "set", "type",
];

/// Splits a command into words. Both kinds of quotes work as on Unix, so that one event file serves
/// every system. A backslash is part of a path, and escapes nothing.
pub fn split(text: &str) -> Result<Vec<String>, shell_words::ParseError> {
    // No command can hold a NUL, so that stands in for the backslash.
    let words = shell_words::split(&text.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// `word`, in quotes if it needs them. `cmd` knows only double quotes, and PowerShell takes those
/// too. A word that has one itself is quoted for [`split`].
pub fn quote(word: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/:._-+=@~".contains(c);
    match !word.is_empty() && !word.starts_with('@') && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("\"{}\"", word.replace('"', r#""'"'""#)).into(),
    }
}

/// The command that has these words.
pub fn join(words: impl IntoIterator<Item: AsRef<str>>) -> String {
    Vec::from_iter(words.into_iter().map(|word| quote(word.as_ref()).into_owned())).join(" ")
}

/// A command that runs `command` in `folder`, which is quoted, and leaves the shell where it is.
pub fn in_folder(folder: &str, command: &str) -> String {
    format!("cmd /s /c \"cd /d {folder} && {command}\"")
}

/// A line that succeeds if the shell can run a command called `name`, which needs no quotes.
pub fn line_that_finds(name: &str) -> String {
    match BUILT_IN.iter().any(|it| name.eq_ignore_ascii_case(it)) {
        true => "exit 0".into(),
        false => format!("if not exist {name} if not exist {name}.* exit 1"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_is_kept() {
        let words = split(r#""C:\Program Files\bot.exe" \\host\nets\ 'a b\' .\x"#).unwrap();
        assert_eq!(words, [r"C:\Program Files\bot.exe", r"\\host\nets\", r"a b\", r".\x"]);
    }

    #[test]
    fn joined_words_come_back() {
        let words = [r"C:\O'Brien\bot", "", "say \"hi\"", "#1", r"ends with\", "$x"];
        assert_eq!(split(&join(words)).unwrap(), words);
        assert_eq!(join([r"cup\春.toml", "a b"]), r#"cup\春.toml "a b""#);
    }
}
