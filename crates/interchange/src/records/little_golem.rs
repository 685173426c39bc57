//! Reads Little Golem's records. They use SGF's syntax, with moves in agon's notation. Unlike in
//! SGF, `PB` names the player who makes the `W` moves.

use agon_rules::Color;

use super::{board_setup::Setup, draft::Draft, sgf, sgf_syntax::GameTree};

pub fn read(tree: &GameTree, draft: &mut Draft) {
    sgf::read_header(tree, Color::White, draft);
    if draft.event == "null" {
        draft.event.clear();
    }
    if !tree.raw("SZ").is_empty() {
        draft.opening = Some(Setup::of_size(tree.raw("SZ"), draft).game.start());
    }
    tree.moves().for_each(|mv| draft.push(mv.at, mv.raw.trim()));
}
