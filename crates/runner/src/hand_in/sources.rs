//! Reads a hand-in's source files, and chooses the one that is its program.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::names::extension_of;

/// A larger source file is compiled as it is, without a look inside.
pub const MOST_SOURCE_MIB: u64 = 8;

/// What only a program for Windows, or one with windows of its own, includes.
const DESKTOP_HEADERS: [&str; 5] =
    ["<windows.h>", "<graphics.h>", "<easyx.h>", "<conio.h>", "<qapplication>"];

/// A language that `build = "auto"` builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
    Go,
}

impl Language {
    /// The language that the name of `path` claims.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match extension_of(path).as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" => Self::Python,
            "rs" => Self::Rust,
            "go" => Self::Go,
            _ => return None,
        })
    }
}

pub fn is_header(path: &Path) -> bool {
    ["h", "hpp", "hh", "hxx"].contains(&extension_of(path).as_str())
}

pub fn is_makefile(path: &Path) -> bool {
    ["Makefile", "makefile", "GNUmakefile"].iter().any(|name| path.ends_with(name))
}

/// One source file.
pub struct Source {
    /// Its path in the hand-in.
    pub path: PathBuf,
    pub language: Language,
    /// Its text without comments.
    pub code: String,
}

impl Source {
    /// Reads the file at `path` in `folder`, if it is a source file.
    pub fn read(folder: &Path, path: &Path) -> Option<Self> {
        let (language, file) = (Language::of(path)?, folder.join(path));
        let is_small = fs::metadata(&file).ok()?.len() <= MOST_SOURCE_MIB << 20;
        let bytes = if is_small { fs::read(file).ok()? } else { Vec::new() };
        let code = without_comments(&String::from_utf8_lossy(&bytes), language);
        Some(Self { path: path.into(), language, code })
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Its identifiers and keywords. A dotted name is one word.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        let is_inside = |c: char| c.is_alphanumeric() || "_.$".contains(c);
        self.code.split(move |c| !is_inside(c)).filter(|word| !word.is_empty())
    }

    /// The words that follow `keyword`.
    pub fn words_after(&self, keyword: &str) -> impl Iterator<Item = &str> {
        let pairs = self.words().zip(self.words().skip(1));
        pairs.filter_map(move |(first, second)| (first == keyword).then_some(second))
    }

    /// Whether a program can start in it.
    pub fn has_main(&self) -> bool {
        let defines =
            |kinds: &[&str]| kinds.iter().any(|it| self.words_after(it).any(|it| it == "main"));
        match self.language {
            Language::C | Language::Cpp => {
                defines(&["int", "void", "signed", "auto", "int32_t"])
                    || self.code.contains("\nmain(")
            }
            Language::Java => defines(&["void"]),
            Language::Rust => defines(&["fn"]) && !self.path.ends_with("build.rs"),
            Language::Go => defines(&["func"]),
            Language::Python => {
                ["__main__", "stdin", "input("].iter().any(|it| self.code.contains(it))
            }
        }
    }

    /// Whether it is a test, or part of a library that was copied in.
    pub fn is_beside_the_program(&self) -> bool {
        let is_test = |name: &str| name.starts_with("test") || name.ends_with("_test");
        let is_other = |name: String| {
            is_test(&name) || ["venv", ".venv", "vendor", "site-packages"].contains(&&*name)
        };
        let stem = self.stem();
        let folders =
            self.path.parent().into_iter().flatten().map(|it| it.to_string_lossy().to_lowercase());
        folders.chain([stem.to_lowercase()]).any(is_other)
            || stem.ends_with("Test")
            || stem.ends_with("Tests")
    }

    fn is_for_a_desktop(&self) -> bool {
        let code = self.code.to_lowercase();
        !code.contains("_win32") && DESKTOP_HEADERS.iter().any(|header| code.contains(header))
    }
}

/// Orders `sources`, with the one that is likeliest to be the program first.
pub fn sort_by_likelihood(sources: &mut [Source]) {
    let modules =
        sources.iter().filter(|it| it.language == Language::Python && !it.is_beside_the_program());
    let imports = modules.flat_map(|it| it.words_after("import").chain(it.words_after("from")));
    let imported = rustc_hash::FxHashSet::from_iter(imports.map(String::from));
    sources.sort_by_cached_key(|source| {
        let is_imported = source.language == Language::Python && imported.contains(&source.stem());
        let is_unlikely =
            source.is_beside_the_program() || source.is_for_a_desktop() || is_imported;
        (!source.has_main(), is_unlikely, path_rank(&source.path))
    });
}

/// Orders paths by how likely each is to be the program: first by depth, and then by name.
pub fn path_rank(path: &Path) -> (usize, u8, PathBuf) {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = match stem.as_str() {
        "bot" => 0,
        stem if stem.contains("bot") => 1,
        "main" | "__main__" => 2,
        stem if ["engine", "player", "agent"].iter().any(|word| stem.contains(word)) => 3,
        _ => 4,
    };
    (path.components().count(), name, path.into())
}

/// `text` without its comments. Java loses the contents of its literals too, since its braces are
/// counted. Elsewhere, what looks like a comment inside a string is dropped, which is good enough
/// for finding a `main`.
fn without_comments(text: &str, language: Language) -> String {
    let (mut code, mut rest) = (String::new(), text);
    let kinds: &[_] = match language {
        Language::Python => &[("#", "\n")],
        Language::Java => {
            &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")]
        }
        _ => &[("//", "\n"), ("/*", "*/")],
    };
    while let Some(next) = rest.chars().next() {
        let Some((start, end)) = kinds.iter().find(|(start, _)| rest.starts_with(start)) else {
            code.push(next);
            rest = &rest[next.len_utf8()..];
            continue;
        };
        let mut inside = rest[start.len()..].chars();
        while !inside.as_str().starts_with(end)
            && let Some(skipped) = inside.next()
        {
            if skipped == '\\' && start == end {
                inside.next();
            }
        }
        code.push('\n');
        rest = inside.as_str().strip_prefix(end).unwrap_or_default();
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn javas_literals_hide_their_braces() {
        let text = r#"a "{\"" b '}' c '\'' d "//" e """ " } """ f /* " \*/ g"#;
        assert_eq!(without_comments(text, Language::Java).replace([' ', '\n'], ""), "abcdefg");
    }

    #[test]
    fn the_likeliest_program_comes_first() {
        let main = "int main() {}";
        let cases: [&[(&str, &str)]; 7] = [
            &[("z.cpp", main), ("bot.cpp", "// int main() {}\n/* int\nmain() */")],
            &[("my_bot.cpp", main), ("main.cpp", main)],
            &[("search.cpp", main), ("old/bot.cpp", main)],
            &[("z.cpp", main), ("bot.cpp", "#include <Windows.h>\nint main() {}")],
            &[("src/Z.java", "static void main("), ("UnitTest.java", "static void main(")],
            &[("run.py", "import bot\ninput()"), ("bot.py", "if __name__ == '__main__': pass")],
            &[("a.py", "input()"), ("b.py", "input()")],
        ];
        for case in cases {
            let source = |&(path, text): &(&str, &str)| {
                let language = Language::of(Path::new(path)).unwrap();
                Source { path: path.into(), language, code: without_comments(text, language) }
            };
            let mut sources = Vec::from_iter(case.iter().rev().map(source));
            sort_by_likelihood(&mut sources);
            assert_eq!(sources[0].path, Path::new(case[0].0));
        }
    }
}
