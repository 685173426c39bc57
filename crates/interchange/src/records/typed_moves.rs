//! Reads lists of moves as people type them in e-mail. Headers such as `White: Ann` are read, and
//! prose around the moves is skipped.

use agon_model::{Reason, win_for};
use agon_rules::{Color, Game, GameName};

use super::{
    draft::Draft,
    move_tokens::{self, Token},
    replay::is_resignation,
    scanning::{has_two_squares, is_move_like, lines},
};

pub fn read(text: &str, take: &mut dyn FnMut(Draft)) {
    let mut list = ListReader { draft: None, is_over: false, take };
    for (at, line) in lines(text) {
        let line = line.trim_start_matches(['>', ' ', '\t', '•']);
        let labelled = line.split_once([':', '：']).map(|(key, value)| (key.trim(), value.trim()));
        match labelled {
            Some((_, value)) if is_meant_as_move(value) && !has_moves(line) => {
                list.moves(at, value)
            }
            _ if has_moves(line) => list.moves(at, line),
            Some((key, value)) => list.header(at, &key.to_lowercase(), value),
            None => {}
        }
    }
    list.finish();
}

fn color(word: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|color| word.eq_ignore_ascii_case(&color.to_string()))
}

/// Whether `line` is part of the list of moves, and not prose that only mentions a move.
fn has_moves(mut line: &str) -> bool {
    let mut is_numbered = false;
    while let Some((from, token)) = move_tokens::next(&mut line) {
        match token {
            Token::Number(_) => is_numbered = true,
            Token::Word(word) if color(&word).is_some() && !is_label(from) => {}
            Token::Word(word) => {
                // A numbered line counts as moves even if its first move is mistyped, so that the
                // typo is reported.
                let is_typo = is_numbered && is_mistyped(&word);
                return is_meant_as_move(from) || is_resignation(&word) || is_typo;
            }
            Token::Result(result) => return result != "*" && line.trim().is_empty(),
            Token::Unclosed(_) => break,
        }
    }
    false
}

/// Whether `text` begins with a move, even a mistyped one. Such a typo must be reported: if it were
/// skipped as prose, the later moves would go to the wrong player.
fn is_meant_as_move(text: &str) -> bool {
    if is_move_like(text) {
        return true;
    }
    let has_letters = |word: &str, run: usize| {
        word.as_bytes().windows(run).any(|part| part.iter().all(u8::is_ascii_alphabetic))
    };
    let mut words = text.split_whitespace();
    let first = words.next().unwrap_or_default();
    if has_letters(first, 3) || !first.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let mut start = first.to_owned();
    start.extend(words.take_while(|word| !has_letters(word, 2)).take(4));
    has_two_squares(&start) && start.contains(['-', '/'])
}

/// Whether `text` begins with a word and a colon.
fn is_label(text: &str) -> bool {
    text.trim_start_matches(char::is_alphabetic).trim_start().starts_with(':')
}

/// Whether `word` could be a mistyped move: it has a letter, a digit, and a `/` or a `-`.
fn is_mistyped(word: &str) -> bool {
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    word.contains(['/', '-']) && has_digit && word.contains(char::is_alphabetic)
}

struct ListReader<'a> {
    draft: Option<Draft>,
    /// Whether a result or a resignation has ended the current game.
    is_over: bool,
    take: &'a mut dyn FnMut(Draft),
}

impl ListReader<'_> {
    fn finish(&mut self) {
        let is_game = |draft: &Draft| !draft.words.is_empty() || draft.result.is_some();
        self.draft.take().filter(is_game).into_iter().for_each(&mut *self.take);
        self.is_over = false;
    }

    fn current(&mut self, at: usize) -> &mut Draft {
        self.draft.get_or_insert_with(|| Draft::at(at))
    }

    fn has_moves(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| !draft.words.is_empty())
    }

    fn header(&mut self, at: usize, key: &str, value: &str) {
        let is_taken = |side: Color| {
            self.draft.as_ref().is_some_and(|draft| !draft.names[side.index()].is_empty())
        };
        let opens = matches!(key, "white" | "black" | "date" | "event" | "game" | "position");
        if opens && self.has_moves() || color(key).is_some_and(is_taken) {
            self.finish();
        }
        match key {
            "white" => self.current(at).names[0] = value.into(),
            "black" => self.current(at).names[1] = value.into(),
            "date" => self.current(at).date = value.into(),
            "event" => self.current(at).event = value.into(),
            "result" => self.current(at).set_result(at, value),
            // A header such as `Game: 3` only numbers the game, and is ignored.
            "game" if value.parse::<GameName>().is_ok() => self.current(at).set_opening(value, ""),
            "position" => {
                let game = self.current(at).opening.map_or("", |start| start.name().as_str());
                self.current(at).set_opening(game, value);
            }
            _ => {}
        }
    }

    fn moves(&mut self, at: usize, line: &str) {
        let line = line.replace(';', " ");
        let (mut rest, mut named) = (line.as_str(), None);
        while let Some((from, token)) = move_tokens::next(&mut rest) {
            match token {
                Token::Number("1") if self.has_moves() && !is_blacks_move_number(from, rest) => {
                    self.finish()
                }
                Token::Number(_) => {}
                Token::Word(word) if color(&word).is_some() => named = color(&word),
                Token::Word(word) if is_resignation(&word) && named.is_some() => {
                    let draft = self.current(at);
                    draft.result = draft.result.or(named.map(|loser| win_for(!loser)));
                    (draft.reason, self.is_over) = (Some(Reason::Resign), true);
                }
                Token::Word(word) => {
                    if self.is_over && is_move_like(from) {
                        self.finish();
                    }
                    if !self.is_over {
                        (self.is_over, named) = (is_resignation(&word), None);
                        self.current(at).push(at, word);
                    }
                }
                Token::Result(result) => {
                    self.current(at).set_result(at, &result);
                    self.is_over = self.has_moves();
                }
                Token::Unclosed(mark) => self.current(at).reject_unclosed(at, mark),
            }
        }
    }
}

/// Whether a move number introduces Black's move, as `1...` and `1. ...` do. `from` is the text
/// from the number onwards, and `rest` is the text after the number.
fn is_blacks_move_number(from: &str, rest: &str) -> bool {
    let number = &from[..from.len() - rest.len()];
    number.ends_with("..") || number.ends_with('…') || rest.trim_start().starts_with(['.', '…'])
}
