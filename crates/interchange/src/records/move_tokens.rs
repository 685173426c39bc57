//! Splits a list of moves into tokens, as PGN has them and as people type them.

use agon_rules::{Square, amazons};

use super::pgn_tag::is_tag;

/// One token of a list of moves. Comments and variations are skipped.
#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    /// `12.`, `12...`, `12)` or `12`.
    Number(&'a str),
    /// A move, or a piece of one.
    Word(String),
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    Result(String),
    /// A comment or a variation that opens with this character, and is never closed.
    Unclosed(char),
}

/// Takes the next token off `text`. Returns the text from the token's start, and the token. It
/// stops before a `[`, which the caller must read.
pub fn next<'a>(text: &mut &'a str) -> Option<(&'a str, Token<'a>)> {
    loop {
        let start = text.trim_start_matches(|c: char| c.is_whitespace() || ",|".contains(c));
        *text = start;
        let first = start.chars().next().filter(|&first| first != '[')?;
        let aside = match first {
            '{' => Some(comment(start)),
            ';' | '%' => Some(start.find('\n').or(Some(start.len() - 1))),
            '(' if arrow(start).is_none() => Some(variation(start)),
            _ => None,
        };
        let length = match aside {
            Some(Some(last)) => start.ceil_char_boundary(last + 1),
            Some(None) => {
                // Skip to the next game's tags, since that game may be sound.
                let mut tags = start.match_indices('[').filter(|&(at, _)| is_tag_line(start, at));
                *text = &start[tags.next().map_or(start.len(), |(at, _)| at)..];
                return Some((start, Token::Unclosed(first)));
            }
            None => arrow(start).or_else(|| number(start)).unwrap_or_else(|| word(start)),
        };
        *text = &start[length..];
        if let Some(token) = aside.is_none().then(|| classify(&start[..length])).flatten() {
            return Some((start, token));
        }
    }
}

/// The length of a leading `(g7)`.
fn arrow(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('(')?;
    let end = inner.bytes().take(6).position(|byte| byte == b')')?;
    inner[..end].trim().parse::<Square>().is_ok().then_some(end + 2)
}

/// The length of a leading `12.`, which a move may follow without a space.
fn number(text: &str) -> Option<usize> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = rest.trim_start_matches(['.', ')', ':', '…', '、']);
    let is_marked = rest.len() < text.len() && after.len() < rest.len();
    (is_marked && !after.starts_with(|c: char| c.is_ascii_digit()))
        .then(|| text.len() - after.len())
}

fn word(text: &str) -> usize {
    let ends = |&(_, c): &(usize, char)| c.is_whitespace() || "{([;|".contains(c);
    // A comma may also stand inside a move, where it follows two squares.
    let is_whole =
        |head: &str| head.parse::<u32>().is_ok() || head.parse::<amazons::Move>().is_ok();
    let parts = |&(at, c): &(usize, char)| c == ',' && at < 16 && is_whole(&text[..at]);
    let end = text.char_indices().skip(1).find(|next| ends(next) || parts(next));
    end.map_or(text.len(), |(at, _)| at)
}

/// Whether a game's tags begin at `at`. A comment or variation that is open there was never closed.
fn is_tag_line(text: &str, at: usize) -> bool {
    text[..at].ends_with('\n') && is_tag(&text[at..])
}

/// Where the comment that `text` begins with closes.
fn comment(text: &str) -> Option<usize> {
    let mut marks = text.match_indices(['}', '[']);
    let (at, mark) = marks.find(|&(at, mark)| mark == "}" || is_tag_line(text, at))?;
    (mark == "}").then_some(at)
}

/// Where the variation that `text` begins with closes.
fn variation(text: &str) -> Option<usize> {
    let (mut depth, mut in_comment) = (0_usize, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'[' if is_tag_line(text, at) => break,
            b'{' | b'}' => in_comment = byte == b'{',
            b'(' if !in_comment => depth += 1,
            b')' if !in_comment && depth == 1 => return Some(at),
            b')' if !in_comment => depth -= 1,
            _ => {}
        }
    }
    None
}

fn classify(raw: &str) -> Option<Token<'_>> {
    let raw = raw.trim_end_matches(['.', ',', ':', '…', '、', '!', '?', '+', '#']);
    let digits = raw.trim_end_matches(')');
    if raw.is_empty() || raw.starts_with('$') {
        return None;
    }
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Token::Number(digits));
    }
    let plain = |c| match c {
        '–' | '—' | '−' | '‐' | '‑' | '→' => Some('-'),
        '×' => Some('x'),
        ' ' => None,
        _ => Some(c),
    };
    let word: String = raw.chars().filter_map(plain).collect();
    Some(match word.as_str() {
        "1-0" | "0-1" | "1:0" | "0:1" | "1/2-1/2" | "½-½" | "0.5-0.5" | "*" => {
            Token::Result(word)
        }
        _ => Token::Word(word),
    })
}
