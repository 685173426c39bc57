//! Warns of names that are spelled almost alike, and so may belong to one player.

use std::collections::{BTreeMap, BTreeSet};

use agon_tournament::{JournalIndex, format::properties_of};
use unicode_normalization::UnicodeNormalization;

use crate::source::Source;

/// Finds names that differ only in letter case, in Unicode compatibility forms such as character
/// width, or by full stops at the end. Returns one warning for each group of such names. `listed`
/// are the names in a list that the ratings start from.
pub fn lookalike_names(sources: &[Source], listed: &[&str]) -> Vec<String> {
    let mut spellings = BTreeMap::<String, BTreeSet<&str>>::new();
    for name in sources.iter().flat_map(typed_names).chain(listed.iter().copied()) {
        let plain = name.nfkc().collect::<String>().to_lowercase();
        spellings.entry(plain.trim_end_matches('.').into()).or_default().insert(name);
    }
    let sentence = |names: BTreeSet<&str>| {
        let names = Vec::from_iter(names).join("` and `");
        format!("`{names}` count as different players; if they are one, spell them alike")
    };
    spellings.into_values().filter(|names| names.len() > 1).map(sentence).collect()
}

/// The players' names in a file of results or in a collection of games, such as an import. There a
/// name is typed again for every game, so its spelling may vary.
///
/// People's names are typed again for every event. Events of engines are skipped.
fn typed_names(source: &Source) -> Vec<&str> {
    match source {
        Source::Table(file) => file.results.engines().map(|id| file.results.name(id)).collect(),
        Source::Events(indexes) => {
            let events = indexes.iter().map(JournalIndex::event);
            let imports =
                events.filter(|event| properties_of(event).is_collection || event.has_people());
            imports.flat_map(|event| &event.engines).map(|player| player.name.as_str()).collect()
        }
    }
}
