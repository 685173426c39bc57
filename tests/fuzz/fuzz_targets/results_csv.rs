//! A table of results, or a record file, gives standings and ratings, or a message.
#![no_main]

use std::path::Path;

use agon_interchange::{Wanted, dates::parse_column, parse_results};
use agon_rating::{RatingOptions, ratings};
use agon_store::{CombinedGames, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A pairing's row may rightly stand for millions of games, which would only slow the search.
    if bytes.windows(7).any(|run| run.iter().filter(|byte| byte.is_ascii_digit()).count() >= 6) {
        return;
    }
    let wanted = Wanted { game: None, dates: true };
    let Ok(file) = parse_results(bytes, Path::new("table"), wanted) else { return };
    assert_eq!(file.sections.iter().map(|it| it.games).sum::<usize>(), file.results.len());
    let dates = Vec::from_iter(file.sections.iter().map(|it| it.date.as_str()));
    assert!(parse_column(&dates).map_or(true, |times| times.len() == dates.len()));
    let table = CombinedGames::of(&[Source::Table(file.into())]).standings();
    assert_eq!(table.rows.len(), table.results.engines().len());
    let rated = ratings(&table.results, &RatingOptions::default()).unwrap();
    assert!(rated.rows().iter().all(|row| row.elo.is_finite()));
});
