//! Seeded property tests of the readers of journals, results, times and names.

use std::{fs, path::Path, sync::LazyLock};

use agon_interchange::parse_results;
use agon_model::{
    Entrant, Event, FileError, GameEnd, GameId, GameRecord, Reason, TimeControl, escape,
    normalize_name,
};
use agon_rating::Outcome;
use agon_rules::GameName;
use agon_store::{GameReader, JOURNAL, Journal, JournalLine, read_index};
use agon_tournament::EventState;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use tempfile::TempDir;

const GAMES: u32 = 3;

static WHOLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let engines = ["ash", "白桦"].map(|name| Entrant { name: name.into(), ..Entrant::default() });
    let event = Event { engines: engines.into(), ..Event::new("cup".into(), GameName::NEUTRON) };
    let mut journal = Journal::open(folder.path()).unwrap();
    journal.append(JournalLine::Event(&event)).unwrap();
    for pair in 1..=GAMES {
        let id = GameId { white: "ash".into(), black: "白桦".into(), round: 0, pair };
        let game = GameRecord::new(
            id,
            &event.game.start(),
            &[],
            GameEnd::new(Outcome::WhiteWins, Reason::Resign),
        );
        journal.append(JournalLine::Game(&game)).unwrap();
    }
    fs::read(folder.path().join(JOURNAL)).unwrap()
});

fn folder_with(journal: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(JOURNAL), journal).unwrap();
    folder
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_journal_cut_anywhere_keeps_its_whole_lines(at: Index) {
        let cut = at.index(WHOLE.len());
        let lines = WHOLE[..=cut].iter().filter(|&&byte| byte == b'\n').count();
        let folder = folder_with(&WHOLE[..cut]);
        prop_assert_eq!(Journal::open(folder.path()).unwrap().index().games().len(), lines.saturating_sub(1));
        let mended = fs::read(folder.path().join(JOURNAL)).unwrap();
        prop_assert_eq!(mended, WHOLE.split_inclusive(|&byte| byte == b'\n').take(lines).collect::<Vec<_>>().concat());
    }

    #[test]
    fn a_damaged_journal_is_read_or_refused_with_its_line(at: Index, byte: u8) {
        let mut journal = WHOLE.clone();
        *at.get_mut(&mut journal) = byte;
        let folder = folder_with(&journal);
        let read = read_index(folder.path()).and_then(|index| {
            let mut games = GameReader::of(&index)?;
            EventState::of(&index).games.iter().try_for_each(|summary| games.get(summary).map(drop))
        });
        if let Err(error) = read {
            prop_assert!(matches!(error, FileError::BadFile { line: Some(1..=5), .. }), "{}", error);
        }
    }

    #[test]
    fn any_name_comes_back_from_a_table(name in "[^\\s]([ -~\\x00-\\x1f]|\\PC){0,8}[^\\s]", delimiter in "[,;\t]") {
        let name = normalize_name(&name).into_owned();
        prop_assume!(!name.is_empty());
        let mut table = csv::WriterBuilder::new().delimiter(delimiter.as_bytes()[0]).from_writer(Vec::new());
        table.write_record(["white", "black", "result"]).unwrap();
        table.write_record([&escape::cell(&name), "other", "1-0"]).unwrap();
        let results = parse_results(&table.into_inner().unwrap()[..], Path::new("t"), Default::default()).unwrap().results;
        prop_assert_eq!(results.name(results.games()[0].white()), name);
    }

    #[test]
    fn a_table_has_no_more_games_than_lines(rows in "([a-c\"]{0,2},[a-c]?,(1-0|0|½|x|),[-0-9.,\"]{0,3}[\r\n]{1,2}){0,4}") {
        match parse_results(format!("white,black,result,score\n{rows}").as_bytes(), Path::new("t"), Default::default()) {
            Ok(file) => prop_assert!(file.results.len() <= rows.split(['\r', '\n']).count()),
            Err(error) => prop_assert!(matches!(error, FileError::BadFile { line: Some(2..), .. }), "{}", error),
        }
    }

    #[test]
    fn a_time_control_that_is_read_is_stored_exactly(
        text in "(depth )?[0-9]{1,9}([.,][0-9]{0,7})?(ms|s|m|d| nodes)?(\\+[0-9.]{1,5}|/move|\\PC)?",
    ) {
        if let Ok(control) = text.parse::<TimeControl>() {
            prop_assert_eq!(control.to_string().parse(), Ok(control));
        }
    }

    #[test]
    fn different_games_have_different_ids(names: [String; 4]) {
        let id = |two: &[String]| GameId { white: two[0].clone(), black: two[1].clone(), round: 0, pair: 1 }.to_string();
        prop_assert_eq!(id(&names[..2]) == id(&names[2..]), names[..2] == names[2..]);
        prop_assert!(id(&names).len() < 240 && !id(&names).contains(['/', ' ', '\0']));
    }
}
