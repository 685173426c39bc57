//! A fixed share of an event's pairs, for machines that cannot talk to each other.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use agon_model::{Event, Problem, rng::derive_seed};

use crate::{
    format::{interface::Properties, properties_of},
    game_key::GameKey,
    journal_index::JournalIndex,
};

/// One of the shares into which an event is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which shard this is, from 1 to `count`.
    pub number: u32,
    /// The number of shards of the event.
    pub count: u32,
}

impl Shard {
    /// The most shards of one event.
    const MAX_COUNT: u32 = 100_000;

    /// Refuses to shard an event whose pairings depend on results.
    pub fn check(self, event: &Event) -> Result<Self, Problem> {
        match properties_of(event) {
            Properties { can_be_sharded: true, .. } => Ok(self),
            Properties { name, .. } => Err(Problem::new(
                format!(
                    "a {name} event cannot be split into shards, as its pairings depend on \
                     the results so far"
                ),
                "use --queue, or run it on one machine",
            )),
        }
    }

    /// The shard's folder, `NAME.shards/I-of-N`, given the event's folder `NAME`. It is one level
    /// deeper than an event's folder, so the rating list across events does not read it.
    pub fn folder(self, of_event: &Path) -> PathBuf {
        let mut all = of_event.as_os_str().to_owned();
        all.push(".shards");
        Path::new(&all).join(format!("{}-of-{}", self.number, self.count))
    }

    /// Reads the shard from a folder's name, such as `2-of-8`.
    pub fn of_folder(folder: &Path) -> Option<Self> {
        folder.file_name()?.to_str()?.replace("-of-", "/").parse().ok()
    }

    /// Returns a function that gives the number of the shard that plays a game.
    ///
    /// A pairing's pairs go to the shards in turn, and the two engines' names decide which shard
    /// gets the first pair. So no pair changes its shard when the event gets more pairs or engines.
    pub fn owners(count: u32, index: &JournalIndex) -> impl Fn(GameKey) -> u32 + use<> {
        let mut name_hashes = vec![0; index.player_count()];
        for player in index.field() {
            name_hashes[player.index()] = derive_seed(0, index.name(player).as_bytes()) >> 32;
        }
        move |game| {
            let [white, black] = game.players.map(|player| name_hashes[player.index()]);
            ((white + black + u64::from(game.pair)) % u64::from(count)) as u32 + 1
        }
    }
}

impl FromStr for Shard {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let numbers = text.split_once('/').map(|(i, n)| [i, n].map(|n| n.trim().parse::<u32>()));
        match numbers {
            Some([Ok(number), Ok(count @ ..=Self::MAX_COUNT)]) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(Problem::plain(format!(
                "write I/N, such as 2/8, with I from 1 to N, and N at most {}",
                Self::MAX_COUNT
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
