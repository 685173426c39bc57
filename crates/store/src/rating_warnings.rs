//! Warns when one rating may mix different builds or time controls, or when one player may have two
//! ratings.

use std::collections::{BTreeMap, BTreeSet};

use agon_tournament::JournalIndex;

use crate::{lookalike_names::lookalike_names, source::Source};

/// Returns a sentence for each reason to doubt the ratings that are computed from `sources`.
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
