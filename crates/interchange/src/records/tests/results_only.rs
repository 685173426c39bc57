//! A record file gives its results without being imported.

use std::path::Path;

use agon_rules::GameName;

use super::{MOVES, file_types::samples};
use crate::{ResultsFile, Wanted, parse_results};

fn results(text: &str, game: Option<GameName>) -> Result<ResultsFile, String> {
    let read = parse_results(text.as_bytes(), Path::new("f"), Wanted { game, dates: true });
    read.map_err(|error| error.to_string())
}

fn summary(file: &ResultsFile) -> Vec<String> {
    let games = file.results.games().iter().map(|game| {
        let [white, black] = [game.white(), game.black()].map(|id| file.results.name(id));
        format!("{white} {black} {}{}", game.outcome(), if game.is_forfeit() { "!" } else { "" })
    });
    games.collect()
}

fn pgn(white: &str, black: &str, rest: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n{rest}\n")
}

#[test]
fn every_file_type_gives_its_result() {
    for sample in samples() {
        let file = results(&sample, None).unwrap();
        assert_eq!(summary(&file), ["Ann Bo 0-1"], "{sample}");
        assert_eq!((file.game, file.has_colours), (Some(GameName::AMAZONS), true), "{sample}");
        assert_eq!(file.warnings, [""; 0], "{sample}");
    }
}

#[test]
fn a_pgn_of_chess_gives_the_results_that_it_states() {
    let chess = [
        pgn("a", "b", "1. e4 { [%clk 0:03:00] } e5 2. Nf3 (2. f4 exf4) Nc6 3. O-O 1/2-1/2"),
        pgn("b", "a", "[Variant \"Chess960\"]\n[Termination \"Time forfeit\"]\n1. g3 0-1"),
        pgn("a", "c", "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n[Result \"1-0\"]\n1. e4"),
        pgn("c", "b", "[Result \"1/2-1/2\"]"),
        // These begin with legal moves of Amazons on 8x8 and on 10x10.
        pgn("c", "a", "1. a3 c5 2. c4 0-1"),
        pgn("b", "c", "1. a4 a5 2. b4 axb4 0-1"),
        pgn("c", "BYE", "1-0"),
    ];
    let file = results(&chess.concat(), None).unwrap();
    let stated = ["a b 1/2-1/2", "b a 0-1!", "a c 1-0", "c b 1/2-1/2", "c a 0-1", "b c 0-1"];
    assert_eq!(summary(&file), stated);
    assert_eq!(file.results.byes(), [(file.results.find("c").unwrap(), 1.0)]);
    assert_eq!((file.game, file.warnings), (None, vec![]));
    let refusal = results(&chess.concat(), Some(GameName::AMAZONS)).unwrap_err();
    assert!(refusal.contains("holds no game of amazons"), "{refusal}");
}

#[test]
fn games_that_are_left_out_or_do_not_replay_are_warned_of() {
    let games = [
        pgn("a", "b", "1. d1-d7/g7 d10-d5/d6 0-1"),
        pgn("a", "b", &format!("{MOVES} *")),
        pgn("b", "a", &format!("{MOVES} *")),
        pgn("?", "b", &format!("{MOVES} 1-0")),
    ];
    let file = results(&games.concat(), None).unwrap();
    assert_eq!(summary(&file), ["a b 0-1"]);
    let starts = [
        "f:10: 1 game left out: game 4: a player has no name",
        "f:4: 2 games left out, the first being game 2 (a - b): it has no result",
        "f:3: 1 game counted as stated: game 1 (a - b): turn 2, `d10-d5/d6`, is illegal",
    ];
    assert_eq!(file.warnings.len(), starts.len());
    for (warning, start) in file.warnings.iter().zip(starts) {
        assert!(warning.starts_with(start), "{warning}");
    }
}

#[test]
fn a_header_that_cannot_be_relied_on_is_refused() {
    let good = pgn("a", "b", "1. e4 1-0");
    for (bad, start) in [
        ("[White a]\n[Black \"b\"]\n1. e4 1-0".into(), "f:4: game 2: `[White a]` is not a tag"),
        (pgn("a", "b", "[Variant \"Go\"] [Result \"0-1\"] 1-0"), "f:6: game 2 (a - b): it has two"),
    ] {
        let refusal = results(&format!("{good}{bad}"), None).unwrap_err();
        assert!(refusal.starts_with(start), "{refusal}");
    }
}

#[test]
fn two_kinds_of_game_never_share_a_table() {
    let both = pgn("a", "b", "1. d1-d7/g7 1-0") + &pgn("a", "b", "1. a1-a4 0-1");
    assert!(results(&both, None).unwrap_err().contains("choose one with --game"));
    let file = results(&(both + &pgn("a", "b", "1. e4 1-0")), Some(GameName::NEUTRON)).unwrap();
    assert_eq!(summary(&file), ["a b 0-1"]);
    assert!(file.warnings[0].starts_with("f:9: 1 game left out: game 3"), "{:?}", file.warnings);
}
