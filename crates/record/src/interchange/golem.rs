//! Little Golem's records: SGF's syntax with agon's moves, and `PB` as the player of the `W` moves.

use agon_rules::Color;

use super::{Draft, setup::Setup, sgf, tree::Tree};

pub fn read(tree: &Tree, draft: &mut Draft) {
    sgf::read_header(tree, Color::White, draft);
    if draft.event == "null" {
        draft.event.clear();
    }
    if !tree.raw("SZ").is_empty() {
        draft.opening = Some(Setup::of_size(tree.raw("SZ"), draft).game.start());
    }
    tree.moves().for_each(|mv| draft.push(mv.at, mv.raw.trim()));
}
