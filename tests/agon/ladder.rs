//! The ladder of fixed strengths.

use crate::support::*;

#[test]
fn the_ladder_gives_the_same_ratings_however_it_is_run() {
    let ladder = std::fs::read_to_string(repository("tournaments/ladder.toml")).unwrap();
    let [one, two] = [1, 2].map(|concurrency| {
        let scratch = Scratch::with_event(&ladder);
        scratch.edit("cup.toml", "\"amazons\"\npairs = 10", "\"amazons-6\"\npairs = 1");
        scratch.agon(&format!("run cup.toml --concurrency {concurrency}")).exits(0);
        scratch.table("ratings")
    });
    assert_eq!(one, two);
    assert_eq!(column(&one, "engine").last(), Some(&"random"));
    assert!(
        one.iter().any(|row| row["engine"] == "search-3k" && row["elo"] == "2000.00"),
        "{one:?}"
    );
}
