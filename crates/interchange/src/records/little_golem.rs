//! Reads Little Golem's records. They use SGF's syntax, with moves in agon's notation. Unlike in
//! SGF, `PB` names the player who makes the `W` moves.

use agon_rules::Color;

use super::{board_setup::BoardSetup, draft::Draft, sgf, sgf_syntax::SgfTree};

pub fn read(tree: &SgfTree, draft: &mut Draft) {
    sgf::read_header(tree, Color::White, draft);
    if draft.event == "null" {
        draft.event.clear();
    }
    if !tree.raw("SZ").is_empty() {
        draft.opening = Some(BoardSetup::of_size(tree.raw("SZ"), draft).game.start());
    }
    tree.moves().for_each(|mv| draft.push(mv.at, mv.raw.trim()));
}
