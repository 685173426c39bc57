//! Tells SGF, GGF and Little Golem records apart, since they share one syntax.

use super::{
    draft::Draft,
    ggf, little_golem,
    scanning::{excerpt, offset},
    sgf, sgf_syntax,
};

pub fn find(text: &str) -> Option<usize> {
    sgf_syntax::find_game(text)
}

pub fn read(text: &str, take: &mut dyn FnMut(Draft)) {
    let mut rest = text;
    while let Some(start) = find(rest) {
        rest = &rest[start..];
        let mut draft = Draft::at(offset(text, rest));
        let (tree, is_whole) = sgf_syntax::parse(text, &mut rest);
        let game = tree.raw("GM").to_ascii_lowercase();
        if !matches!(game.as_str(), "" | "18" | "amazons") {
            draft.reject(draft.at, format!("GM[{}] is not Amazons", excerpt(tree.raw("GM"))));
        }
        if !is_whole {
            draft.reject(draft.at, "it is cut off: a `]` or a `)` is missing");
        }
        let has_squares = tree.moves().any(|mv| mv.raw.contains(|c: char| c.is_ascii_digit()));
        let is_white_first = tree.moves().next().is_some_and(|first| first.name == "W");
        match game.as_str() {
            "amazons" if !tree.raw("BO").is_empty() || has_squares && !tree.has_nodes => {
                ggf::read(&tree, &mut draft);
            }
            "" if has_squares && is_white_first => little_golem::read(&tree, &mut draft),
            _ => sgf::read(&tree, &mut draft),
        }
        take(draft);
    }
}
