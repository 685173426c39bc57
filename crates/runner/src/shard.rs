//! A fixed share of an event's pairs, for machines that cannot talk to each other.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use agon_engines::derive_seed;
use agon_record::{Event, Format, Key, Ledger};

use crate::Error;

/// One of the shares into which an event is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1 to `count`.
    pub(crate) number: u32,
    pub(crate) count: u32,
}

impl Shard {
    /// The most shards of one event.
    const MOST: u32 = 100_000;

    /// The one share of an event that is not split.
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    /// Refuses an event whose pairs are not known beforehand.
    pub(crate) fn check(self, event: &Event) -> Result<Self, Error> {
        if event.format.is_open() || matches!(event.format, Format::Sprt(_)) {
            return Ok(self);
        }
        Err(Error::Refused(format!(
            "a {} event cannot be split into shards, as each round's pairings depend on every \
             result before it; use --queue, or run it on one machine",
            event.format.name()
        )))
    }

    /// Its folder, given the event's. It lies a level down, out of sight of the list across events.
    pub fn folder(self, of_event: &Path) -> PathBuf {
        let mut all = of_event.as_os_str().to_owned();
        all.push(".shards");
        Path::new(&all).join(format!("{}-of-{}", self.number, self.count))
    }

    /// The shard that a folder is named after.
    pub(crate) fn of_folder(folder: &Path) -> Option<Self> {
        folder.file_name()?.to_str()?.replace("-of-", "/").parse().ok()
    }

    /// Gives the number of each game's shard. A pairing deals its pairs out in turn, from a shard
    /// that its two names decide. So no pair moves when the event gets more pairs or engines.
    pub(crate) fn owners(count: u32, ledger: &Ledger) -> impl Fn(Key) -> u32 + use<> {
        let mut marks = vec![0; ledger.seats()];
        for seat in ledger.field() {
            marks[seat.index()] = derive_seed(0, ledger.name(seat).as_bytes()) >> 32;
        }
        move |game| {
            let [white, black] = game.seats.map(|seat| marks[seat.index()]);
            ((white + black + u64::from(game.pair)) % u64::from(count)) as u32 + 1
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').map(|(i, n)| [i, n].map(|n| n.trim().parse::<u32>()));
        match numbers {
            Some([Ok(number), Ok(count @ ..=Self::MOST)]) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(format!(
                "write I/N, such as 2/8, with I from 1 to N, and N at most {}",
                Self::MOST
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
