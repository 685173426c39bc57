//! Whatever an event file or a book holds, the reader gives a plan or a message, and never panics.

use std::path::Path;

use agon_config::{ConfigError, EventFile};
use agon_interchange::parse_book;
use agon_rules::{Game, GameName};
use agon_runner::{Plan, resolve_file};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

const EVENT: &str = "name = 'cup'\ngame = 'amazons-6'\nformat = 'sprt'\ntime = '1+0.1'\npairs = 2\n\
    tiebreaks = ['wins']\nanchor = { a = 1 }\n[sprt]\nelo1 = 5\n[openings]\nrandom_turns = 1\n\
    [[engine]]\nname = 'a'\nbuiltin = 'random'\nmemory = '1GiB'\n\
    [[engine]]\nname = 'b'\ncommand = ['sh', '-c', 'x=1']\noptions = { Hash = 1 }\nmargin = '5ms'\n";

const BOOK: &str = "Title\n1. b1-b3/d3 b6-b4/c4 # note\n2*1q1/1**1Q1/*q1*2/1Q**1q/3*1Q/*q2Q1 b\n";

/// Generates copies of `text` with one or two short pieces replaced, so that most of the text is
/// still valid.
fn mutated(text: &'static str) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        "[0-9]{0,22}",
        "[-+.,'\"=\\[\\]{}/ \n]{0,2}",
        "\\PC{0,3}",
        "(nan|inf|true|0x1f)"
    ];
    prop::collection::vec((any::<Index>(), 0..6usize, piece), 1..3).prop_map(move |edits| {
        edits.into_iter().fold(text.to_owned(), |mut text, (at, length, piece)| {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), &piece);
            text
        })
    })
}

fn plan_of(text: &str) -> Result<Plan, ConfigError> {
    resolve_file(&EventFile::parse(text, Path::new("cup.toml"))?, Path::new("agon"))
}

#[test]
fn the_samples_are_valid() {
    assert!(plan_of(EVENT).is_ok());
    assert_eq!(
        parse_book(BOOK, Path::new("book"), GameName::AMAZONS_6, &mut Vec::new()).unwrap().len(),
        2
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn an_event_file_is_read_or_refused_with_a_place_and_a_remedy(text in mutated(EVENT)) {
        match plan_of(&text) {
            Ok(plan) => prop_assert!(plan.engines.len() >= 2 && plan.event.pairs >= 1),
            Err(error) => {
                let message = error.to_string();
                prop_assert!(message.contains("cup.toml:") && message.contains("help: "), "{}", message);
            }
        }
    }

    #[test]
    fn a_book_that_is_read_holds_only_playable_openings(text in mutated(BOOK)) {
        match parse_book(&text, Path::new("book"), GameName::AMAZONS_6, &mut Vec::new()) {
            Ok(openings) => for mut opening in openings {
                prop_assert!(opening.moves.iter().all(|&played| opening.position.try_play(played).is_ok()));
                prop_assert!(opening.position.count_moves() > 0);
            },
            Err(error) => prop_assert!(error.to_string().starts_with("book:")),
        }
    }
}
