//! What agon writes is read back unchanged, and a damaged file gives only legal games.

use agon_model::normalize_name;
use agon_model::{
    GameEnd,
    Reason::{self, *},
};
use agon_rating::Outcome;
use agon_rules::{Game, GameName};
use jiff::Timestamp;
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use super::{file_types::samples, *};
use crate::records::{score_sheet::ScoreSheet, write::FileType};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(4);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Random text made of characters that have a special meaning in some file type.
fn text() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "?", "春", " ", "]", "[", "\\", "\"", "”]", "\n", "\r", "\x1b", "\u{feff}", "\\u{41}",
        "(;GM[18]", ";)", "#[AM]", "{", "=",
    ];
    let joined =
        vec(select(pieces.to_vec()), 1..5).prop_map(|text| text.concat().trim().to_owned());
    joined.prop_filter("a note is not empty", |text| !text.is_empty())
}

/// A random name, normalized as it would be in a journal.
fn name() -> impl Strategy<Value = String> {
    let plain = text().prop_map(|text| normalize_name(&text).trim().to_owned());
    plain.prop_filter("a name is not empty", |name| !name.is_empty())
}

prop_compose! {
    fn sheet()(
        game in select([&GameName::ALL[..3], GameName::ALL].concat()),
        choices in vec(any::<Index>(), 0..100),
        set_up in prop_oneof![Just(0), 0..6_usize],
        names in [name(), name()],
        (event, detail) in (option::of(text()), option::of(text())),
        started in option::of((0..4_000_000_000_i64, prop_oneof![Just(0), 0..1_000_000_000])),
        result in select(vec![Outcome::WhiteWins, Outcome::BlackWins]),
        reason in option::of(select(vec![Resign, Ruling, Reported, Time, Illegal, Crash, Memory])),
    ) -> ScoreSheet {
        let mut sheet = ScoreSheet::new(names, game.start(), Vec::new());
        let mut position = sheet.opening;
        for (turn, choice) in choices.iter().enumerate() {
            let Some(played) = position.nth_move(choice.index(position.count_moves().max(1))) else {
                break;
            };
            position.play_unchecked(played);
            if turn < set_up { sheet.opening = position } else { sheet.moves.push(played) }
        }
        let stated = |reason: Reason| GameEnd { detail, ..GameEnd::new(result, reason) };
        let drawn = position.can_repeat() && result == Outcome::WhiteWins;
        sheet.end = (reason.filter(|_| choices.len() % 2 == 0).map(stated))
            .or_else(|| GameEnd::on_board(&position))
            .or(drawn.then(|| GameEnd::new(Outcome::Draw, MaxTurns)));
        sheet.event = event.filter(|event| event != "?");
        sheet.started = started.map(|(second, nanos)| Timestamp::new(second, nanos).unwrap());
        sheet
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_written_is_read_unchanged(mut sheets in vec(sheet(), 1..4)) {
        for target in [FileType::Pgn, FileType::Sgf, FileType::Ggf] {
            sheets.retain(|sheet| target.holds(sheet.game()));
            let mut file = Vec::new();
            sheets.iter().for_each(|sheet| target.write(sheet, None, &mut file).unwrap());
            let file = String::from_utf8(file).unwrap();
            prop_assert!(!file.contains(|c: char| c.is_control() && c != '\n'));
            prop_assert_eq!(&games(&file), &sheets, "{}", file);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_gives_only_legal_games(
        sample in select(samples()),
        edits in vec((any::<Index>(), 0..6_usize, prop_oneof![
            text().prop_map(String::into_bytes),
            vec(any::<u8>(), 0..3),
            vec(select(b"()[]{};:./%\n 019adjBW".to_vec()), 0..4),
        ]), 1..5),
    ) {
        let mut file = sample.into_bytes();
        for (place, removed, inserted) in edits {
            let at = place.index(file.len() + 1);
            file.splice(at..file.len().min(at + removed), inserted);
        }
        let reading = read(&file);
        prop_assert_eq!(reading.problems.iter().filter(|r| !r.is_kept).count(), reading.rejected);
        for sheet in reading.games {
            let mut position = sheet.opening;
            prop_assert!(sheet.moves.iter().all(|&played| position.try_play(played).is_ok()));
        }
    }
}
