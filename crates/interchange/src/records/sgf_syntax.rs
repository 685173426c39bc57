//! The syntax that SGF, GGF and Little Golem share: `(;NAME[value]NAME[value];…)`.

use agon_model::escape::unescape;

use super::scanning::offset;

/// One value of a property. A property with several values is several of these.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    pub at: usize,
    pub name: &'a str,
    /// The value as it is written between the brackets.
    pub raw: &'a str,
}

/// The main line of a game: the first branch wherever it forks.
#[derive(Debug, Default)]
pub struct GameTree<'a> {
    pub properties: Vec<Property<'a>>,
    /// Whether a `;` stands between two properties, as it never does in GGF.
    pub has_nodes: bool,
}

impl<'a> GameTree<'a> {
    /// The first value of a property as it is written, or "" if there is none.
    pub fn raw(&self, name: &str) -> &'a str {
        self.properties.iter().find(|property| property.name == name).map_or("", |p| p.raw.trim())
    }

    /// Like [`GameTree::raw`], without SGF's escapes and line breaks.
    pub fn text(&self, name: &str) -> String {
        let (mut text, mut chars) = (String::new(), self.raw(name).chars());
        while let Some(c) = chars.next() {
            match c {
                '\\' => text.extend(chars.next().filter(|&c| c != '\n')),
                '\n' | '\t' => text.push(' '),
                c => text.push(c),
            }
        }
        unescape(&text).into()
    }

    pub fn moves(&self) -> impl Iterator<Item = &Property<'a>> {
        self.properties.iter().filter(|property| matches!(property.name, "B" | "W"))
    }
}

/// The name of the property that follows, if `text` begins with `(;`.
fn first_name(text: &str) -> Option<&str> {
    let text = text.strip_prefix('(')?.trim_start().strip_prefix(';')?;
    let text = text.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_uppercase())?);
    (!name.is_empty() && rest.trim_start().starts_with('[')).then_some(name)
}

/// Whether `text` begins with a property that starts a game, and never a branch.
fn is_new_game(text: &str) -> bool {
    matches!(first_name(text), Some("GM" | "FF" | "EV"))
}

pub fn find_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| first_name(&text[at..]).is_some())
}

/// Takes a game off `rest`, and returns whether it was closed. It counts branches instead of
/// recursing, so deep nesting cannot overflow the stack.
pub fn parse<'a>(text: &str, rest: &mut &'a str) -> (GameTree<'a>, bool) {
    let mut tree = GameTree::default();
    let (mut depth, mut is_main_line, mut is_new_node, mut name) = (0_usize, true, false, "");
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            '(' if depth > 0 && is_new_game(rest) => break,
            '(' => depth += 1,
            ')' => (depth, is_main_line) = (depth - 1, false),
            ';' => is_new_node = !tree.properties.is_empty(),
            '[' => {
                length = value_end(rest);
                if is_main_line {
                    let raw = &rest[1..length];
                    tree.properties.push(Property { at: offset(text, rest), name, raw });
                    tree.has_nodes |= is_new_node;
                }
                length += usize::from(rest[length..].starts_with(']'));
            }
            _ if first.is_ascii_alphabetic() => {
                length = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
                name = &rest[..length];
            }
            _ => {}
        }
        *rest = &rest[length..];
        if depth == 0 {
            break;
        }
    }
    (tree, depth == 0)
}

/// Where the value that `text` begins with ends. A value that was cut off ends before the next
/// game.
fn value_end(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b']' => return at,
            b'\n' if is_new_game(&text[at + 1..]) => return at,
            _ => {}
        }
    }
    text.len()
}
