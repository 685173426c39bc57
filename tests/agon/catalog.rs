//! The summaries of a folder's events, while their journals change.

use agon_store::Catalog;

use crate::support::*;

#[test]
fn an_event_is_read_again_as_it_was_when_it_was_summarised() {
    let scratch = Scratch::with_event(&format!("{PATIENT}pairs = 2\n{}", greedies(2)));
    scratch.run();
    let (path, whole) = ("results/cup/journal.jsonl", scratch.read("results/cup/journal.jsonl"));
    let (games, others): (Vec<_>, Vec<_>) =
        whole.split_inclusive('\n').partition(|line| line.starts_with("{\"type\":\"game\""));
    let pair = |number: u32| -> String {
        let own = games.iter().filter(|line| line.contains(&format!("\"pair\":{number},")));
        own.copied().collect()
    };
    scratch.write(path, others.concat() + &pair(2));
    let mut catalog = Catalog::open(&scratch.path("results"), None).unwrap();
    catalog.read(None, &[]);
    let pairs = || {
        let index = catalog.events()[0].index()?;
        Some(Vec::from_iter(index.games().iter().map(|game| game.key.pair)))
    };

    // The games that were scheduled first end last.
    scratch.write(path, others.concat() + &pair(2) + &pair(1));
    assert_eq!(pairs(), Some(vec![2, 2]));
    scratch.write(path, others.concat());
    assert_eq!(pairs(), None);
}
