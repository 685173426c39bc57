//! What may blend two players into one rating, or split one in two.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use crate::{Format, Ledger, Source};

impl Source {
    /// What makes it doubtful to rate the events of `sources` together, a sentence for each.
    pub fn doubts(sources: &[Self]) -> Vec<String> {
        let mut builds = BTreeMap::<String, BTreeSet<&str>>::new();
        let mut controls = BTreeMap::<String, BTreeSet<String>>::new();
        let events = sources.iter().flat_map(Self::ledgers).map(Ledger::event);
        for entrant in events.flat_map(|event| event.field()) {
            if let Some(build) = &entrant.build {
                builds.entry(entrant.rated_name()).or_default().insert(&build.fingerprint);
                controls
                    .entry(entrant.rated_name())
                    .or_default()
                    .insert(build.timing.time.to_string());
            }
        }
        let rebuilt = builds.iter().filter(|(_, builds)| builds.len() > 1).map(|(name, builds)| {
            format!(
                "{name} played as {} different builds, which share one rating; give each its own \
                 `version` in its event file",
                builds.len()
            )
        });
        let mut doubts: Vec<String> = rebuilt.collect();
        controls.retain(|_, controls| controls.len() > 1);
        if !controls.is_empty() {
            let names: Vec<&str> = controls.keys().map(String::as_str).collect();
            let times: BTreeSet<&str> = controls.values().flatten().map(String::as_str).collect();
            doubts.push(format!(
                "games at different time controls ({}) share one rating for {}; keep such events \
                 apart with `rated = false`, or with a `version` for each time control",
                Vec::from_iter(times).join(", "),
                names.join(", ")
            ));
        }
        doubts.extend(Self::lookalikes(sources));
        doubts
    }

    /// The typed names in `sources` that may be one player's, a sentence for each set of them.
    pub fn lookalikes(sources: &[Self]) -> Vec<String> {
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
}

/// The names that were typed anew for each game, unlike those of an event file.
fn typed_names(source: &Source) -> Vec<&str> {
    match source {
        Source::Table(table) => table.engines().map(|engine| table.name(engine)).collect(),
        Source::Events(ledgers) => {
            let events = ledgers.iter().map(Ledger::event);
            let imports = events.filter(|event| event.format == Format::Imported);
            imports.flat_map(|event| &event.engines).map(|player| player.name.as_str()).collect()
        }
    }
}
