use agon_rating::Outcome;
use agon_rules::{Game, GameName};

use super::*;
use crate::Reason;

#[test]
fn pgn_is_written_as_tags_and_moves_and_read_back() {
    let start = GameName::NEUTRON.start();
    let moves = ["a1-a4", "c3-a3,b5-b2"].map(|text| start.parse_move(text).unwrap());
    let mut sheet = Sheet::new(["A \"x\"".into(), "B\\".into()], start, moves.into());
    sheet.verdict = Some(Verdict::new(Outcome::BlackWins, Reason::Resign));
    let mut text = Vec::new();
    pgn::write(&sheet, &mut text).unwrap();
    assert!(text.ends_with(b"[Termination \"resign\"]\n\n1. a1-a4 c3-a3,b5-b2 0-1\n\n"));
    assert_eq!(read(&text).games, [sheet]);
}
