//! Warns where one rating may blend two players, or one player may get two ratings.

use std::collections::{BTreeMap, BTreeSet};

use agon_tournament::{JournalIndex, format::properties_of};
use unicode_normalization::UnicodeNormalization;

use crate::source::Source;

/// The reasons to doubt ratings over all of `sources`, a sentence for each.
pub fn rating_warnings(sources: &[Source]) -> Vec<String> {
    let mut builds = BTreeMap::<String, BTreeSet<&str>>::new();
    let mut controls = BTreeMap::<String, BTreeSet<String>>::new();
    let events = sources.iter().flat_map(Source::indexes).map(JournalIndex::event);
    for entrant in events.flat_map(|event| event.field()) {
        if let Some(build) = &entrant.build {
            builds.entry(entrant.rated_name()).or_default().insert(&build.fingerprint);
            controls.entry(entrant.rated_name()).or_default().insert(build.timing.time.to_string());
        }
    }
    let rebuilt = builds.iter().filter(|(_, builds)| builds.len() > 1).map(|(name, builds)| {
        format!(
            "{name} played as {} different builds, which share one rating; give each its own \
                 `version` in its event file",
            builds.len()
        )
    });
    let mut warnings: Vec<String> = rebuilt.collect();
    controls.retain(|_, controls| controls.len() > 1);
    if !controls.is_empty() {
        let names: Vec<&str> = controls.keys().map(String::as_str).collect();
        let times: BTreeSet<&str> = controls.values().flatten().map(String::as_str).collect();
        warnings.push(format!(
            "games at different time controls ({}) share one rating for {}; keep such events \
                 apart with `rated = false`, or with a `version` for each time control",
            Vec::from_iter(times).join(", "),
            names.join(", ")
        ));
    }
    warnings.extend(lookalike_names(sources));
    warnings
}

/// Finds names that differ only in case or punctuation. Gives a sentence for each set of them.
pub fn lookalike_names(sources: &[Source]) -> Vec<String> {
    let mut spellings = BTreeMap::<String, BTreeSet<&str>>::new();
    for name in sources.iter().flat_map(typed_names) {
        let plain = name.nfkc().collect::<String>().to_lowercase();
        spellings.entry(plain.trim_end_matches('.').into()).or_default().insert(name);
    }
    let sentence = |names: BTreeSet<&str>| {
        let names = Vec::from_iter(names).join("` and `");
        format!("`{names}` count as different players; if they are one, spell them alike")
    };
    spellings.into_values().filter(|names| names.len() > 1).map(sentence).collect()
}

/// The names that were typed for each game, where typos are likely. An event file has each name
/// once.
fn typed_names(source: &Source) -> Vec<&str> {
    match source {
        Source::Table(table) => table.engines().map(|engine| table.name(engine)).collect(),
        Source::Events(indexes) => {
            let events = indexes.iter().map(JournalIndex::event);
            let imports = events.filter(|event| properties_of(event).is_collection);
            imports.flat_map(|event| &event.engines).map(|player| player.name.as_str()).collect()
        }
    }
}
