//! Finds the player that a typed name stands for.

use agon_model::{Problem, keyword::nearest, normalize_name, units::listed};
use agon_tournament::{JournalIndex, PlayerId};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The player called `typed`, in any letter case, or else the only one whose name has that part.
/// Accents may be left out.
pub fn find_player(index: &JournalIndex, typed: &str) -> Result<PlayerId, Problem> {
    let typed = normalize_name(typed.trim());
    let (field, lower_case, plain) = (index.field(), typed.to_lowercase(), plain_letters(&typed));
    let tests: [&dyn Fn(&str) -> bool; 4] = [
        &|name| name == typed,
        &|name| name.to_lowercase() == lower_case,
        &|name| plain_letters(name) == plain,
        &|name| !plain.is_empty() && plain_letters(name).contains(&plain),
    ];
    for test in tests {
        match Vec::from_iter(field.iter().copied().filter(|&it| test(index.name(it))))[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => {
                let names = listed(several.iter().map(|&it| index.name(it)), several.len());
                let cause = format!("`{typed}` fits several players: {names}");
                return Err(Problem::new(cause, "give more of the name"));
            }
        }
    }
    // A slip in a first name or a surname is nearer to that word than to any whole name.
    let names = field.iter().map(|&player| index.name(player));
    let words = names.flat_map(|name| name.split(' ').chain([name]).map(move |word| (word, name)));
    let word = nearest(&typed, words.clone().map(|(word, _)| word));
    let meant = words.clone().find(|&(own, _)| Some(own) == word).map_or("", |(_, name)| name);
    Err(Problem::new(format!("nobody is called `{typed}`"), format!("did you mean `{meant}`?")))
}

/// The words of `name` in lower case and without accents, with one space between them.
fn plain_letters(name: &str) -> String {
    let letters = String::from_iter(name.nfkd().filter(|&c| !is_combining_mark(c))).to_lowercase();
    Vec::from_iter(letters.split_whitespace()).join(" ")
}
